/** This file works out which listeners of its parent a route attaches to. In doubt, a listener takes the route. */
import { hasVariable } from "../kubernetes/substitution";
import { GATEWAY_GROUP, GatewayReference, isOneOf, Node, Others, quote, Resource } from "../sdk";
import { variantsOf } from "./named-objects";
import { maySelectNamespace } from "./namespace-selectors";

/** The API server refuses more. */
export const MOST_LISTENERS = 64;

export class Listener {
  constructor(
    readonly node: Node,
    /** This is the namespace of its Gateway or ListenerSet. */
    readonly namespace: string,
  ) {}
}

export function labelOf(parent: GatewayReference): string {
  return `the ${parent.kind} ${quote(parent.name)}`;
}

/** This gives the listeners of all the parent's variants, or none if they are unknown. */
export function listenersOf(parent: GatewayReference, others: Others): Listener[] {
  const variants = variantsOf(parent.qualifiedKind, parent.namespace, parent.name, others);
  const listeners: Listener[] = [];
  for (let i = 0; i < variants.length; i++) {
    const spec = variants[i].spec;
    if (spec.get("listeners").size > MOST_LISTENERS) return [];
    const nodes = spec.get("listeners").items();
    const isPatch = !spec.has("gatewayClassName") && !spec.has("parentRef");
    if (isPatch || nodes.length == 0 || nodes.some((node) => !node.isMap())) return [];
    for (let j = 0; j < nodes.length; j++) listeners.push(new Listener(nodes[j], variants[i].namespace));
  }
  return listeners;
}

/** This says whether `wanted` is unset, or may have the value of `actual`. */
export function mayAgree(wanted: Node, actual: Node): bool {
  return wanted.isEmpty() || wanted.scalar == actual.scalar || hasVariable(`${wanted.text} ${actual.text}`);
}

/** This gives those that the reference's `sectionName` and `port` leave. */
export function chosenBy(parent: GatewayReference, listeners: Listener[]): Listener[] {
  const chosen: Listener[] = [];
  for (let i = 0; i < listeners.length; i++) {
    const node = listeners[i].node;
    if (
      mayAgree(parent.node.get("sectionName"), node.get("name")) &&
      mayAgree(parent.node.get("port"), node.get("port"))
    )
      chosen.push(listeners[i]);
  }
  return chosen;
}

export function takingKind(route: Resource, listeners: Listener[]): Listener[] {
  const taking: Listener[] = [];
  for (let i = 0; i < listeners.length; i++) {
    if (takesKind(listeners[i].node, route.kind)) taking.push(listeners[i]);
  }
  return taking;
}

function takesKind(listener: Node, kind: string): bool {
  const kinds = listener.get("allowedRoutes", "kinds");
  for (let entry = kinds.firstChild; entry !== null; entry = entry!.next) {
    const group = entry.get("group");
    if (hasVariable(`${entry.text} ${group.text} ${entry.get("kind").text}`)) return true;
    if (entry.get("kind").is(kind) && (!group.exists() || group.is(GATEWAY_GROUP))) return true;
  }
  if (!kinds.isEmpty()) return !kinds.isList();
  const protocol = listener.get("protocol").text;
  if (isOneOf(protocol, "HTTP HTTPS")) return isOneOf(kind, "HTTPRoute GRPCRoute");
  if (protocol == "TLS") return isOneOf(kind, "TLSRoute TCPRoute");
  return !isOneOf(protocol, "TCP UDP") || kind == `${protocol}Route`;
}

export function takingNamespace(route: Resource, listeners: Listener[], others: Others): Listener[] {
  const taking: Listener[] = [];
  for (let i = 0; i < listeners.length; i++) {
    const namespaces = listeners[i].node.get("allowedRoutes", "namespaces");
    if (admits(namespaces, "Same", listeners[i].namespace, route.namespace, others)) taking.push(listeners[i]);
  }
  return taking;
}

/** `namespaces` is the field of that name, in an object of the namespace `own`. */
export function admits(namespaces: Node, byDefault: string, own: string, guest: string, others: Others): bool {
  if (hasVariable(`${namespaces.text} ${namespaces.parent!.text}`)) return true;
  const from = namespaces.has("from") ? namespaces.get("from").text : byDefault;
  if (from == "None" || guest == "" || hasVariable(guest)) return from != "None";
  if (from == "Selector") return maySelectNamespace(namespaces.get("selector"), guest, others);
  return from != "Same" || own == guest || own == "" || hasVariable(own);
}
