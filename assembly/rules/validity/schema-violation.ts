/**
 * Finds fields and values that do not fit the schema of their kind.
 *
 * These are unknown and misplaced fields, values of the wrong type, words outside an enum, missing
 * required fields, unknown kinds and repeated keys. The API server refuses most of them. A client that
 * is not strict drops an unknown field without a word, and kubectl keeps only the last of repeated
 * keys, so a setting that a reviewer sees may never reach the cluster. The schemas are those of the
 * setting `kubernetesVersion`, or else of the newest known version. A custom resource is held to its
 * CRD, with its patterns and CEL rules, if that is in the input or given by `--crd`, and else to a
 * JSON Schema from `--schema-location`, from its file or from the public catalogue. A repeated key
 * in a chart's output is a warning, since Helm installs such an object.
 *
 * @severity error
 * @kinds any
 * @scope files
 * @scope unvalidated
 * @alias kube-linter:schema-validation
 * @yields-to quantity-invalid data-invalid number-out-of-range port-invalid probe-invalid volume-invalid
 * @yields-to scheduling-invalid label-invalid hpa-invalid strategy-invalid service-type-conflict rbac-invalid pdb-invalid
 * @yields-to pod-spec-invalid storage-invalid job-invalid quota-invalid webhook-invalid flow-control-invalid
 * @yields-to admission-policy-invalid device-claim-invalid network-invalid crd-invalid
 * @fix safe It only adds or removes quotes, where the server would refuse the value as it is.
 * @mend Rename, move or rewrite the field as the finding says. Set `kubernetesVersion` to the cluster's version.
 * @exempt For files that a later step completes, and for generated files that you cannot change.
 */
import { checkAgainstDefinition } from "../../crd/check";
import { checkAgainstJsonSchema } from "../../crd/json-schema";
import { escapesUpdate } from "../../rule-helpers/validity/applying";
import { checkBuiltInSchema, hasBuiltInSchema } from "../../schema/built-in";
import { quote, Report, Resource, repeatedKeys, Severity } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  checkRepeatedKeys(resource, report);
  const previous = resource.previous !== null && !escapesUpdate(resource) ? resource.previous : null;
  if (checkAgainstDefinition(resource, previous, report) || checkAgainstJsonSchema(resource, previous, report)) return;
  checkBuiltInSchema(resource, report);
  resource.hadNoSchema = !hasBuiltInSchema(resource);
}

function checkRepeatedKeys(resource: Resource, report: Report): void {
  const delivery = resource.delivery;
  const keys = repeatedKeys(resource.root);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const startsObject = key.parent === resource.root && (key.is("apiVersion") || key.is("kind"));
    const finding = report
      .add(key, `the key ${quote(key.text)} is repeated, and only its last value counts`)
      .help(startsObject ? 'put "---" between the objects, or keep one of the keys' : "keep one of the keys");
    // Helm keeps the last value and installs the object. A missing "---" still loses a whole object.
    if (delivery !== null && delivery.isFromChart && !startsObject) finding.atMost(Severity.Warning);
  }
}
