/**
 * Finds labels and label selectors that are not well formed.
 *
 * A value, and a key after its optional `domain/`, has at most 63 letters, digits, `-`, `_` and `.`,
 * with a letter or digit at each end. A version such as `1.0+build` is the usual offender. A value may
 * be empty.
 *
 * @severity error
 * @kinds any
 * @scope unvalidated
 * @alias kube-score:label-values
 * @mend Replace the other characters with `_`, or move the value to an annotation, which may hold
 * anything.
 * @exempt When a later step replaces the value.
 */

import { claimSpecs, metadataOf, networkPolicyRules } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { checkLabelSelectors, checkLabels } from "../../rule-helpers/validity/selectors";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { RayCluster, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  checkLabels(metadataOf(resource, object).at("labels"));
  checkLabels(object.pods.at("nodeSelector"));
  checkLabels(object.inKind("Service ReplicationController").at("spec.selector"));
  checkLabelSelectors(
    object
      .inKind("Deployment ReplicaSet StatefulSet DaemonSet PodDisruptionBudget NetworkPolicy")
      .at("spec.selector|podSelector")
      .and(networkPolicyRules(object).at("from[]|to[].podSelector|namespaceSelector"))
      .and(claimSpecs(object).at("selector"))
      .and(object.inKind("ClusterRole").at("aggregationRule.clusterRoleSelectors[]")),
  );

  // KubeRay labels a worker's pods with the name of its group.
  const clusters = RayCluster.allIn(resource);
  if (clusters.length > 0) object.only(clusters[0].spec).at("workerGroupSpecs[].groupName").mustBe(Syntax.LabelValue);
}
