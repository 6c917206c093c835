/**
 * Finds keys that a map has more than once.
 *
 * kubectl keeps the last value and drops the others without a word, so a setting that a reviewer
 * sees may never reach the cluster. Between two objects, it means that a `---` is missing and the
 * first object is lost. A key that overrides one merged in with `<<` is no duplicate.
 *
 * @severity error
 * @kinds any
 * @scope files
 * @alias kube-linter:schema-validation
 * @mend Keep one of the keys, with the values of both if they are maps or lists.
 * @exempt For generated files that you cannot change.
 */
import { quote, Report, Resource, repeatedKeys } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const keys = repeatedKeys(resource.root);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const startsObject = key.parent === resource.root && (key.is("apiVersion") || key.is("kind"));
    report
      .add(key, `the key ${quote(key.text)} is repeated, and only its last value counts`)
      .help(startsObject ? 'put "---" between the objects, or keep one of the keys' : "keep one of the keys");
  }
}
