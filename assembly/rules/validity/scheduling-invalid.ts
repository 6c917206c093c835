/**
 * Finds tolerations, affinities and spread constraints that the API server rejects.
 *
 * `Exists` takes no value, and `In` needs some. `tolerationSeconds` counts only for `NoExecute`. A
 * weight is from 1 to 100, `maxSkew` is at least 1, and every term about other pods needs a
 * `topologyKey`.
 *
 * @severity error
 * @kinds workloads PersistentVolume
 * @scope unvalidated
 * @alias kube-score:pod-topology-spread-constraints
 * @mend Match the operator to the values: `Equal` or `In` with them, `Exists` without. Use
 * `kubernetes.io/hostname` as the `topologyKey` to spread over nodes.
 * @exempt When a later step, such as a patch or a mutating webhook, completes the term.
 */

import { podAffinityTerms } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { checkExpressions, checkLabelSelectors, checkTolerations } from "../../rule-helpers/validity/selectors";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const pods = object.pods;
  checkTolerations(pods.at("tolerations[]"));
  checkSpread(pods);

  const preferences = pods.at("affinity.*.preferredDuringSchedulingIgnoredDuringExecution[]");
  preferences.mustHave("weight");
  preferences.at("weight").mustBeWithin(1, 100);
  const required = pods
    .at("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution")
    .and(object.inKind("PersistentVolume").at("spec.nodeAffinity.required"));
  required.mustHave("nodeSelectorTerms");
  const demands = required.at("nodeSelectorTerms[].matchExpressions[]");
  checkExpressions(demands.and(preferences.at("preference.matchExpressions[]")), "In NotIn Exists DoesNotExist Gt Lt");
  if (object.minor >= 33) demands.at("values[]").mustBe(Syntax.LabelValue);

  const terms = podAffinityTerms(pods);
  terms.mustHave("topologyKey");
  terms.at("topologyKey").mustBe(Syntax.LabelKey);
  terms.at("namespaces[]").mustBe(Syntax.DnsLabel);
  checkLabelSelectors(terms.at("labelSelector|namespaceSelector"));
}

function checkSpread(pods: Fields): void {
  const constraints = pods.at("topologySpreadConstraints[]");
  constraints.mustHave("maxSkew topologyKey whenUnsatisfiable");
  constraints.at("maxSkew|minDomains").mustBeWithin(1);
  constraints.where("whenUnsatisfiable", "ScheduleAnyway").at("minDomains").needs("whenUnsatisfiable: DoNotSchedule");
  checkLabelSelectors(constraints.at("labelSelector"));
  pods.mustNotRepeat(
    "topologySpreadConstraints[].topologyKey",
    (constraint) => constraint.get("whenUnsatisfiable").text,
  );
}
