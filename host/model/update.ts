/** These types hold what is known of the input as an update of an earlier state. */

import { qualifiedKind } from "../util/api-version.ts";
import type { ObjectId, ObjectName } from "./records.ts";

export interface ChangedObject {
  object: ObjectId;
  /** It is written in this file, or deployed from it. That of a removed object is the base's. */
  file: string;
  /** This names the cluster or the rendering that has it, where the input has several. */
  target?: string;
}

/** Each list is in the order of a report. */
export interface Changes {
  /** The revision is as the user typed it, and the commit is the one that was read. */
  base: { revision: string; commit: string };
  added: ChangedObject[];
  changed: ChangedObject[];
  removed: ChangedObject[];
}

type Table<T> = Record<string, T>;

/** Gives the key `previous` of a delivery, from the names of the new versions and the old objects. */
export function previousVersions(pairs: [ObjectName, unknown][]): Table<Table<Table<unknown>>> {
  // A user's name may be that of a property which every ordinary object inherits.
  const tableAt = <T>(table: Table<Table<T>>, key: string): Table<T> => (table[key] ??= Object.create(null));
  const byKind: Table<Table<Table<unknown>>> = Object.create(null);
  for (const [name, old] of pairs) tableAt(tableAt(byKind, qualifiedKind(name)), name.namespace)[name.name] = old;
  return byKind;
}
