/** This file holds labels or annotations to the parameters `kinds`, `keys` and `values`. */

import { matchesAnyGlob, matchesKind, Node, quote, Report, Resource } from "../sdk";
import { quotedChoices } from "../text/strings";

/** `suppliedKey` is one that the API server adds to this object. */
export function checkRequiredMetadata(
  resource: Resource,
  map: Node,
  noun: string,
  report: Report,
  suppliedKey: string = "",
): void {
  const kinds = report.parameter("kinds").strings();
  if (kinds.length > 0 && !matchesKind(kinds, resource)) return;

  const keys = report.parameter("keys").strings();
  for (let i = 0; i < keys.length; i++) {
    if (keys[i] == suppliedKey || map.has(keys[i])) continue;
    report.add(map.get(keys[i]), `the ${noun} ${quote(keys[i])} is missing`).help(`add it to metadata.${noun}s`);
  }

  const constraints = report.parameter("values").entries();
  for (let i = 0; i < constraints.length; i++) {
    const value = map.get(constraints[i].key);
    const patterns = constraints[i].strings();
    if (!value.isString() || patterns.length == 0 || matchesAnyGlob(patterns, value.text)) continue;
    report
      .add(value, `the ${noun} ${quote(value.key)} is ${value.shown}, which is not an allowed value`)
      .help(`use a value that matches ${quotedChoices(patterns)}`);
  }
}
