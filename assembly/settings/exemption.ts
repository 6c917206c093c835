import { Node } from "../document/node";
import { Finding } from "../findings/finding";
import { Places } from "../findings/places";
import { Container } from "../kubernetes/container";
import { matchesAnyImagePattern } from "../kubernetes/image-pattern";
import { matchesKind } from "../kubernetes/pod-search";
import { Resource } from "../kubernetes/resource";
import { matchesAnyGlob, matchesGlob } from "../text/glob";
import { isOneOf } from "../text/strings";
import { Problems } from "./problems";
import { RuleNames } from "./rule-names";

const CONDITIONS = "rules namespaces kinds names containers images";
/** These are the five random characters that follow `generateName`. Only wildcards match them. */
const GENERATED_SUFFIX = "#####";

/** An entry of `exemptions` covers a finding that meets every condition that it has. */
export class Exemption {
  private readonly coversRule: StaticArray<bool>;
  private readonly namespaces: string[];
  private readonly kinds: string[];
  private readonly names: string[];
  private readonly containers: string[];
  private readonly images: string[];

  constructor(node: Node, ruleNames: RuleNames, problems: Problems) {
    checkShape(node, problems);
    this.coversRule = coveredRules(node.get("rules"), ruleNames, problems);
    this.namespaces = problems.globsAt(node.get("namespaces"));
    this.kinds = problems.globsAt(node.get("kinds"));
    this.names = problems.globsAt(node.get("names"));
    this.containers = problems.globsAt(node.get("containers"));
    this.images = problems.globsAt(node.get("images"));
  }

  covers(finding: Finding, places: Places): bool {
    const resource = places.resource;
    if (!this.coversRule[finding.ruleIndex]) return false;
    const namespace = resource.is("", "Namespace") ? resource.name : resource.namespace;
    if (this.namespaces.length > 0 && !matchesAnyGlob(this.namespaces, namespace)) return false;
    const controllers = resource.controllers;
    let isNamed = this.coversObject(resource);
    for (let i = 0; !isNamed && controllers !== null && i < controllers.length; i++)
      isNamed = this.coversObject(controllers[i]);
    if (!isNamed) return false;
    if (this.containers.length == 0 && this.images.length == 0) return true;
    // The containers of a workload that is being scaled are unknown, so they may be these.
    if (JUDGES_SCALE && resource.isOutline) return true;
    // A fault of the whole pod benefits every container, so each of them has to be exempt.
    const containers = places.containersOf(finding);
    for (let i = 0; i < containers.length; i++) {
      if (!this.coversContainer(containers[i])) return false;
    }
    return containers.length > 0;
  }

  private coversObject(resource: Resource): bool {
    if (this.kinds.length > 0 && !matchesKind(this.kinds, resource)) return false;
    const suffix = resource.metadata.get("name").isEmpty() && resource.name != "" ? GENERATED_SUFFIX : "";
    return this.names.length == 0 || matchesAnyGlob(this.names, resource.name + suffix);
  }

  private coversContainer(container: Container): bool {
    if (this.containers.length > 0 && !matchesAnyGlob(this.containers, container.name)) return false;
    if (this.images.length == 0) return true;
    const image = container.image;
    return image !== null && matchesAnyImagePattern(this.images, image);
  }
}

function checkShape(node: Node, problems: Problems): void {
  problems.expectKeys(node, `${CONDITIONS} reason`);
  problems.expect(node.get("reason"), "string");
  problems.globsAt(node.get("rules"));
  const hasCondition = node.entries().some((entry) => isOneOf(entry.key, CONDITIONS));
  if (!hasCondition && (node.isMap() || !node.exists())) {
    problems.add(node, "this would exempt everything; give rules, namespaces, kinds, names, containers or images");
  }
}

function coveredRules(list: Node, names: RuleNames, problems: Problems): StaticArray<bool> {
  const rules = names.rules;
  const covered = new StaticArray<bool>(rules.length).fill(!list.exists());
  const items = list.items();
  for (let i = 0; i < items.length; i++) {
    if (!items[i].isString()) continue;
    const typed = items[i].text;
    const indexes = names.resolve(typed);
    for (let j = 0; j < rules.length; j++) {
      if (typed == "all" || typed == rules[j].category || matchesGlob(typed, rules[j].name)) indexes.push(j);
    }
    if (indexes.length == 0) names.reportUnknown(problems, items[i], typed);
    for (let j = 0; j < indexes.length; j++) covered[indexes[j]] = true;
  }
  return covered;
}
