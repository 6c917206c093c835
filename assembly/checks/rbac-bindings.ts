/** Reads a RoleBinding or ClusterRoleBinding. */
import { Node, quote, Resource, spell } from "../sdk";

export function subjectsOf(binding: Resource): Node[] {
  return binding.root.get("subjects").items();
}

/** Whether a subject or a `roleRef` has this kind and name. */
export function refersTo(reference: Node, kind: string, name: string): bool {
  return reference.get("kind").is(kind) && reference.get("name").is(name);
}

/** How a message names a subject or a `roleRef`: `ServiceAccount "ci"`. */
export function referenceLabel(reference: Node): string {
  const kind = reference.get("kind").text;
  const name = quote(reference.get("name").scalar);
  return kind == "" ? name : `${spell(kind)} ${name}`;
}
