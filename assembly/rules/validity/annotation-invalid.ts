/**
 * Finds annotations with a key that is not well formed, or that are too large together.
 *
 * A key is written as a label's is, though its domain may have capitals. The keys and values of one
 * object or template may take 256 KiB in all.
 *
 * @severity error
 * @kinds any
 * @scope unvalidated
 * @mend Correct the key. Move a large value to a ConfigMap.
 * @exempt When a later step removes the annotation.
 */

import { metadataOf } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { Node, Report, Resource } from "../../sdk";

const MOST_BYTES = 262144;

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const annotations = metadataOf(resource, object).at("annotations");
  annotations.keys.mustBe(Syntax.AnyCaseKey);
  annotations.filter(isTooLarge).reject("take more than 256 KiB", "move the large values to a ConfigMap");
}

function isTooLarge(annotations: Node): bool {
  let bytes = 0;
  for (let entry = annotations.firstChild; entry !== null; entry = entry!.next) {
    if (entry.isString()) bytes += entry.keySize + entry.dataSize;
  }
  return annotations.isMap() && bytes > MOST_BYTES;
}
