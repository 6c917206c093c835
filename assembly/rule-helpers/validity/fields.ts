import { collect, including } from "../../document/path";
import { isKeyStandIn, keyOf } from "../../document/repeated";
import { couldBecomeOneOf, couldMeet, hasVariable, isVariable } from "../../kubernetes/substitution";
import { replacedVolumes } from "../../operators/pod-templates";
import { Container, Finding, inWords, isOneOf, Node, Pod, Report, Resource, Role, select } from "../../sdk";
import { DOT, SPACE } from "../../text/ascii";
import { nextUnit } from "../../text/units";
import { hasSyntax, helpFor, nounOf, PARTS_OF_NAMES, Syntax } from "./syntax";
import { Wording } from "./wording";

export const LARGEST_INT32 = i32.MAX_VALUE;

/**
 * This holds some nodes of one object, and makes the demands of them that the API server commonly makes. Paths are
 * those of `select`. A value of the wrong type meets every demand, since the schema reports it.
 */
export class Fields {
  private knownPods: Fields | null = null;
  private knownContainers: Fields | null = null;

  private constructor(
    private readonly wording: Wording,
    readonly nodes: Node[],
    /** Most paths lead nowhere, and they all share this one result. In that result itself, this is null. */
    private readonly none: Fields | null,
  ) {}

  /** This gives the root of the object. */
  static of(resource: Resource, report: Report): Fields {
    const known = changetype<Fields | null>(report.fields);
    if (known !== null && known.wording.resource === resource) return known;
    const wording = new Wording(resource, report);
    const root = new Fields(wording, [resource.root], new Fields(wording, [], null));
    report.fields = changetype<usize>(root);
    return root;
  }

  /** This gives the object's pod specs. */
  get pods(): Fields {
    if (this.knownPods === null) {
      const pods = this.wording.resource.pods;
      let specs: Node[] | null = null;
      for (let i = 0; i < pods.length; i++) specs = including(specs, pods[i].spec);
      this.knownPods = this.over(specs);
    }
    return this.knownPods!;
  }

  /** This gives the object's containers. */
  get containers(): Fields {
    if (this.knownContainers === null) this.knownContainers = this.created(this.wording.resource.allContainers());
    return this.knownContainers!;
  }

  /** This gives the volumes of the pods, less those that a claim template replaces. */
  get volumes(): Fields {
    const volumes = this.pods.at("volumes[]");
    const replaced = volumes.nodes.length > 0 ? replacedVolumes(this.wording.resource) : null;
    if (replaced === null) return volumes;
    let kept: Node[] | null = null;
    for (let i = 0; i < volumes.nodes.length; i++) {
      if (!replaced.has(volumes.nodes[i])) kept = including(kept, volumes.nodes[i]);
    }
    return this.over(kept);
  }

  get texts(): Set<string> {
    const texts = new Set<string>();
    for (let i = 0; i < this.nodes.length; i++) texts.add(this.nodes[i].text);
    return texts;
  }

  containersOf(pod: Pod): Fields {
    return this.created(pod.containers);
  }

  private created(containers: Container[]): Fields {
    let nodes: Node[] | null = null;
    for (let i = 0; i < containers.length; i++) {
      if (isCreated(containers[i])) nodes = including(nodes, containers[i].node);
    }
    return this.over(nodes);
  }

  /** This gives the target cluster's minor version. */
  get minor(): i32 {
    return this.wording.report.kubernetesMinor;
  }

  over(nodes: Node[] | null): Fields {
    return nodes === null || nodes.length == 0 ? this.empty : new Fields(this.wording, nodes, this.empty);
  }

  private get empty(): Fields {
    const none = this.none;
    return none !== null ? none : this;
  }

  only(node: Node): Fields {
    return this.over([node]);
  }

  and(other: Fields): Fields {
    if (this.nodes.length == 0) return other;
    return other.nodes.length == 0 ? this : this.over(this.nodes.concat(other.nodes));
  }

  /** This gives these, if the object is of one of the space-separated built-in `kinds`. */
  inKind(kinds: string): Fields {
    const resource = this.wording.resource;
    return isOneOf(resource.kind, kinds) && resource.isBuiltIn() ? this : this.empty;
  }

  /** This gives these, if the target is at least the version 1.`minor`. */
  since(minor: i32): Fields {
    return this.minor >= minor ? this : this.empty;
  }

  /** This gives these, if the target is at most the version 1.`minor`. */
  until(minor: i32): Fields {
    return this.minor <= minor ? this : this.empty;
  }

  /** This gives the value of `key` in these maps, for a key with dots. */
  entry(key: string): Fields {
    let found: Node[] | null = null;
    for (let i = 0; i < this.nodes.length; i++) {
      if (this.nodes[i].has(key)) found = including(found, this.nodes[i].get(key));
    }
    return this.over(found);
  }

  at(path: string): Fields {
    if (this.nodes.length == 0) return this;
    let found: Node[] | null = null;
    for (let i = 0; i < this.nodes.length; i++) found = collect(unchecked(this.nodes[i]), path, 0, found);
    return this.over(found);
  }

  /** This gives the keys of these maps. */
  get keys(): Fields {
    if (this.nodes.length == 0) return this;
    let keys: Node[] | null = null;
    for (let i = 0; i < this.nodes.length; i++) {
      const map = this.nodes[i];
      for (let entry = map.isMap() ? map.firstChild : null; entry !== null; entry = entry!.next)
        keys = including(keys, keyOf(entry));
    }
    return this.over(keys);
  }

  filter(test: (node: Node) => bool): Fields {
    if (this.nodes.length == 0) return this;
    let kept: Node[] | null = null;
    for (let i = 0; i < this.nodes.length; i++) {
      if (test(this.nodes[i])) kept = including(kept, this.nodes[i]);
    }
    return this.over(kept);
  }

  /** This gives those whose value at `path` is one of the space-separated `values`, where `unset` and `set` are words too. */
  where(path: string, values: string): Fields {
    if (this.nodes.length == 0) return this;
    let kept: Node[] | null = null;
    for (let i = 0; i < this.nodes.length; i++) {
      const value = follow(this.nodes[i], path);
      const isMet = isUnset(value) ? isOneOf("unset", values) : values == "set" || isOneOf(value.scalar, values);
      if (isMet) kept = including(kept, this.nodes[i]);
    }
    return this.over(kept);
  }

  /** This reports that the node's value is wrong. `why` follows "which". */
  fault(node: Node, why: string, help: string, couldBeMended: bool = isVariable(node.text)): Finding {
    if (isKeyStandIn(node)) return this.wording.add(node, "has the key", `, which ${why}`, couldBeMended).help(help);
    const value = node.isMap() || node.isList() ? "" : ` to ${node.shown}`;
    return this.wording.add(node, "sets", `${value}, which ${why}`, couldBeMended).help(help);
  }

  /** This reports the same without the value, which may be secret. */
  faultUnshown(node: Node, why: string, help: string, couldBeMended: bool = isVariable(node.text)): Finding {
    return this.wording.add(node, "sets", `, which ${why}`, couldBeMended).help(help);
  }

  /** This reports each of these that is set. */
  reject(why: string, help: string, couldBeMended: (text: string) => bool = isVariable): void {
    for (let i = 0; i < this.nodes.length; i++) {
      if (!isUnset(this.nodes[i])) this.fault(this.nodes[i], why, help, couldBeMended(this.nodes[i].text));
    }
  }

  /** This reports each of these that is set, for want of another setting. */
  needs(setting: string): void {
    if (this.nodes.length > 0) this.reject(`needs ${setting}`, "remove it, or change the other setting");
  }

  /** An empty field counts as unset, and passes. An empty key or item does not. */
  mustBe(syntax: Syntax): void {
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i];
      if (!node.isString() || (node.isEmpty() && node.keySize > 0 && node.parent!.isMap())) continue;
      if (hasSyntax(node.text, syntax)) continue;
      const couldBeMended = couldMeet<Syntax>(node.text, PARTS_OF_NAMES, syntax, hasSyntax);
      this.fault(node, `is not ${nounOf(syntax)}`, helpFor(syntax), couldBeMended);
    }
  }

  /** This is `mustBe` for a form that one field alone has. An empty string is put to the test too. */
  mustSatisfy(test: (text: string) => bool, why: string, help: string): void {
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i];
      if (node.isString() && !test(node.text)) this.fault(node, why, help, hasVariable(node.text));
    }
  }

  /** The server tells an empty string from none in a few fields. */
  mustNotBeEmpty(): void {
    for (let i = 0; i < this.nodes.length; i++) {
      if (this.nodes[i].isEmpty()) this.faultUnshown(this.nodes[i], "is empty", "fill it in or remove it");
    }
  }

  /** This limits the items of a list, the entries of a map or the bytes of a string. */
  mustHoldAtMost(most: i32): void {
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i];
      const unit = node.isString() ? "bytes" : most == 1 ? "item" : "items";
      if ((node.isString() ? node.dataSize : node.size) > most)
        this.faultUnshown(node, `has more than ${most} ${unit}`, "shorten it", hasVariable(node.text));
    }
  }

  /** Each must be one of `names`, unless a variable on either side leaves that open. */
  mustBeAmong(names: Set<string>, what: string): void {
    if (this.nodes.length == 0) return;
    const isOpen = names.values().some((name) => hasVariable(name));
    for (let i = 0; i < this.nodes.length; i++) {
      const text = this.nodes[i].text;
      if (text != "" && !names.has(text))
        this.fault(this.nodes[i], `is no ${what}`, "add it, or correct the name", isOpen || hasVariable(text));
    }
  }

  /** This gives the items of these lists that have the identity of an earlier item. */
  repeatsBy(identityOf: (item: Node) => string): Fields {
    let repeats: Node[] | null = null;
    for (let i = 0; i < this.nodes.length; i++) {
      if (!this.nodes[i].isList() || this.nodes[i].size < 2) continue;
      const seen = new Set<string>();
      for (let item = this.nodes[i].firstChild; item !== null; item = item!.next) {
        const identity = identityOf(item);
        if (seen.has(identity)) repeats = including(repeats, item);
        seen.add(identity);
      }
    }
    return this.over(repeats);
  }

  /** Each must set the key that `type` names in the `cases`, written `Type:key`, and none of the other keys. */
  mustFollowType(type: string, cases: string): void {
    if (this.nodes.length == 0) return;
    const pairs = cases.split(" ");
    for (let i = 0; i < pairs.length; i++) {
      const pair = pairs[i].split(":");
      for (let j = 0; j < pairs.length; j++) {
        const others = this.where(type, pairs[j].split(":")[0]);
        if (pair[1] == "") continue;
        if (i == j) others.mustHave(pair[1]);
        else others.at(pair[1]).needs(`the ${type} ${pair[0]}`);
      }
    }
  }

  mustBeOneOf(values: string): void {
    for (let i = 0; i < this.nodes.length; i++) {
      const text = this.nodes[i].text;
      if (text == "" || isOneOf(text, values)) continue;
      const choices = values.split(" ");
      this.fault(this.nodes[i], "is not supported", `use ${inWords(choices, "or")}`, couldBecomeOneOf(text, choices));
    }
  }

  mustBeWithin(lowest: i32, highest: i32 = LARGEST_INT32): void {
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i];
      if (!node.isInteger()) continue;
      if (node.number < lowest) this.fault(node, `is below ${lowest}`, "raise it");
      else if (node.number > highest) this.fault(node, `is above ${highest}`, "lower it");
    }
  }

  /** The field may be wider than 32 bits. */
  mustBeAtLeast(lowest: i32): void {
    this.filter((node) => node.number <= LARGEST_INT32).mustBeWithin(lowest);
  }

  /** Each must set all the space-separated, dotted `paths`. */
  mustHave(paths: string): void {
    for (let from = 0; from < paths.length && this.nodes.length > 0; ) {
      const end = nextUnit(paths, SPACE, from, paths.length);
      const path = paths.substring(from, end);
      for (let i = 0; i < this.nodes.length; i++) {
        const field = follow(this.nodes[i], path);
        if (isUnset(field)) this.lacks(field);
      }
      from = end + 1;
    }
  }

  lacks(field: Node, help: string = "add the field"): Finding | null {
    if (!this.wording.isWhole) return null;
    return this.wording.add(field, "has no", "").help(help).lacking(field.parent!, field.key);
  }

  /** Each may set one of `keys`, written `a|b`, and no more. */
  mustHaveAtMostOne(keys: string): void {
    for (let i = 0; i < this.nodes.length; i++) {
      const present = this.nodes[i].size > 1 ? setFields(this.nodes[i], keys) : null;
      if (present !== null && present.length > 1) {
        this.faultUnshown(present[1], `cannot go with ${present[0].key}`, "keep one of them");
      }
    }
  }

  mustHaveAny(keys: string): void {
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i];
      if (!node.isMap() || setFields(node, keys).length > 0 || !this.wording.isWhole) continue;
      const choice = inWords(keys.split("|"), "or");
      this.wording.add(node, "sets", ` without ${choice}`).help("add one of them").lacking(node, keys);
    }
  }

  mustHaveExactlyOne(keys: string): void {
    this.mustHaveAny(keys);
    this.mustHaveAtMostOne(keys);
  }

  /** Within each, the values at `path` must differ, or else their siblings' `qualifier` must. */
  mustNotRepeat(path: string, qualifier: (holder: Node) => string = () => ""): void {
    for (let i = 0; i < this.nodes.length; i++) {
      const values = collect(this.nodes[i], path, 0, null);
      if (values === null || values.length < 2) continue;
      const seen = new Set<string>();
      for (let j = 0; j < values.length; j++) {
        const value = values[j];
        if (value.scalar == "" || value.number == 0) continue;
        const identity = `${value.scalar} ${qualifier(value.parent!)}`;
        if (seen.has(identity)) this.fault(value, "is taken already", "change or remove one of them", false);
        seen.add(identity);
      }
    }
  }
}

/** The API server cannot tell an empty string or list from none. */
export function isUnset(node: Node): bool {
  return node.isEmpty() && !node.isMap();
}

/** KubeRay reads `autoscalerOptions` only where autoscaling is on. */
function isCreated(container: Container): bool {
  return container.role != Role.Partial || container.node.parent!.get("enableInTreeAutoscaling").isTrue();
}

function setFields(node: Node, keys: string): Node[] {
  const fields = select(node, keys);
  return fields.some((field) => isUnset(field)) ? fields.filter((field) => !isUnset(field)) : fields;
}

/** This gives the node at a dotted path, which may be missing. */
function follow(node: Node, path: string): Node {
  const dot = nextUnit(path, DOT, 0, path.length);
  return dot == path.length ? node.get(path) : follow(node.get(path.substring(0, dot)), path.substring(dot + 1));
}
