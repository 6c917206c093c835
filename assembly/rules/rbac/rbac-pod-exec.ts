/**
 * Finds roles that can run commands in pods, or attach to them.
 *
 * A shell in a pod has that pod's Secrets, service account and place in the network. `get` counts
 * as well as `create`, since a WebSocket session begins with a GET.
 *
 * @severity warning
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias polaris:clusterrolePodExecAttach polaris:rolePodExecAttach polaris:clusterrolebindingPodExecAttach
 * @alias polaris:rolebindingClusterRolePodExecAttach polaris:rolebindingRolePodExecAttach
 * @yields-to rbac-wildcard rbac-escalation
 * @mend Remove `pods/exec` and `pods/attach`. Reading logs needs only `pods/log`.
 * @exempt For an on-call role, and for CI runners and backup tools that work by running commands in pods.
 */
import { aboutEntry, entriesOf, resourcesCovered, verbsGranted } from "../../rule-helpers/rbac-roles";
import { inWords, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  const entries = entriesOf(role);
  for (let i = 0; i < entries.length; i++) {
    const resources = resourcesCovered(entries[i], "", "pods/exec pods/attach");
    const verbs = verbsGranted(entries[i], "get create");
    if (resources.length == 0 || verbs.length == 0) continue;
    const finding = report
      .add(entries[i].get("resources"), `the role grants ${inWords(verbs, "and")} on ${inWords(resources, "and")}`)
      .help("remove it, or move it to a role that few hold");
    aboutEntry(finding, entries[i], verbs, resources);
  }
}
