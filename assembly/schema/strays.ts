/** Works out what an unknown field was meant to be: another field of its map, or the same field elsewhere. */
import { Node } from "../document/node";
import { keyOf } from "../document/repeated";
import { Finding } from "../engine/finding";
import { Report } from "../engine/report";
import { editDistance } from "../text/nearest";
import { lowerCase } from "../text/strings";
import { hasForm } from "./scalars";
import { Form, Type, typeAt } from "./table";
import { misplacedMessage, placeOf, reportMisspeltField } from "./wording";

/** In levels, up and then down. */
const NEXT_DOOR = 1;
const FARTHEST = 4;
const LONGEST_NAME = 64;
const SHORTEST_PART = 4;

/** A struct of the object, which need not be written yet. */
class Spot {
  constructor(
    readonly node: Node,
    readonly type: Type,
    readonly distance: i32,
  ) {}
}

export class Strays {
  constructor(
    private readonly report: Report,
    private readonly root: Node,
    private readonly rootType: Type,
  ) {}

  reportUnknown(entry: Node, type: Type): Finding {
    const names = type.namesIn(this.report.kubernetesMinor);
    const key = lowerCase(entry.key.substring(0, LONGEST_NAME));
    const slip = closest(key, entry.parent!, names, key.length > SHORTEST_PART ? 1 : 0);
    if (slip != "") return reportMisspeltField(this.report, entry, slip);

    const home = this.homeOf(entry);
    if (home !== null && home.distance <= NEXT_DOOR) return this.reportMisplaced(entry, home);
    let meant = closest(key, entry.parent!, names, max(key.length / 3, key.length >= SHORTEST_PART ? 2 : 1));
    if (meant == "") meant = overlapping(key, entry, type, names);
    // A required field that is missing is a likelier aim than any far place.
    const isLikely = meant != "" && (home === null || type.fieldNamed(meant)!.isRequired);
    return home === null || isLikely
      ? reportMisspeltField(this.report, entry, meant)
      : this.reportMisplaced(entry, home);
  }

  private reportMisplaced(entry: Node, home: Spot): Finding {
    const destination = home.node.get(entry.key);
    return this.report
      .add(keyOf(entry), misplacedMessage(entry, destination))
      .help(destination.exists() ? `merge it into ${placeOf(destination)}` : `move it to ${placeOf(destination)}`)
      .explaining(home.node.exists() ? destination : home.node);
  }

  /** The nearest struct that takes this field with this value. One that is written and lacks the field wins a tie. */
  private homeOf(entry: Node): Spot | null {
    const spots: Spot[] = [];
    let distance = 0;
    for (let node = entry.parent!; distance <= FARTHEST; node = node.parent!) {
      const type = typeAt(node, this.root, this.rootType);
      if (type.form == Form.Struct) spots.push(new Spot(node, type, distance++));
      if (node === this.root) break;
    }
    let best: Spot | null = null;
    let bestCost = i32.MAX_VALUE;
    for (let i = 0; i < spots.length; i++) {
      const spot = spots[i];
      const cost = 2 * spot.distance + (spot.node.exists() ? 0 : 1) + (spot.node.has(entry.key) ? 3 : 0);
      if (cost < bestCost && this.takes(spot.type, entry)) {
        best = spot;
        bestCost = cost;
      }
      // Fields that are not written lead everywhere, so only the first of them is followed.
      if (spot.distance < FARTHEST && spot.node.exists()) addSpotsBelow(spot, entry, spots);
    }
    return best;
  }

  private takes(type: Type, entry: Node): bool {
    const field = type.fieldOf(entry);
    if (field === null || !field.existsIn(this.report.kubernetesMinor)) return false;
    return !entry.exists() || hasForm(entry, field.type.form);
  }
}

function addSpotsBelow(spot: Spot, stray: Node, spots: Spot[]): void {
  const owner = spot.type;
  for (let i = 0; i < owner.size; i++) {
    const field = owner.fieldAt(i);
    const isList = field.type.form == Form.List;
    const type = isList ? field.type.element : field.type;
    if (type.form != Form.Struct || field.name == "status") continue;
    const value = spot.node.get(field.name);
    if (stray.isWithin(value) || (isList && value.size == 0)) continue;
    // Beside the stray's own map lie its alternatives, such as other volume types, which share names by chance.
    if (!value.exists() && spot.node === stray.parent!.parent && field.name != "metadata") continue;
    spots.push(new Spot(isList ? value.at(0) : value, type, spot.distance + 1));
  }
}

/** The nearest name that `map` does not have yet, within `mostEdits`; else "". */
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

/** A name that starts or ends with the key, or the other way round: `port` for `containerPort`. */
function overlapping(key: string, entry: Node, type: Type, names: string[]): string {
  for (let i = 0; i < names.length; i++) {
    const name = lowerCase(names[i]);
    if (min(key.length, name.length) < SHORTEST_PART || entry.parent!.has(names[i])) continue;
    const overlaps = name.startsWith(key) || name.endsWith(key) || key.startsWith(name) || key.endsWith(name);
    if (overlaps && hasForm(entry, type.fieldNamed(names[i])!.type.form)) return names[i];
  }
  return "";
}
