/** Puts what a module could not check into the results. */

import type { Gap } from "../../runtime/checker.ts";
import type { Place, Results } from "../results.ts";

const SCHEMA_RULE = "schema-violation";

export function recordGap(results: Results, { cause, object, text, objects }: Gap, place: Place): void {
  if (cause === "no-schema")
    results.kindsWithoutSchema.push({ apiVersion: object.apiVersion, kind: object.kind, objects });
  else if (cause === "unusable-definition") results.errors.push({ ...place, message: text });
  else results.skipped.push({ file: place.file, line: place.line, reason: text, rule: SCHEMA_RULE, objects });
}

function union<T>(first: T[], second: T[]): T[] {
  return [...new Map([...first, ...second].map((item) => [JSON.stringify(item), item])).values()];
}

/** Of several modules, the one that checks schemas need not be the first. */
export function addGapsOf(later: Results, total: Results): void {
  total.errors = union(total.errors, later.errors);
  total.skipped = union(total.skipped, later.skipped);
  total.kindsWithoutSchema = union(total.kindsWithoutSchema, later.kindsWithoutSchema);
}
