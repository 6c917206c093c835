/**
 * Finds empty strings in the fields where the API server takes them for a value.
 *
 * In most fields `""` means the default. In these it is checked like any other word, and rejected. A
 * template that quotes an unset value is the usual cause.
 *
 * @severity error
 * @kinds any
 * @scope files
 * @scope unvalidated
 * @mend Leave the field out. In a chart, wrap it in `{{ with }}`.
 * @exempt When a later step fills the value in.
 */
import { claimSpecs, jobSpecs } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { isOneOf, Report, Resource } from "../../sdk";

/** Each line has some kinds, and such fields of theirs. */
// biome-ignore format: one path a line
const FIELDS: StaticArray<string> = [
  "Service", "spec.internalTrafficPolicy|ipFamilyPolicy|trafficDistribution|loadBalancerClass",
  "Service", "spec.ports[].appProtocol",
  "Endpoints", "subsets[].addresses[]|notReadyAddresses[]|ports[].nodeName|appProtocol",
  "EndpointSlice", "endpoints[]|ports[].hostname|nodeName|protocol|appProtocol",
  "Ingress", "spec.ingressClassName",
  "IngressClass", "spec.parameters.scope|namespace",
  "NetworkPolicy", "spec.ingress[]|egress[].ports[].protocol|port",
  "HorizontalPodAutoscaler", "spec.behavior.*.selectPolicy",
  "PodDisruptionBudget", "spec.unhealthyPodEvictionPolicy",
  "PersistentVolume", "spec.volumeMode|volumeAttributesClassName",
  "StorageClass", "volumeBindingMode",
  "CSIDriver", "spec.fsGroupPolicy",
  "PriorityClass", "preemptionPolicy",
  "ValidatingWebhookConfiguration MutatingWebhookConfiguration", "webhooks[].failurePolicy|matchPolicy|reinvocationPolicy",
  "ValidatingWebhookConfiguration MutatingWebhookConfiguration", "webhooks[].rules[]|clientConfig.scope|url",
  "ValidatingAdmissionPolicy", "spec.failurePolicy",
  "ValidatingAdmissionPolicy", "spec.validations[]|matchConstraints.reason|matchPolicy",
];

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  for (let i = 0; i < FIELDS.length && resource.isBuiltIn() && resource.pods.length == 0; i += 2) {
    if (isOneOf(resource.kind, FIELDS[i])) object.at(FIELDS[i + 1]).mustNotBeEmpty();
  }
  claimSpecs(object).at("volumeMode").mustNotBeEmpty();
  const pods = object.pods;
  if (pods.nodes.length == 0) return;
  pods.at("runtimeClassName|preemptionPolicy").mustNotBeEmpty();
  pods.at("securityContext.fsGroupChangePolicy").mustNotBeEmpty();
  pods.since(33).at("securityContext.supplementalGroupsPolicy|seLinuxChangePolicy").mustNotBeEmpty();
  pods.at("topologySpreadConstraints[].nodeAffinityPolicy|nodeTaintsPolicy").mustNotBeEmpty();
  pods.since(34).at("resourceClaims[].resourceClaimName|resourceClaimTemplateName").mustNotBeEmpty();
  object.volumes.at("azureDisk|iscsi.kind|cachingMode|initiatorName").mustNotBeEmpty();
  object.containers.at("volumeMounts[].mountPropagation|recursiveReadOnly").mustNotBeEmpty();
  object.containers.since(33).at("securityContext.procMount").mustNotBeEmpty();
  const jobs = jobSpecs(object);
  jobs.at("completionMode|podReplacementPolicy|managedBy").mustNotBeEmpty();
  jobs.at("podFailurePolicy.rules[].onExitCodes.containerName").mustNotBeEmpty();
}
