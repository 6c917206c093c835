/** This file reads a RoleBinding or ClusterRoleBinding. */
import { Finding, literal, Node, quote, Report, Resource, spell } from "../sdk";

export function subjectsOf(binding: Resource): Node[] {
  return binding.root.get("subjects").items();
}

/** This says whether a subject or a `roleRef` has this kind and name. */
export function refersTo(reference: Node, kind: string, name: string): bool {
  return reference.get("kind").is(kind) && reference.get("name").is(name);
}

/** This says how a message names a subject or a `roleRef`: `ServiceAccount "ci"`. */
export function referenceLabel(reference: Node): string {
  const kind = reference.get("kind").text;
  const name = quote(reference.get("name").scalar);
  return kind == "" ? name : `${spell(kind)} ${name}`;
}

/** This says whether the role is one that Kubernetes or kubeadm means anyone to have. */
export function bindsPublicRole(binding: Resource): bool {
  const role = binding.root.get("roleRef");
  return (
    refersTo(role, "ClusterRole", "system:public-info-viewer") ||
    refersTo(role, "ClusterRole", "system:service-account-issuer-discovery") ||
    (binding.namespace == "kube-public" && refersTo(role, "Role", "kubeadm:bootstrap-signer-clusterinfo"))
  );
}

/** This reports each subject that `matches`. The message ends with `holder`, which says who gets the role. */
export function reportSubjects(
  binding: Resource,
  report: Report,
  matches: (subject: Node) => bool,
  holder: string,
  help: string,
): void {
  const subjects = subjectsOf(binding);
  for (let i = 0; i < subjects.length; i++) {
    if (!matches(subjects[i])) continue;
    const message = `the binding gives ${referenceLabel(binding.root.get("roleRef"))} to ${holder}`;
    grantsRole(report.add(subjects[i], message).help(help), binding, subjects[i]);
  }
}

const ACCOUNTS = "system:serviceaccounts";

const ACCOUNT_USER = "system:serviceaccount:";

/** This gives `namespace:name` if the subject is one service account, even when it is written as a user, and else "". */
export function accountOf(subject: Node): string {
  const name = subject.get("name").text;
  if (subject.get("kind").is("ServiceAccount")) return `${subject.get("namespace").text}:${name}`;
  return subject.get("kind").is("User") && name.startsWith(ACCOUNT_USER) ? name.substring(ACCOUNT_USER.length) : "";
}

/** This says that the finding grants the binding's role to the subject. */
export function grantsRole(finding: Finding, binding: Resource, subject: Node): void {
  const role = binding.root.get("roleRef");
  finding
    .grants("role", [`${role.get("kind").text} ${literal(role.get("name").text)}`])
    .grants("subject", [membersOf(subject)]);
}

/** A group of service accounts is written as a pattern, so that one of its members is a narrower subject. */
function membersOf(subject: Node): string {
  const kind = subject.get("kind").text;
  const name = literal(subject.get("name").text);
  if (kind == "ServiceAccount") return `${kind} ${subject.get("namespace").text}/${name}`;
  if (kind != "Group" || !`${name}:`.startsWith(`${ACCOUNTS}:`)) return `${kind} ${name}`;
  return name == ACCOUNTS ? "ServiceAccount *" : `ServiceAccount ${name.substring(ACCOUNTS.length + 1)}/*`;
}
