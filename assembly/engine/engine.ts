/** This file runs a policy's rules on one object. Files and admission both come through here. */

import { parseJson } from "../document/json-reader";
import { Finding } from "../findings/finding";
import { sortedByIdentity } from "../findings/identity";
import { withoutOverlaps } from "../findings/overlaps";
import { Places } from "../findings/places";
import { Severity } from "../findings/rule";
import { Standard } from "../kubernetes/pod-security";
import { Resource } from "../kubernetes/resource";
import { Others } from "../others/others";
import { NoSupply } from "../others/supply";
import { Selection } from "../settings/selection";
import { Settings } from "../settings/settings";
import { Update } from "../updates/update";
import { Memo } from "./memo";
import { Policy } from "./policy";
import { Report } from "./report";

export class Engine {
  private readonly severities: StaticArray<Severity>;
  private readonly memo: Memo = new Memo();

  constructor(
    private readonly policy: Policy,
    readonly settings: Settings,
    readonly selection: Selection,
  ) {
    this.severities = selection.severities(settings);
  }

  /**
   * This gives the findings, in an order that does not depend on the order of keys. `enforced` is the namespace's standard.
   * In an update of `old`, those from `lowest` up are marked as old or new, since comparing is costly.
   */
  check(resource: Resource, others: Others, enforced: Standard | null, old: Resource | null, lowest: i32): Finding[] {
    const findings = this.everyFinding(resource, others, enforced);
    if (old !== null && atLeast(lowest, findings).length > 0) {
      const oldFindings = this.everyFinding(old, new Others(new NoSupply(), []));
      // An old warning excuses no error.
      for (let least = lowest; least <= max(lowest, min<i32>(this.settings.failOn, Severity.Error)); least++)
        new Update(old, atLeast(least, oldFindings)).compare(resource, atLeast(least, findings));
    }
    const kept =
      ADVISES_HOST && this.selection.controls !== null ? this.keepingControls(findings) : withoutOverlaps(findings);
    const only = this.settings.only;
    return only !== null ? only.reported(kept) : kept;
  }

  /** This says whether admission, which knows no other object and no CRD, would come to the finding too. */
  isSeenAtAdmission(finding: Finding, resource: Resource): bool {
    const rule = finding.rule;
    if (rule.isForFilesOnly || finding.restsOnOthers || finding.isFromCrd) return false;
    return finding.severity <= this.severities[finding.ruleIndex] && !(rule.repeatsApiServer && resource.isBuiltIn());
  }

  /** This gives an engine for the one rule, which no setting turns off, lowers or exempts from. */
  unconfiguredFor(rule: string): Engine {
    const own = this.settings;
    const settings = new Settings(this.policy, parseJson(`{"kubernetesVersion":"1.${own.kubernetesMinor}"}`));
    settings.exemptions.length = 0;
    settings.only = null;
    settings.isComplete = own.isComplete;
    return new Engine(this.policy, settings, new Selection(false, parseJson(`["${rule}"]`)));
  }

  /** This turns off the rules below `lowest`. No finding is changed by a less severe one. */
  skipBelow(lowest: i32): void {
    for (let i = 0; i < this.severities.length; i++) {
      if (this.severities[i] < lowest) this.severities[i] = Severity.Off;
    }
  }

  skipAllBut(ruleIndexes: i32[]): void {
    for (let i = 0; i < this.severities.length; i++) {
      if (!ruleIndexes.includes(i)) this.severities[i] = Severity.Off;
    }
  }

  runningRules(): string[] {
    const names: string[] = [];
    for (let i = 0; i < this.severities.length; i++) {
      if (this.severities[i] != Severity.Off) names.push(this.settings.rules[i].name);
    }
    return names;
  }

  /** A control would seem to pass if its rule's finding gave way to another's. */
  private keepingControls(findings: Finding[]): Finding[] {
    const kept: Finding[] = [];
    const others: Finding[] = [];
    for (let i = 0; i < findings.length; i++) {
      if (this.selection.servesControl(findings[i].rule)) kept.push(findings[i]);
      else others.push(findings[i]);
    }
    return kept.concat(withoutOverlaps(others));
  }

  /** The result includes findings that yield to another. */
  private everyFinding(resource: Resource, others: Others, enforced: Standard | null = null): Finding[] {
    resource.podPaths = this.settings.podPaths;
    others.set = resource.set;
    if (ADVISES_HOST && this.selection.assumesWorst) {
      for (let i = 0; i < resource.pods.length; i++) resource.pods[i].isPartial = false;
    }
    const severities = resource.isBuiltIn()
      ? this.selection.forBuiltIn(this.severities, this.settings)
      : this.severities;
    let findings = this.run(resource, others, severities, this.settings.standard);
    if (enforced !== null && resource.pods.length > 0) {
      findings = findings.concat(
        this.run(resource, others, this.selection.severitiesUnder(enforced, this.settings), enforced),
      );
    }
    if (findings.length == 0) return findings;
    for (let i = 0; READS_CRDS && i < findings.length; i++) {
      if (findings[i].restsOnVariable) weighVariable(findings[i], resource);
    }
    return sortedByIdentity(this.standing(resource, findings));
  }

  private run(resource: Resource, others: Others, severities: StaticArray<Severity>, standard: Standard): Finding[] {
    const report = new Report(this.settings, severities, standard, others, this.memo);
    this.policy.runRules(resource, report);
    report.finish();
    return report.findings;
  }

  private standing(resource: Resource, findings: Finding[]): Finding[] {
    const places = new Places(resource);
    const exemptions = this.settings.exemptions;
    const kept: Finding[] = [];
    for (let i = 0; i < findings.length; i++) {
      const finding = findings[i];
      let stands = (ADVISES_HOST && this.selection.assumesWorst) || !places.isUnprovable(finding);
      for (let j = 0; stands && j < exemptions.length; j++) stands = !exemptions[j].covers(finding, places);
      if (!stands) continue;
      finding.path = finding.node.pointer;
      kept.push(finding);
    }
    return kept;
  }
}

/** A fault that a variable could mend proves nothing, unless it is known that none will be filled in. */
function weighVariable(finding: Finding, resource: Resource): void {
  const delivery = resource.delivery;
  // OpenShift fills in the objects of a Template after that has reached the cluster.
  if (delivery === null || !delivery.isFinal || resource.template !== null) finding.atMost(Severity.Warning);
  else finding.help("write the value itself, since nothing substitutes the variable before the API server sees it");
}

function atLeast(severity: i32, findings: Finding[]): Finding[] {
  const kept: Finding[] = [];
  for (let i = 0; i < findings.length; i++) {
    if (findings[i].severity >= severity) kept.push(findings[i]);
  }
  return kept;
}
