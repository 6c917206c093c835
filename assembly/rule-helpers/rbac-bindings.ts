/** This file reads a RoleBinding or ClusterRoleBinding. */
import { Finding, literal, Node, quote, Resource, spell } from "../sdk";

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

const ACCOUNTS = "system:serviceaccounts";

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
