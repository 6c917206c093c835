/**
 * Finds Services with a field that their type does not allow, or without one that it needs.
 *
 * This is often left over from changing the type: a `nodePort` stays behind in a ClusterIP Service, or
 * `clusterIP: None` in a LoadBalancer.
 *
 * @severity error
 * @kinds Service
 * @scope unvalidated
 * @mend Remove the field, or set the type that it belongs to.
 * @exempt When a patch sets the type later. It is better to check what the patch gives.
 */
import { SOURCE_RANGES } from "../../rule-helpers/validity/addresses";
import { Fields } from "../../rule-helpers/validity/fields";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const spec = object.at("spec");
  const internal = spec.where("type", "unset ClusterIP");
  const exposed = "the type NodePort or LoadBalancer";
  internal
    .at("ports[].nodePort")
    .filter((port) => port.number != 0 && port.isInteger())
    .needs(exposed);
  const external = spec.where("type", "ExternalName");
  internal.where("externalIPs", "unset").and(external).at("externalTrafficPolicy").needs(exposed);
  const unbalanced = spec.where("type", "unset ClusterIP NodePort ExternalName");
  unbalanced
    .and(spec.where("type", "LoadBalancer").where("externalTrafficPolicy", "unset Cluster"))
    .at("healthCheckNodePort")
    .filter((port) => port.number != 0 && port.isInteger())
    .needs("the type LoadBalancer and externalTrafficPolicy: Local");
  if (unbalanced.nodes.length > 0)
    object.at("metadata.annotations").entry(SOURCE_RANGES).needs("the type LoadBalancer");
  unbalanced
    .at("loadBalancerSourceRanges|loadBalancerClass|allocateLoadBalancerNodePorts")
    .needs("the type LoadBalancer");
  spec.where("type", "NodePort LoadBalancer").where("clusterIP", "None").at("clusterIP").needs("the type ClusterIP");

  external.mustHave("externalName");
  external.at("clusterIP|clusterIPs|ipFamilies|ipFamilyPolicy").needs("a type other than ExternalName");
}
