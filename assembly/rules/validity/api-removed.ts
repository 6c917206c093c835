/**
 * Finds API versions that the target Kubernetes has removed or deprecated.
 *
 * The API server refuses an object in a removed version, so the deployment fails once the cluster is
 * upgraded. A version that is deprecated but still served is a warning. The target is the setting
 * `kubernetesVersion`, or else the newest known.
 *
 * @severity error
 * @kinds any
 * @scope files
 * @alias kube-linter:no-extensions-v1beta kube-score:stable-version
 * @alias trivy:KSV-0107
 * @fix unsafe Clusters older than the target may lack the new version. There is a fix only where no field changes.
 * @mend Move the object to the version that the finding names, and adapt the fields that changed with it.
 * @exempt For manifests that are kept for older clusters. Prefer to set `kubernetesVersion`.
 */
import { bestApiVersion, lifecycleOf } from "../../schema/history";
import { Patch, Report, Resource, Severity } from "../../sdk";

/** This says what to do about a kind that has no later version. */
function wayOut(kind: string): string {
  if (kind == "PodSecurityPolicy") return "use Pod Security Admission or an admission policy instead";
  if (kind == "Endpoints") return "use EndpointSlice in discovery.k8s.io/v1 instead";
  if (kind == "ThirdPartyResource") return "use CustomResourceDefinition in apiextensions.k8s.io/v1 instead";
  if (kind == "PetSet") return "use StatefulSet in apps/v1 instead";
  if (kind == "ScheduledJob") return "use CronJob in batch/v1 instead";
  return "plan to do without it, since the target has no later version of this kind";
}

export function check(resource: Resource, report: Report): void {
  const lifecycle = lifecycleOf(resource.apiVersion, resource.kind);
  const minor = report.kubernetesMinor;
  if (lifecycle === null || !(lifecycle.isRemovedIn(minor) || lifecycle.isDeprecatedIn(minor))) return;

  const best = bestApiVersion(resource.kind, minor, resource.group == "extensions" ? null : resource.group);
  const successor = best == resource.apiVersion ? "" : best;
  let history = `was removed in Kubernetes 1.${lifecycle.removed}`;
  if (!lifecycle.isRemovedIn(minor)) {
    history = `is deprecated since Kubernetes 1.${lifecycle.deprecated}`;
    if (lifecycle.removed > 0) history += ` and goes in 1.${lifecycle.removed}`;
  }
  const node = resource.root.get("apiVersion");
  const replacement = successor != "" ? `; ${successor} replaces it` : "";
  const finding = report.add(node, `${resource.apiVersion} ${resource.kind} ${history}${replacement}`);
  if (!lifecycle.isRemovedIn(minor)) finding.atMost(Severity.Warning);

  if (successor == "") finding.help(wayOut(resource.kind));
  else if (!lifecycle.readsTheSame)
    finding.help(`use apiVersion ${successor}, and adapt the fields and defaults that changed`);
  else finding.help(`use apiVersion ${successor}`);
  // The item of a typed list has no apiVersion of its own.
  if (successor != "" && lifecycle.readsTheSame && node.exists()) finding.unsafeFix(Patch.setString(node, successor));
}
