import { hasDefinition } from "../../crd/check";
import { shownKey } from "../../kubernetes/secrets";
import { isVariable } from "../../kubernetes/substitution";
import { isFragment, isKnownWorkload } from "../../operators/pod-templates";
import { consistsOf, Finding, Node, quote, Report, Resource, Severity, spell } from "../../sdk";
import { isWordCharacter, MINUS } from "../../text/ascii";

/** This words the faults of one object as `<owner> <verb> <field><rest>`, and weighs them. */
export class Wording {
  /** This says how messages name the pod specs and containers. Most objects have no fault, so it is made late. */
  private owners: Map<Node, string> | null = null;
  /** This is -1 until it is asked for. */
  private wholeness: i32 = -1;

  constructor(
    readonly resource: Resource,
    readonly report: Report,
  ) {}

  /** This says whether a missing field is a fault, which it is not in a patch. */
  get isWhole(): bool {
    if (this.wholeness < 0) this.wholeness = isFragment(this.resource) ? 0 : 1;
    return this.wholeness == 1;
  }

  /** A value that is nothing but a variable may become any other, or none. */
  add(node: Node, verb: string, rest: string, couldBeMended: bool = isVariable(node.text)): Finding {
    const owners = this.ownersByNode();
    let path = "";
    let owner = node;
    for (let parent = owner.parent; parent !== null && !owners.has(owner); parent = owner.parent) {
      path = stepTo(owner, parent) + path;
      owner = parent;
    }
    const label = owners.has(owner) ? owners.get(owner) : `the ${spell(this.resource.kind)}`;
    const finding = this.report.add(node, `${label} ${verb} ${path.startsWith(".") ? path.substring(1) : path}${rest}`);
    if (!finding.rule.describesOperator && !this.isCertain(node)) finding.atMost(Severity.Warning);
    return finding.allowingForVariables(couldBeMended);
  }

  /** A CRD shows that the server checks the metadata, but not what becomes of a pod spec that we found by its shape. */
  private isCertain(node: Node): bool {
    const resource = this.resource;
    if (resource.isBuiltIn() || isKnownWorkload(resource)) return true;
    return node.isWithin(resource.metadata) && hasDefinition(resource);
  }

  private ownersByNode(): Map<Node, string> {
    let owners = this.owners;
    if (owners !== null) return owners;
    owners = new Map<Node, string>();
    const pods = this.resource.pods;
    for (let i = 0; i < pods.length; i++) owners.set(pods[i].spec, pods[i].label);
    const containers = this.resource.allContainers();
    for (let i = 0; i < containers.length; i++) owners.set(containers[i].node, containers[i].label);
    this.owners = owners;
    return owners;
  }
}

function stepTo(node: Node, parent: Node): string {
  const key = shownKey(node);
  if (parent.isList()) return `[${key}]`;
  return consistsOf(key, (code) => isWordCharacter(code) || code == MINUS) ? `.${key}` : `[${quote(key)}]`;
}
