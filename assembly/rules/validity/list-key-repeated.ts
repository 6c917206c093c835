/**
 * Finds lists with two items of one key, which server-side apply refuses.
 *
 * A plain creation takes two variables of one name, or one port under two names. Server-side apply merges
 * such lists by their keys, and fails. The finding is an error where the object is known to be applied
 * that way, as Flux does, and otherwise a warning, since Helm 4 and `kubectl apply --server-side` do too.
 *
 * @severity error
 * @kinds any
 * @scope files
 * @yields-to duplicate-env-var
 * @mend Keep one item for each key. Give a variable that builds on another a name of its own.
 * @exempt When the object is only ever created, or applied on the client's side.
 */
import { protocolOf } from "../../rule-helpers/ports";
import { Applying, applyingOf } from "../../rule-helpers/validity/applying";
import { Fields } from "../../rule-helpers/validity/fields";
import { Node, Report, Resource, Severity } from "../../sdk";

/** Each line has a kind, a list in it, and the field that is the key of an item. In a set, the item is its own key. */
// biome-ignore format: one list a line
const LISTS: StaticArray<string> = [
  "ServiceAccount", "secrets", "name",
  "EndpointSlice", "endpoints[].addresses", "",
  "CSIDriver", "spec.volumeLifecycleModes", "",
  "ValidatingAdmissionPolicy", "spec.variables", "name",
  "FlowSchema", "spec.rules[].resourceRules[]|nonResourceRules[].verbs|apiGroups|resources|namespaces|nonResourceURLs", "",
];

export function check(resource: Resource, report: Report): void {
  // The pod template in a custom resource is merged as its CRD says, and schema-violation knows that.
  if (!resource.isBuiltIn()) return;
  const way = applyingOf(resource);
  if (way == Applying.ClientSide || way == Applying.Whole) return;
  const object = Fields.of(resource, report);
  const severity = way == Applying.ServerSide ? Severity.Error : Severity.Warning;
  checkLists(object.at("metadata.finalizers"), "", severity);
  checkLists(object.at("metadata.ownerReferences"), "uid", severity);
  checkLists(object.containers.at("env").and(object.pods.at("imagePullSecrets")), "name", severity);
  checkLists(object.containers.at("ports"), "containerPort", severity);
  checkLists(object.pods.at("hostAliases"), "ip", severity);
  for (let i = 0; i < LISTS.length; i += 3) {
    if (resource.kind == LISTS[i]) checkLists(object.at(LISTS[i + 1]), LISTS[i + 2], severity);
  }
}

function checkLists(lists: Fields, key: string, severity: Severity): void {
  for (let i = 0; i < lists.nodes.length; i++) {
    const list = lists.nodes[i];
    if (!list.isList() || list.size < 2) continue;
    const seen = new Set<string>();
    for (let item = list.firstChild; item !== null; item = item!.next) {
      const value: Node = key == "" ? item : item.get(key);
      const identity = key == "containerPort" ? `${value.scalar}/${protocolOf(item)}` : value.scalar;
      if (value.scalar != "" && seen.has(identity))
        lists.fault(value, "server-side apply refuses twice in one list", "keep one of them", false).atMost(severity);
      seen.add(identity);
    }
  }
}
