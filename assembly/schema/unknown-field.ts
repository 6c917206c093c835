/** This file works out what an unknown field was meant to be: another field of its map, or the same field elsewhere. */
import { Node } from "../document/node";
import { keyOf } from "../document/repeated";
import { Report } from "../engine/report";
import { Finding } from "../findings/finding";
import { editDistance } from "../text/nearest";
import { lowerCase, quote, spell } from "../text/strings";
import { hasForm } from "./scalars";
import { Form } from "./table";
import { explainAsMisindented, placeOf, whereIs } from "./wording";

/** The search needs only this of a schema, whether that is built in or comes from a CRD. */
export abstract class SchemaView {
  abstract form(): Form;
  /** The schema must be that of a struct. */
  abstract fieldNames(): string[];
  /** This gives the schema of a struct's field, or with any key that of a list's items or a map's values. */
  abstract child(key: string): SchemaView | null;
  abstract requires(name: string): bool;
}

/** Distances count levels, first up and then down. */
const NEXT_DOOR = 1;
const FARTHEST = 4;
const LONGEST_NAME = 64;
const SHORTEST_PART = 4;
/** Past this many in one object, unknown fields get no hints, which are costly. */
const MOST_HINTS = 50;

/** This is a struct of the object, which need not be written yet. */
class Level {
  constructor(
    readonly node: Node,
    readonly schema: SchemaView,
    public distance: i32 = 0,
  ) {}
}

export class UnknownFields {
  private hints: i32 = 0;

  constructor(
    private readonly report: Report,
    private readonly root: Node,
    private readonly rootSchema: SchemaView,
  ) {}

  add(entry: Node): Finding {
    if (this.hints++ >= MOST_HINTS) return this.addMisspelt(entry, "");
    return explainAsMisindented(this.addWithHint(entry), entry);
  }

  private addWithHint(entry: Node): Finding {
    const levels = this.levelsAbove(entry);
    if (levels.length == 0 || levels[0].node !== entry.parent) return this.addMisspelt(entry, "");
    const schema = levels[0].schema;
    const names = schema.fieldNames();
    const key = lowerCase(entry.key.substring(0, LONGEST_NAME));
    const slip = closest(key, entry.parent!, names, key.length > SHORTEST_PART ? 1 : 0);
    if (slip != "") return this.addMisspelt(entry, slip);

    const home = homeOf(entry, levels);
    if (home !== null && home.distance <= NEXT_DOOR) return this.addMisplaced(entry, home.node);
    let meant = closest(key, entry.parent!, names, max(key.length / 3, key.length >= SHORTEST_PART ? 2 : 1));
    if (meant == "") meant = overlapping(key, entry, schema, names);
    // A required field that is missing is a likelier aim than any far place.
    const isMisspelt = home === null || (meant != "" && schema.requires(meant));
    return isMisspelt ? this.addMisspelt(entry, meant) : this.addMisplaced(entry, home!.node);
  }

  /** `meant` is "" if no field is near. */
  private addMisspelt(entry: Node, meant: string): Finding {
    const hint = meant != "" ? `; did you mean ${quote(meant)}?` : "";
    const finding = this.report.add(keyOf(entry), `unknown field ${quote(entry.key)} ${whereIs(entry)}${hint}`);
    if (meant == "") return finding.help("remove it, or check its spelling and indentation");
    return finding.help(`rename it to ${spell(meant)}`).explaining(entry.parent!.get(meant));
  }

  private addMisplaced(entry: Node, home: Node): Finding {
    const destination = home.get(entry.key);
    return this.report
      .add(keyOf(entry), `unknown field ${quote(entry.key)} ${whereIs(entry)}; it belongs ${whereIs(destination)}`)
      .help(destination.exists() ? `merge it into ${placeOf(destination)}` : `move it to ${placeOf(destination)}`)
      .explaining(home.exists() ? destination : home);
  }

  /** This gives the structs around the entry, nearest first. */
  private levelsAbove(entry: Node): Level[] {
    const path: Node[] = [];
    for (let node = entry; node !== this.root; node = node.parent!) path.push(node);
    const levels: Level[] = [];
    for (let schema: SchemaView | null = this.rootSchema; schema !== null && path.length > 0; ) {
      const node = path.pop();
      if (schema.form() == Form.Struct) levels.unshift(new Level(node.parent!, schema));
      schema = schema.child(node.key);
    }
    for (let i = 0; i < levels.length; i++) levels[i].distance = i;
    return levels.slice(0, FARTHEST + 1);
  }
}

/** This finds the nearest struct that takes this field with this value. One that is written and lacks the field wins a tie. */
function homeOf(entry: Node, levels: Level[]): Level | null {
  const key = entry.key;
  let best: Level | null = null;
  let bestCost = i32.MAX_VALUE;
  for (let i = 0; i < levels.length; i++) {
    const level = levels[i];
    const cost = 2 * level.distance + (level.node.exists() ? 0 : 1) + (level.node.has(key) ? 3 : 0);
    const field: SchemaView | null = cost < bestCost ? level.schema.child(key) : null;
    if (field !== null && (!entry.exists() || hasForm(entry, field.form()))) {
      best = level;
      bestCost = cost;
    }
    // Fields that are not written lead everywhere, so only the first of them is followed.
    if (level.distance < FARTHEST && level.node.exists()) addLevelsBelow(level, entry, levels);
  }
  return best;
}

function addLevelsBelow(level: Level, entry: Node, levels: Level[]): void {
  const names = level.schema.fieldNames();
  for (let i = 0; i < names.length; i++) {
    let schema = level.schema.child(names[i]);
    const isList = schema !== null && schema.form() == Form.List;
    if (isList) schema = schema!.child("");
    if (schema === null || schema.form() != Form.Struct || names[i] == "status") continue;
    const value = level.node.get(names[i]);
    if (entry.isWithin(value) || (isList && value.size == 0)) continue;
    // Beside the entry's own map lie its alternatives, such as other volume types, which share names by chance.
    if (!value.exists() && level.node === entry.parent!.parent && names[i] != "metadata") continue;
    levels.push(new Level(isList ? itemWithout(value, entry.key) : value, schema, level.distance + 1));
  }
}

/** This gives the first item that lacks the field, or else the first of all. */
function itemWithout(list: Node, key: string): Node {
  for (let item = list.isList() ? list.firstChild : null; item !== null; item = item!.next) {
    if (!item.has(key)) return item;
  }
  return list.at(0);
}

/** This gives the nearest name within `mostEdits` that `map` does not have yet, or "". */
function closest(key: string, map: Node, names: string[], mostEdits: i32): string {
  let best = "";
  for (let i = 0, fewest = mostEdits + 1; i < names.length; i++) {
    if (abs(names[i].length - key.length) >= fewest || map.has(names[i])) continue;
    const edits = editDistance(key, lowerCase(names[i]));
    if (edits >= fewest) continue;
    best = names[i];
    fewest = edits;
  }
  return best;
}

/** This gives a name that starts or ends with the key, or the other way round: `containerPort` for `port`. */
function overlapping(key: string, entry: Node, schema: SchemaView, names: string[]): string {
  let best = "";
  for (let i = 0; i < names.length; i++) {
    const name = lowerCase(names[i]);
    if (min(key.length, name.length) < SHORTEST_PART || entry.parent!.has(names[i])) continue;
    const overlaps = name.startsWith(key) || name.endsWith(key) || key.startsWith(name) || key.endsWith(name);
    const field: SchemaView | null = overlaps ? schema.child(names[i]) : null;
    if (field === null || !hasForm(entry, field.form())) continue;
    if (schema.requires(names[i])) return names[i];
    if (best == "") best = names[i];
  }
  return best;
}
