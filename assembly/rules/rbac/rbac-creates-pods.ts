/**
 * Finds roles that can create pods, directly or through a workload.
 *
 * A new pod can mount any Secret of its namespace and run as any of its service accounts, so the
 * role is worth as much as the strongest of them.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias kube-linter:access-to-create-pods
 * @yields-to rbac-wildcard rbac-escalation rbac-pod-exec rbac-reads-secrets
 * @mend Remove `create`, or grant it with a RoleBinding in a namespace that holds nothing stronger.
 * @exempt For operators and deployment pipelines, whose job is to create workloads.
 */
import { aboutEntry, entriesOf, resourcesCovered, verbsGranted } from "../../rule-helpers/rbac-roles";
import { inWords, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  const entries = entriesOf(role);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (verbsGranted(entry, "create").length == 0) continue;
    const resources = resourcesCovered(entry, "", "pods replicationcontrollers")
      .concat(resourcesCovered(entry, "apps", "deployments replicasets statefulsets daemonsets"))
      .concat(resourcesCovered(entry, "batch", "jobs cronjobs"));
    if (resources.length == 0) continue;
    const finding = report
      .add(entry.get("resources"), `the role grants create on ${inWords(resources, "and")}`)
      .help("remove create, unless the holder has to start workloads");
    aboutEntry(finding, entry, ["create"], resources);
  }
}
