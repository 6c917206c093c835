/** Keeps one version of each object, as a cluster does. */

import { isDeepStrictEqual } from "node:util";
import { labelOf } from "../model/identity.ts";
import { groupOf } from "../util/api-version.ts";
import { UserError } from "../util/errors.ts";
import { type InputObject, placeOf } from "./objects.ts";

const MOST_CONFLICTS_LISTED = 10;

/** An object may leave it to the server to make up a name. */
export function hasName({ json }: InputObject): boolean {
  return (JSON.parse(json).metadata?.name ?? "") !== "";
}

function areEqual(a: string, b: string): boolean {
  // The digits of long integers are compared apart, since JSON.parse rounds them.
  const meaning = (json: string): unknown => [JSON.parse(json), json.match(/\d{16,}/g)?.sort()];
  return a === b || isDeepStrictEqual(meaning(a), meaning(b));
}

/** Drops exact repeats. Throws if an object has versions that differ, since nothing says which is meant. */
export function distinctObjects(objects: InputObject[]): InputObject[] {
  const seen = new Map<string, InputObject>();
  const conflicts: string[] = [];
  const distinct = objects.filter((object) => {
    const identity = JSON.stringify([groupOf(object.apiVersion), object.kind, object.namespace, object.name]);
    const first = seen.get(identity);
    if (!first || !hasName(first)) seen.set(identity, object);
    if (!first || !hasName(first) || !hasName(object)) return true;
    if (!areEqual(first.json, object.json))
      conflicts.push(`  ${labelOf(object)}: ${placeOf(first)} and ${placeOf(object)}`);
    return false;
  });
  if (conflicts.length === 0) return distinct;
  const unlisted = conflicts.length - MOST_CONFLICTS_LISTED;
  throw new UserError(
    [
      "the input has different versions of the same object; name only the files, overlay or values of one deployment",
      ...conflicts.slice(0, MOST_CONFLICTS_LISTED),
      ...(unlisted > 0 ? [`  and ${unlisted} more`] : []),
    ].join("\n"),
  );
}
