/**
 * Finds objects that lack an annotation you require, or give it a value that you do not allow.
 *
 * An annotation that names a contact, a runbook or a repository is of use only if every object has
 * it. The object's own annotations are checked, not those of its pod template.
 *
 * @severity error once configured
 * @kinds any
 * @alias kube-linter:required-annotation-email kubewarden:annotations kubewarden:safe-annotations
 * @param {string[]} keys The annotations that must be present.
 * @param {map<string[]>} values For an annotation, globs of which one must match its whole value if it is present.
 * @param {string[]} kinds Globs for the `Kind` or `group/Kind` to check. Every kind, if there are none.
 * @needs keys values
 * @narrowed-by kinds
 * @mend Add the annotation to `metadata.annotations`. Kustomize's `commonAnnotations` adds it to every object at once.
 * @exempt For objects that a controller or someone else's chart creates. Setting `kinds` leaves out most of them.
 */
import { checkRequiredMetadata } from "../../rule-helpers/required-metadata";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  checkRequiredMetadata(resource, resource.annotations, "annotation", report);
}
