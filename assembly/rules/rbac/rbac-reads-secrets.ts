/**
 * Finds roles that can read every Secret.
 *
 * Secrets hold other workloads' passwords and tokens. `list` and `watch` return their contents just
 * as `get` does.
 *
 * @severity info
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias kube-linter:access-to-secrets
 * @alias trivy:KSV-0041 trivy:KSV-0113 checkov:CKV2_K8S_5 kubescape:C-0015 kubescape:C-0186
 * @yields-to rbac-wildcard rbac-escalation rbac-pod-exec
 * @mend Name the Secrets in `resourceNames`, or mount them into the pod, which needs no right at all.
 * @exempt For controllers that read the Secrets which users' objects refer to, such as an ingress controller.
 */
import { aboutEntry, entriesOf, namesObjects, resourcesCovered, verbsGranted } from "../../rule-helpers/rbac-roles";
import { inWords, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  const entries = entriesOf(role);
  for (let i = 0; i < entries.length; i++) {
    if (namesObjects(entries[i]) || resourcesCovered(entries[i], "", "secrets").length == 0) continue;
    const verbs = verbsGranted(entries[i], "get list watch");
    if (verbs.length == 0) continue;
    const finding = report
      .add(entries[i].get("resources"), `the role grants ${inWords(verbs, "and")} on secrets without resourceNames`)
      .help("list in resourceNames the Secrets that it needs");
    aboutEntry(finding, entries[i], verbs, ["secrets"]);
  }
}
