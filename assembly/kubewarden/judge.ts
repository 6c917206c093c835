import { Node } from "../document/node";
import { Engine } from "../engine/engine";
import { Policy } from "../engine/policy";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";
import { withoutIgnored } from "../ignores/ignores";
import { Resource } from "../kubernetes/resource";
import { Others } from "../others/others";
import { Selection } from "../settings/selection";

import { Settings } from "../settings/settings";
import { ClusterSupply } from "./cluster-supply";
import { mayMutate, withFixes } from "./mutation";
import { hasExemptOwner, isFromScanner } from "./scanner";

import { Verdict } from "./verdict";

/** Fixes that touch one place take a round each, and a container's security context may need five. */
const MOST_ROUNDS = 10;
/** Info findings, which nobody sees at admission, would take most of the time of a larger object, and a time-out denies. */
const MOST_CONTAINERS_FOR_INFO = 200;

export class Judge {
  private readonly engine: Engine;

  constructor(
    private readonly policy: Policy,
    private readonly settings: Settings,
    private readonly request: Node,
  ) {
    this.engine = new Engine(policy, settings, new Selection(true));
  }

  verdictOn(requested: Resource): Verdict {
    const settings = this.settings;
    requested.podPaths = settings.podPaths;
    const isMutating = mayMutate(this.request, requested, settings);
    const skipsInfo = settings.failOn > Severity.Info && requested.allContainers().length > MOST_CONTAINERS_FOR_INFO;
    if (skipsInfo) this.engine.skipBelow(Severity.Warning);
    const fixed: Finding[] = [];
    let resource = requested;
    let verdict = this.examine(resource, isMutating);
    for (let round = 0; isMutating && round < MOST_ROUNDS; round++) {
      const mended = withFixes(resource, verdict.findings, settings, this.isUpdate(), fixed);
      if (mended === null) break;
      resource = mended;
      verdict = this.examine(resource, true);
    }
    verdict.lacksInfo = skipsInfo;
    if (fixed.length > 0 && !verdict.denies()) {
      verdict.fixed = fixed;
      verdict.mutatedObject = resource.root;
    }
    return verdict;
  }

  private isUpdate(): bool {
    return this.request.get("operation").is("UPDATE");
  }

  private examine(resource: Resource, isMutating: bool): Verdict {
    const settings = this.settings;
    const supply = new ClusterSupply(resource, settings.isContextAware ? this.policy.readableKinds() : []);
    const others = new Others(supply, settings.elsewhere);
    // At admission a controller is known by user name, and never by ownerReferences, which anyone can write.
    const isFromController = isFromScanner(this.request, resource)
      ? hasExemptOwner(resource, settings)
      : settings.isController(this.request.get("userInfo", "username").text);
    const old = this.request.get("oldObject");
    // Age matters only to a denial or a fix.
    const lowest = isMutating ? min<i32>(Severity.Warning, settings.failOn) : settings.failOn;
    const isCompared = this.isUpdate() && old.isMap() && !isFromController;
    let findings = this.engine.check(
      resource,
      others,
      null,
      isCompared ? resource.withRoot(old.asRoot()) : null,
      lowest,
    );
    if (settings.isContextOnly) findings = findings.filter((finding) => finding.restsOnOthers);
    else if (!settings.isContextAware) findings = findings.filter((finding) => !finding.restsOnOthers);
    if (settings.allowsIgnoreAnnotations) findings = withoutIgnored(resource, findings);
    const verdict = new Verdict(findings, settings.failOn);
    verdict.skipped = supply.skipped;
    verdict.isFromController = isFromController;
    return verdict;
  }
}
