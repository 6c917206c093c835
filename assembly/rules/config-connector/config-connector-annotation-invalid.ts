/**
 * Finds a `cnrm.cloud.google.com/state-into-spec` annotation that is neither `absent` nor `merge`.
 *
 * The annotation is in lower case, although the field `stateIntoSpec` takes the same words with a capital.
 * No schema checks it, and Config Connector refuses the resource. Kinds with a direct controller pass over
 * the annotation, and some others refuse `merge`; the rule does not tell these apart.
 *
 * It checks every group that ends in `.cnrm.cloud.google.com`. The module's metadata cannot list them all,
 * so at admission add the kinds that you use with `scaffold --kind`.
 *
 * @severity error
 * @kinds *.cnrm.cloud.google.com
 * @fix safe
 * @checked-against Config Connector at commit cdb85ec (after v1.155.0)
 * @mend Write `absent`, which is the default, or `merge`.
 * @exempt For a template whose value is filled in before it is applied.
 */
import { checkStateIntoSpec } from "../../rule-helpers/state-into-spec";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const annotation = resource.annotations.get("cnrm.cloud.google.com/state-into-spec");
  checkStateIntoSpec(annotation, "the annotation state-into-spec", "absent", "merge", report);
}
