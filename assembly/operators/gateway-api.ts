import { Node } from "../document/node";
import { select } from "../document/path";
import { Resource } from "../kubernetes/resource";
import { hasVariable } from "../kubernetes/substitution";
import { isOneOf } from "../text/strings";

export const GATEWAY_GROUP = "gateway.networking.k8s.io";

/** This is a reference of the Gateway API, with its defaults filled in. */
export class GatewayReference {
  readonly group: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;

  private constructor(
    readonly node: Node,
    referrer: Resource,
    group: string,
    kind: string,
  ) {
    this.group = node.has("group") ? node.get("group").text : group;
    this.kind = node.has("kind") ? node.get("kind").text : kind;
    this.namespace = node.get("namespace").isEmpty() ? referrer.namespace : node.get("namespace").text;
    this.name = node.get("name").text;
  }

  /** This gives the Gateways and ListenerSets that a route or a ListenerSet asks for. A mesh has Services for parents. */
  static parentsOf(resource: Resource): GatewayReference[] {
    return GatewayReference.at(resource, "parentRefs[]|parentRef", GATEWAY_GROUP, "Gateway").filter(
      (parent) => parent.group == GATEWAY_GROUP && isOneOf(parent.kind, "Gateway ListenerSet"),
    );
  }

  /** The backends that get copies of requests count too. */
  static backendsOf(route: Resource): GatewayReference[] {
    return GatewayReference.at(route, "rules[].backendRefs[]", "", "Service")
      .concat(GatewayReference.at(route, "rules[].filters[].requestMirror.backendRef", "", "Service"))
      .concat(GatewayReference.at(route, "rules[].backendRefs[].filters[].requestMirror.backendRef", "", "Service"));
  }

  /** A listener that passes TLS through ignores its certificates. */
  static certificatesOf(gateway: Resource): GatewayReference[] {
    return GatewayReference.at(gateway, "listeners[].tls.certificateRefs[]", "", "Secret").filter(
      (certificate) => !certificate.node.parent!.parent!.get("mode").is("Passthrough"),
    );
  }

  /** A reference that holds a variable is left out. */
  private static at(resource: Resource, path: string, group: string, kind: string): GatewayReference[] {
    const nodes = select(resource.spec, path);
    const references: GatewayReference[] = [];
    for (let i = 0; i < nodes.length; i++) {
      const reference = new GatewayReference(nodes[i], resource, group, kind);
      const words = `${reference.qualifiedKind} ${reference.namespace} ${reference.name}`;
      if (reference.name != "" && !hasVariable(words)) references.push(reference);
    }
    return references;
  }

  get qualifiedKind(): string {
    return this.group == "" ? this.kind : `${this.group}/${this.kind}`;
  }
}
