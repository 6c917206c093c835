/**
 * Finds settings that the API server warns have no effect.
 *
 * A term without a `labelSelector` matches no pod, so it spreads or repels nothing. A headless Service
 * has no address to balance or keep sessions on, and a `hostIP` means nothing without a `hostPort`.
 *
 * @severity warning
 * @kinds workloads Service
 * @scope files
 * @mend Add the setting that is missing, or remove the one that does nothing.
 * @exempt When a mutating webhook completes the setting.
 */
import { podAffinityTerms } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const pods = object.pods;
  podAffinityTerms(pods)
    .and(pods.at("topologySpreadConstraints[]"))
    .where("labelSelector", "unset")
    .filter((term) => term.isMap())
    .reject("matches no pod without a labelSelector", "add one with the labels of the pods");
  pods.at("imagePullSecrets[]").where("name", "unset").reject("names no Secret", "remove it");
  object.volumes
    .at("projected.sources[]")
    .filter((source) => source.isMap() && source.size == 0)
    .reject("is empty", "remove it");
  // On the host's network, a Pod's hostPort is filled in.
  const ports = (resource.is("", "Pod") ? pods.where("hostNetwork", "unset false") : pods).at(
    "initContainers[]|containers[].ports[]",
  );
  ports.where("hostPort", "unset 0").at("hostIP").reject("has no effect without hostPort", "remove it");

  const service = object.inKind("Service").at("spec");
  const headless = service.where("type", "unset ClusterIP").where("clusterIP", "None");
  headless
    .at("loadBalancerIP|externalIPs")
    .and(headless.where("sessionAffinity", "ClientIP").at("sessionAffinity"))
    .reject("a headless Service ignores", "remove it");
  service.where("type", "ExternalName").at("externalIPs").reject("the type ExternalName ignores", "remove it");
  service
    .where("type", "unset ClusterIP NodePort LoadBalancer")
    .at("externalName")
    .reject("only the type ExternalName reads", "remove it, or set that type");
}
