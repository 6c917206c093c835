/** This tells the violations that an update brings or widens from those that the object had, and that it keeps or narrows. */
import { Node } from "../document/node";
import { Finding } from "../findings/finding";
import { canonical } from "../findings/grant";
import { identityOf } from "../findings/identity";
import { Places } from "../findings/places";
import { stablePath } from "../findings/stable-path";
import { Container } from "../kubernetes/container";
import { Resource } from "../kubernetes/resource";
import { sorted } from "../text/sorted";
import { TextMap } from "../text/text-map";
import { Allowance, Budget, Claim, COSTLY_STEP } from "./allowance";
import { inputsOf } from "./container-inputs";

/** This has the good of a violation: a container with a certain image and command, or the object itself. */
class Holder {
  readonly oldFindings: Finding[] = [];
  /** This has the indexes of the rules that it still violates, each between spaces. */
  violated: string = " ";
  /** These say which version of the container was seen last, and whether its inputs were within the old. */
  seen: Container | null = null;
  hasOldInputs: bool = false;

  constructor(readonly allowance: Allowance) {}
}

function claimOf(finding: Finding): Claim {
  return new Claim(identityOf(finding), finding.granted, finding.amount);
}

/** This says whether the container has the good of a finding on its pod: it mounts the volume, or inherits the setting. */
function sharesIn(container: Container, finding: Finding): bool {
  const volume = finding.subject;
  if (volume.parent === container.pod.spec.get("volumes")) {
    const name = volume.get("name").text;
    return (
      container.get("volumeMounts").itemWith("name", name) !== null ||
      container.get("volumeDevices").itemWith("name", name) !== null
    );
  }
  for (let field: Node | null = finding.node; field !== null; field = field.parent) {
    if (field.parent === container.pod.securityContext) return !container.securityContext.has(field.key);
  }
  return true;
}

export class Update {
  private readonly budget: Budget = new Budget();
  private readonly byProgram: TextMap<Holder> = new TextMap<Holder>();
  private readonly byNode: Map<Node, Holder> = new Map<Node, Holder>();

  /** The findings are to include those that yield to another, so that mending one fault makes no lesser one look new. */
  constructor(old: Resource, findings: Finding[]) {
    const places = new Places(old);
    const rising = sorted<Finding>(findings, (a, b) => <i32>(a.amount > b.amount));
    for (let i = 0; i < rising.length; i++) {
      const finding = rising[i];
      const claim = claimOf(finding);
      const holders = this.holdersOf(finding, places, true);
      for (let j = 0; j < holders.length; j++) {
        holders[j].allowance.add(claim);
        holders[j].oldFindings.push(finding);
      }
    }
  }

  /** This marks each finding of the new version as old or as new. */
  compare(resource: Resource, findings: Finding[]): void {
    const places = new Places(resource);
    const falling = sorted<Finding>(findings, (a, b) => <i32>(a.amount < b.amount));
    const holdersOfEach: Holder[][] = [];
    for (let i = 0; i < falling.length; i++) holdersOfEach.push(this.holdersOf(falling[i], places, false));
    for (let i = 0; i < falling.length; i++) {
      const finding = falling[i];
      const claim = claimOf(finding);
      const holders = holdersOfEach[i];
      let isOld = holders.length > 0;
      for (let j = 0; isOld && j < holders.length; j++)
        isOld = holders[j].allowance.covers(claim) || this.isExchanged(finding, claim, holders[j]);
      finding.isOld = isOld;
      finding.isNew = !isOld;
    }
  }

  /** This says whether it is a part of what the holder has given up under another rule, as one capability is of privileged mode. */
  private isExchanged(finding: Finding, claim: Claim, holder: Holder): bool {
    const grants = claim.grants;
    if (grants === null || grants.length == 0) return false;
    const givenUp: Claim[] = [];
    for (let i = 0; i < holder.oldFindings.length && this.budget.spend(COSTLY_STEP); i++) {
      const old = holder.oldFindings[i];
      if (old.severity < finding.severity || old.detail != finding.detail) continue;
      if (!holder.violated.includes(` ${old.ruleIndex} `)) givenUp.push(claimOf(old));
    }
    return holder.allowance.isWithin(claim, givenUp);
  }

  /** It gives none for a new finding whose access to the node has come within reach of something new. */
  private holdersOf(finding: Finding, places: Places, isOld: bool): Holder[] {
    const pod = places.podAround(finding);
    // A fault of the pod may be shown on whichever of its containers comes first.
    const isOfPod = pod !== null && finding.subject === pod!.spec;
    const own: Container | null = isOfPod ? null : places.containerOf(finding);
    const holders: Holder[] = own !== null ? [] : [this.holderNamed("")];
    const sharesProcesses = pod !== null && finding.reachesNode && pod!.spec.get("shareProcessNamespace").isTrue();
    const containers = isOfPod || sharesProcesses ? pod!.containers : places.containersOf(finding);
    let isUnchanged = true;
    for (let i = 0; i < containers.length; i++) {
      const container = containers[i];
      if (!this.budget.spend(COSTLY_STEP + (own !== null ? 0 : container.get("volumeMounts").size))) return [];
      const holds = own !== null ? container === own : sharesIn(container, finding);
      if (!holds && !sharesProcesses) continue;
      const holder = this.holderOf(container);
      if (holds) holders.push(holder);
      if (finding.reachesNode && !hasOldInputs(container, holder, isOld)) isUnchanged = false;
    }
    const rule = ` ${finding.ruleIndex} `;
    for (let i = 0; !isOld && i < holders.length; i++) {
      if (!holders[i].violated.includes(rule)) holders[i].violated += rule;
    }
    return isUnchanged ? holders : [];
  }

  private holderOf(container: Container): Holder {
    const node = container.node;
    if (!this.byNode.has(node)) {
      const command = `${canonical(node.get("command"))}\n${canonical(node.get("args"))}`;
      this.byNode.set(node, this.holderNamed(`${stablePath(node)}\n${canonical(node.get("image"))}\n${command}`));
    }
    return this.byNode.get(node);
  }

  private holderNamed(name: string): Holder {
    const holder = this.byProgram.get(name);
    return holder !== null ? holder : this.byProgram.add(name, new Holder(new Allowance(this.budget)));
  }
}

/** This adds the inputs of an old container to its allowance, and holds those of a new one to it. */
function hasOldInputs(container: Container, holder: Holder, isOld: bool): bool {
  if (holder.seen !== container) {
    holder.seen = container;
    holder.hasOldInputs = true;
    const inputs = inputsOf(container);
    for (let i = 0; i < inputs.length; i++) {
      if (isOld) holder.allowance.add(inputs[i]);
      else if (!holder.allowance.covers(inputs[i])) holder.hasOldInputs = false;
    }
  }
  return holder.hasOldInputs;
}
