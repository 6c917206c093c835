/** Says what an unknown field was probably meant to be. */
import { Node } from "../document/node";
import { keyOf } from "../document/repeated";
import { MOST_HINTS, misplacedMessage, placeOf, reportMisspeltField, whereIs } from "../schema/wording";
import { editDistance, nearest } from "../text/nearest";
import { lowerCase, quote } from "../text/strings";
import { Schema } from "./schema";
import { Value } from "./value";
import { Verdict } from "./verdict";

/** How far above and below a field its right level is looked for. */
const LEVELS_SEARCHED = 3;

/** A map of the object, which need not be written yet. */
class Level {
  constructor(
    readonly node: Node,
    readonly schema: Schema,
  ) {}

  lacks(key: string): bool {
    return this.schema.property(key).exists() && !this.node.has(key);
  }
}

export function reportUnknownField(map: Value, entry: Node, verdict: Verdict): void {
  const key = entry.key;
  const mayHint = verdict.faults.length < MOST_HINTS;
  const near = mayHint ? nearest(key, unusedFields(map)) : "";
  const isSlip = near != "" && editDistance(lowerCase(key), lowerCase(near)) <= 1;
  const home: Level | null = mayHint && !isSlip ? rightLevel(map, entry) : null;
  if (home === null) {
    if (near != "") verdict.noteMeant(map.schema.property(near));
    verdict
      .add(map, entry, `unknown field ${quote(key)} ${whereIs(entry)}`)
      .wordedBy((report, fault) => reportMisspeltField(report, fault.node, fault.details[0]), [near]);
    return;
  }
  const destination = home.node.get(key);
  verdict.noteMeant(home.schema.property(key));
  const help = `move it to ${placeOf(destination)}`;
  const fault = verdict.add(map, keyOf(entry), misplacedMessage(entry, destination), help);
  fault.explained = home.node.exists() ? destination : home.node;
}

function unusedFields(map: Value): string[] {
  const names: string[] = [];
  for (let property = map.schema.properties.firstChild; property !== null; property = property!.next) {
    if (!map.data.has(property.key)) names.push(property.key);
  }
  return names;
}

/** The nearest level that takes the field, and does not have it yet. */
function rightLevel(map: Value, entry: Node): Level | null {
  const key = entry.key;
  let above = map.parent;
  let below = [new Level(map.place, map.schema)];
  for (let distance = 0; distance < LEVELS_SEARCHED; distance++) {
    if (above !== null && above.data.isList()) above = above.parent;
    if (above !== null) {
      const level = new Level(above.place, above.schema);
      if (level.lacks(key)) return level;
      above = above.parent;
    }
    below = levelsBelow(below);
    for (let i = 0; i < below.length; i++) {
      if (below[i].lacks(key)) return below[i];
    }
  }
  return null;
}

/** Fields that are not written lead everywhere, so only the first of them is followed. */
function levelsBelow(levels: Level[]): Level[] {
  const below: Level[] = [];
  for (let i = 0; i < levels.length; i++) {
    const node = levels[i].node;
    const properties: Node[] = node.isMap() ? levels[i].schema.properties.entries() : [];
    for (let j = 0; j < properties.length; j++) {
      const schema = Schema.of(properties[j]);
      const field = node.get(properties[j].key);
      if (schema.properties.exists() && field.key != "status") below.push(new Level(field, schema));
      else if (schema.items.exists() && field.size > 0) below.push(new Level(field.at(0), schema.items));
    }
  }
  return below;
}
