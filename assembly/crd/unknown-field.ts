/** Says what an unknown field was probably meant to be. */
import { Node } from "../document/node";
import { keyOf } from "../document/repeated";
import { nearest } from "../text/nearest";
import { lowerCase, quote, spell } from "../text/strings";
import { Schema } from "./schema";
import { Value } from "./value";
import { Verdict } from "./verdict";

/** How far above and below a field its right level is looked for. */
const LEVELS_SEARCHED = 3;
/** Past this many faults in one object, the search would cost more than it tells. */
const MOST_EXPLAINED = 100;

class Place {
  constructor(
    readonly path: string,
    readonly schema: Schema,
  ) {}
}

export function reportUnknownField(map: Value, entry: Node, verdict: Verdict): void {
  const help = verdict.faults.length < MOST_EXPLAINED ? remedy(map, entry.key, verdict) : "remove it";
  verdict.add(map, keyOf(entry), `${map.label} has the unknown field ${quote(entry.key)}`, help);
}

function remedy(map: Value, key: string, verdict: Verdict): string {
  const unused: string[] = [];
  for (let property = map.schema.properties.firstChild; property !== null; property = property!.next) {
    if (!map.data.has(property.key)) unused.push(property.key);
  }
  const near = nearest(key, unused);
  const isSlip = near != "" && lowerCase(near).startsWith(lowerCase(key)) && near.length <= key.length + 1;
  const place: Place | null = isSlip ? null : rightLevel(map, key);
  if (place !== null) {
    verdict.noteMeant(place.schema.property(key));
    return `move it to ${place.path}`;
  }
  if (near == "") return "remove it, or check against the CRD of the version that has it";
  verdict.noteMeant(map.schema.property(near));
  return `rename it to ${quote(near)}`;
}

/** The nearest level that has a field `key`. */
function rightLevel(map: Value, key: string): Place | null {
  let above = map.parent;
  let below = [new Place(map.parent === null ? "" : map.label, map.schema)];
  for (let distance = 0; distance < LEVELS_SEARCHED; distance++) {
    if (above !== null && above.data.isList()) above = above.parent;
    if (above !== null) {
      if (above.schema.property(key).exists() && !above.data.has(key))
        return new Place(above.parent === null ? "the top level" : above.label, above.schema);
      above = above.parent;
    }
    below = levelBelow(below);
    for (let i = 0; i < below.length; i++) {
      if (below[i].schema.property(key).exists()) return below[i];
    }
  }
  return null;
}

function levelBelow(places: Place[]): Place[] {
  const below: Place[] = [];
  for (let i = 0; i < places.length; i++) {
    const path = places[i].path;
    for (let property = places[i].schema.properties.firstChild; property !== null; property = property!.next) {
      const schema = Schema.of(property);
      const isList = schema.items.exists();
      const inner = isList ? schema.items : schema;
      if (!inner.properties.exists() || (path == "" && property.key == "status")) continue;
      below.push(new Place(`${path}${path == "" ? "" : "."}${spell(property.key)}${isList ? "[]" : ""}`, inner));
    }
  }
  return below;
}
