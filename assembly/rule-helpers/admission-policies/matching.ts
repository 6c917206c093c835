/** This file says whether a policy or a binding applies to a request, by its `matchConstraints` or `matchResources`. */
import { findKind } from "../../schema/table";
import { Node, Selector, select } from "../../sdk";
import { Shape, Value } from "../immutable/value";
import { isUnknownText } from "./object-json";
import { Request, Scope } from "./request";
import { FILLED_IN_LATER, NAMESPACE_UNKNOWN } from "./unknowns";

const NAME_LABEL = "kubernetes.io/metadata.name";

/** A match is certain either way, or else it has a reason that completes "it needs …". */
export class Match {
  constructor(
    readonly isPossible: bool,
    readonly reason: string = "",
    /** The server would show the object in another version, so no answer about this one counts. */
    readonly needsConversion: bool = false,
  ) {}

  static of(holds: bool): Match {
    return new Match(holds);
  }

  get isCertain(): bool {
    return this.isPossible && this.reason == "";
  }

  and(other: Match): Match {
    if (!this.isPossible || !other.isPossible) return Match.of(false);
    return this.reason == "" || other.needsConversion ? other : this;
  }

  or(other: Match): Match {
    return this.isCertain || !other.isPossible ? this : other;
  }

  not(): Match {
    return this.reason != "" ? new Match(true, this.reason) : Match.of(!this.isPossible);
  }
}

function lists(list: Node, word: string): bool {
  return list.includes(word) || list.includes("*");
}

/** This needs no more than the kind and the name, so most objects are spared all other work. */
export function matchesRules(criteria: Node, request: Request): Match {
  const rules = criteria.get("resourceRules");
  const isExact = criteria.get("matchPolicy").is("Exact");
  const included = rules.size > 0 ? matchesAny(rules, isExact, request) : Match.of(true);
  return included.isPossible
    ? included.and(matchesAny(criteria.get("excludeResourceRules"), isExact, request).not())
    : included;
}

function matchesAny(rules: Node, isExact: bool, request: Request): Match {
  let match = Match.of(false);
  for (let rule = rules.firstChild; rule !== null; rule = rule!.next) {
    if (!lists(rule.get("apiGroups"), request.group) || !lists(rule.get("operations"), request.operation)) continue;
    // Only a rule that takes no notice of an object's age is held against one that the change leaves alone.
    if (request.isUnchanged && rules.key == "resourceRules" && !lists(rule.get("operations"), "CREATE")) continue;
    const resources = rule.get("resources");
    if (!lists(resources, request.plural) && !resources.includes(`${request.plural}/*`) && !resources.includes("*/*"))
      continue;
    const version = matchesVersion(rule.get("apiVersions"), isExact, request);
    match = match.or(
      version.and(matchesScope(rule.get("scope"), request)).and(matchesName(rule.get("resourceNames"), request)),
    );
  }
  return match;
}

function matchesVersion(versions: Node, isExact: bool, request: Request): Match {
  if (lists(versions, request.version)) return Match.of(true);
  const names = versions.strings();
  const definition = request.definition;
  for (let i = 0; !isExact && i < names.length; i++) {
    if (definition !== null) {
      if (definition.versions.itemWith("name", names[i]) === null) continue;
      // Without a webhook, the versions differ only in their names.
      if (!definition.resource.spec.get("conversion", "strategy").is("Webhook")) return Match.of(true);
    } else if (request.resource.isBuiltIn()) {
      const other = findKind(request.group == "" ? names[i] : `${request.group}/${names[i]}`, request.kind);
      if (other === null || !other.existsIn(request.report.kubernetesMinor)) continue;
    }
    return new Match(true, "the object in another API version", true);
  }
  return Match.of(false);
}

function matchesScope(scope: Node, request: Request): Match {
  if (!scope.is("Cluster") && !scope.is("Namespaced")) return Match.of(true);
  if (request.scope == Scope.Unknown) return new Match(true, "the scope of the kind, which its CRD gives");
  return Match.of(scope.is("Cluster") == (request.scope == Scope.Cluster));
}

function matchesName(names: Node, request: Request): Match {
  if (names.size == 0) return Match.of(true);
  const isGenerated = request.pod !== null || !request.resource.metadata.has("name");
  return request.name == "" && !isGenerated ? new Match(true, FILLED_IN_LATER) : Match.of(names.includes(request.name));
}

export function matchesSelectors(criteria: Node, request: Request): Match {
  const selector = criteria.get("objectSelector");
  let match = Match.of(true);
  if (!Selector.of(selector).isEmpty()) {
    match = matchesLabels(selector, request.object.labels, request.object.isFinal);
    const old = request.oldObject;
    if (old !== null) match = match.or(matchesLabels(selector, old.labels, old.isFinal));
  }
  return match.isPossible ? match.and(matchesNamespace(criteria.get("namespaceSelector"), request)) : match;
}

function matchesNamespace(selector: Node, request: Request): Match {
  if (Selector.of(selector).isEmpty()) return Match.of(true);
  if (request.resource.is("", "Namespace"))
    return matchesLabels(selector, request.object.labels, request.object.isFinal);
  if (request.scope == Scope.Cluster) return Match.of(true);
  if (request.namespace == "") return new Match(true, NAMESPACE_UNKNOWN);

  // Every namespace has its name as a label, so that much is known without it.
  const labels = new Value(Shape.Map, Node.missing(), null, "labels");
  const name = new Value(Shape.Scalar, Node.missing(), null, NAME_LABEL);
  name.text = request.namespace;
  labels.children.set(NAME_LABEL, name);
  labels.hasStray = true;
  const byName = matchesLabels(selector, labels, true);
  if (byName.reason == "") return byName;
  const namespace = request.namespaceObject();
  if (namespace === null) return new Match(true, "the labels of a Namespace that is not in the input");
  return matchesLabels(selector, namespace.labels, namespace.isFinal);
}

export function matchesLabels(node: Node, labels: Value, isFinal: bool): Match {
  const selector = Selector.of(node);
  const texts = select(node, "matchLabels.*").concat(select(node, "matchExpressions[].values[]"));
  if (!selector.isReadable() || texts.some((text) => isUnknownText(text.text, false)))
    return new Match(true, FILLED_IN_LATER);
  let match = Match.of(true);
  for (let wanted = selector.matchLabels.firstChild; wanted !== null; wanted = wanted!.next)
    match = match.and(hasLabel(labels, wanted.key, [wanted.scalar], isFinal));
  for (let term = selector.matchExpressions.firstChild; term !== null; term = term!.next) {
    const operator = term.get("operator");
    const values: string[] | null = operator.text.endsWith("In") ? term.get("values").strings() : null;
    const found = hasLabel(labels, term.get("key").text, values, isFinal);
    match = match.and(operator.is("In") || operator.is("Exists") ? found : found.not());
  }
  return match;
}

/** Without `values`, any value will do. */
function hasLabel(labels: Value, key: string, values: string[] | null, isFinal: bool): Match {
  const label = labels.child(key);
  if (label.isAbsent) return Match.of(false);
  const isMarked = label.isUnknown && label.type === null;
  if (values === null && labels.children.has(key) && !(isMarked && label.isDefault)) return Match.of(true);
  const text = label.isUnknown ? label.node.text : label.text;
  if (isMarked || isUnknownText(text, isFinal))
    return new Match(true, isMarked && label.text != "" ? label.text : FILLED_IN_LATER);
  return Match.of(values === null || values.includes(text));
}
