/**
 * Finds pod templates with a `restartPolicy` that their controller does not allow.
 *
 * A Job's pods must be able to end, so it needs `Never` or `OnFailure`, and the default, `Always`, is
 * rejected. Deployments and their kin keep their pods running, and allow only `Always`.
 *
 * @severity error
 * @kinds workloads
 * @scope unvalidated
 * @alias kube-score:cronjob-restartpolicy
 * @fix unsafe A Job gets `Never`, where `OnFailure` may suit it better.
 * @mend In a Job, set `Never` to get a new pod for each try, or `OnFailure` to restart the container.
 * Elsewhere remove the field, or use a Job if the work is meant to end.
 * @exempt When a later step, such as a patch or a mutating webhook, sets the policy.
 */

import { isKnownWorkload } from "../../operators/pod-templates";
import { rayJobSpec } from "../../operators/ray";
import { CONTROLLERS } from "../../rule-helpers/validity/field-paths";
import { Fields, isUnset } from "../../rule-helpers/validity/fields";
import { isBuiltInOf } from "../../rule-helpers/validity/kinds";
import { Finding, isOneOf, isRayGroup, Patch, Pod, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const pods = resource.pods;
  for (let i = 0; i < pods.length; i++) checkPod(pods[i], object);
}

function checkPod(pod: Pod, object: Fields): void {
  const resource = pod.resource;
  const policy = pod.spec.get("restartPolicy");
  const isSubmitter = resource.group == "ray.io" && !isRayGroup(pod) && submitsByJob(resource);
  const isJob = isBuiltInOf(resource, "Job CronJob") || isSubmitter;
  let finding: Finding | null = null;
  let allowed = "Never";

  if (isJob && isUnset(policy)) {
    finding = object.lacks(policy, "set it to Never or OnFailure");
  } else if (policy.is("Always") && (isJob || isOneOf(resource.group, "keda.sh jobset.x-k8s.io"))) {
    finding = object.fault(policy, "a Job does not allow", "set it to Never or OnFailure");
  } else if (isOneOf(policy.text, "Never OnFailure") && keepsPodsRunning(resource)) {
    allowed = "Always";
    finding = object.fault(policy, "only a Job or a bare Pod allows", "set it to Always, or use a Job");
  }
  if (finding !== null) finding.unsafeFix(Patch.setString(policy, allowed));
}

function submitsByJob(rayJob: Resource): bool {
  const mode = rayJobSpec(rayJob).get("submissionMode");
  return mode.isEmpty() || mode.is("K8sJobMode");
}

function keepsPodsRunning(resource: Resource): bool {
  return (
    isBuiltInOf(resource, CONTROLLERS) ||
    (isOneOf(resource.group, "argoproj.io apps.openshift.io") && isKnownWorkload(resource))
  );
}
