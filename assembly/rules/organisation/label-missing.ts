/**
 * Finds objects that lack a label you require, or give it a value that you do not allow.
 *
 * Cost reports, alert routing and clean-up jobs select by label, and pass over what has none. The
 * object's own labels are checked, not those of its pod template.
 *
 * @severity error once configured
 * @kinds any
 * @alias kube-linter:required-label-owner kubewarden:labels kubewarden:safe-labels
 * @param {string[]} keys The labels that must be present.
 * @param {map<string[]>} values For a label, globs of which one must match its whole value if it is present.
 * @param {string[]} kinds Globs for the `Kind` or `group/Kind` to check. Every kind, if there are none.
 * @needs keys values
 * @narrowed-by kinds
 * @mend Add the label to `metadata.labels`. Kustomize's `labels` adds it to every object at once.
 * @exempt For objects that a controller or someone else's chart creates. Setting `kinds` leaves out most of them.
 */
import { checkRequiredMetadata } from "../../rule-helpers/required-metadata";
import { Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const suppliedKey = resource.is("", "Namespace") ? "kubernetes.io/metadata.name" : "";
  checkRequiredMetadata(resource, labelsOnceStored(resource), "label", report, suppliedKey);
}

/** The API server gives a Job or ReplicationController without labels those of its template. */
function labelsOnceStored(resource: Resource): Node {
  const inherits = resource.is("batch", "Job") || resource.is("", "ReplicationController");
  if (!inherits || !resource.labels.isEmpty()) return resource.labels;
  const inherited = resource.spec.get("template", "metadata", "labels");
  return inherited.isEmpty() ? resource.labels : inherited;
}
