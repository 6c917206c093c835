/**
 * Finds pods whose service account token is enough to take over the cluster.
 *
 * Whoever breaks into such a pod can become an administrator. That is so if a ClusterRoleBinding, or a RoleBinding
 * in `kube-system`, lets the account read every Secret, start or enter pods, make tokens, or bind, escalate or
 * impersonate. Of Kubernetes' own roles, `cluster-admin`, `admin` and `edit` do.
 *
 * @severity off
 * @reads ServiceAccount rbac.authorization.k8s.io/RoleBinding rbac.authorization.k8s.io/ClusterRoleBinding
 * rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias kubescape:C-0267 kubescape:C-0272
 * @mend Grant those rights with RoleBindings in the namespaces that need them, or limit them with `resourceNames`.
 * If the pod does not call the API, set `automountServiceAccountToken: false`.
 * @exempt For GitOps controllers and operators that serve the whole cluster. Keep them away from untrusted input
 * and workloads.
 */
import { accountOf, referenceLabel, subjectsOf } from "../../rule-helpers/rbac-bindings";
import {
  entriesOf,
  entryGrantsEverything,
  namesObjects,
  resourcesCovered,
  verbsGranted,
  workloadsCovered,
} from "../../rule-helpers/rbac-roles";
import { accountNameOf, mountsToken } from "../../rule-helpers/service-accounts";
import { ANY_NAMESPACE, isOneOf, Node, Pod, quote, Report, Resource } from "../../sdk";

const RBAC = "rbac.authorization.k8s.io";
const SYSTEM = "kube-system";

export function check(pod: Pod, report: Report): void {
  if (!mountsToken(pod, report.others)) return;
  const namespace = pod.resource.namespace;
  const name = accountNameOf(pod);
  const holders = [
    `${namespace}:${name}`,
    `Group system:serviceaccounts:${namespace}`,
    "Group system:serviceaccounts",
    "Group system:authenticated",
  ];
  for (let i = 0; i < holders.length; i++) {
    const bindings = report.others
      .withKey(`${RBAC}/ClusterRoleBinding`, ANY_NAMESPACE, holdersOf, holders[i])
      .few()
      .concat(report.others.withKey(`${RBAC}/RoleBinding`, SYSTEM, holdersOf, holders[i]).few());
    for (let j = 0; j < bindings.length; j++) {
      const power = powerGivenBy(bindings[j], report);
      if (power == "") continue;
      const role = referenceLabel(bindings[j].root.get("roleRef"));
      const reach = bindings[j].kind == "RoleBinding" ? SYSTEM : "every namespace";
      report
        .add(pod.serviceAccount, `${pod.label} runs as ${quote(name)}, which ${role} lets ${power} in ${reach}`)
        .help("grant that only in the namespaces that need it")
        .grants("serviceAccount", [name]);
      return;
    }
  }
}

function holdersOf(binding: Resource): string[] {
  const isLocal = binding.kind == "RoleBinding";
  if (isLocal && binding.namespace != SYSTEM) return [];
  const subjects = subjectsOf(binding);
  const holders: string[] = [];
  for (let i = 0; i < subjects.length; i++) {
    const account = accountOf(subjects[i]);
    // In a RoleBinding, an account without a namespace is in the binding's.
    if (account != "") holders.push(isLocal && account.startsWith(":") ? SYSTEM + account : account);
    else if (subjects[i].get("kind").is("Group")) holders.push(`Group ${subjects[i].get("name").text}`);
  }
  return holders;
}

/** Many pods may share one large role, so it is read once. */
function powerGivenBy(binding: Resource, report: Report): string {
  const kind = binding.root.get("roleRef", "kind").text;
  const name = binding.root.get("roleRef", "name").text;
  if (name == "" || !isOneOf(kind, binding.kind == "RoleBinding" ? "Role ClusterRole" : "ClusterRole")) return "";
  if (kind == "ClusterRole" && name == "cluster-admin") return "do anything";
  if (kind == "ClusterRole" && isOneOf(name, "admin edit")) return "read Secrets";

  const key = `cluster-takeover-account ${report.others.set} ${kind} ${name}`;
  const known = report.memo.recall<string>(key);
  if (known !== null) return known;
  const roles = report.others.named(`${RBAC}/${kind}`, kind == "Role" ? SYSTEM : ANY_NAMESPACE, name).few();
  const powers = roles.map<string>((role) => powerOf(role));
  return report.memo.remember<string>(key, powers.length == 0 || powers.includes("") ? "" : powers[0]);
}

function powerOf(role: Resource): string {
  const entries = entriesOf(role).filter((entry) => !namesObjects(entry));
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (entryGrantsEverything(entry)) return "do anything";
    if (grants(entry, "get list watch", "", "secrets")) return "read Secrets";
    if (verbsGranted(entry, "create update patch").length > 0 && workloadsCovered(entry).length > 0)
      return "create or change workloads";
    if (grants(entry, "get create", "", "pods/exec pods/attach")) return "run commands in pods";
    if (grants(entry, "create", "", "serviceaccounts/token")) return "make tokens";
    if (grants(entry, "bind escalate", RBAC, "roles clusterroles")) return "take any role";
    if (grants(entry, "impersonate", "", "users serviceaccounts")) return "act as others";
  }
  return "";
}

function grants(entry: Node, verbs: string, group: string, resources: string): bool {
  return verbsGranted(entry, verbs).length > 0 && resourcesCovered(entry, group, resources).length > 0;
}
