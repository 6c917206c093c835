/**
 * Finds Services that are reachable from outside the cluster.
 *
 * A NodePort opens a port on every node, and a LoadBalancer often gets a public address. Both go
 * around the gateway where TLS, authentication and logging are set up.
 *
 * @severity off
 * @kinds Service
 * @alias kube-linter:exposed-services kube-score:service-type
 * @alias kubewarden:disallow-service-nodeport kubewarden:disallow-service-loadbalancer
 * @param {NodePort|LoadBalancer|ExternalName[]} [types=["NodePort","LoadBalancer"]] The types to report.
 * @needs types
 * @mend Use `type: ClusterIP`, and route to the Service from an Ingress or a Gateway.
 * @exempt For the ingress controller's own Service, and for protocols that it cannot carry.
 */
import { isCidrRange, rangeAsPattern } from "../../kubernetes/ip-ranges";
import { portsOf } from "../../rule-helpers/ports";
import { literal, Report, Resource } from "../../sdk";

export function check(service: Resource, report: Report): void {
  const type = service.spec.get("type");
  if (!report.parameter("types").includes(type.text)) return;
  const finding = report
    .add(type, `the Service has type ${type.text}`)
    .help("use ClusterIP behind an Ingress or a Gateway");
  const isBalanced = type.is("LoadBalancer");
  // A load balancer opens node ports too.
  finding.grants("type", isBalanced ? [type.text, "NodePort"] : [type.text]).grants("ports", portsOf(service));
  finding.grantsValueOf(service.spec.get("externalName"));
  const ranges = service.spec.get("loadBalancerSourceRanges").strings();
  if (isBalanced)
    finding.grants(
      "sources",
      ranges.length > 0
        ? ranges.map<string>((range) => (isCidrRange(range.trim()) ? rangeAsPattern(range) : literal(range)))
        : ["*"],
    );
}
