/** These types hold what is known of the input as an update of an earlier state. */

import { qualifiedKind } from "../util/api-version.ts";
import { isMap } from "../util/values.ts";
import type { ObjectId, ObjectName } from "./records.ts";
import type { SourceLocation } from "./results.ts";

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

/** This is a chart or a repository that a deployer takes at a version. */
export interface Upstream {
  versions: { value: unknown; locate(wantsExcerpt: boolean): SourceLocation }[];
  /** The deployer gives it this besides, such as values. */
  given: unknown;
}

/** This ties an object to its version in the base. */
export interface Past {
  /** It stands for that version, which has the same one. */
  old: unknown;
  isChanged: boolean;
  /** The deployer asks for this other version, and for nothing else that differs. */
  upgrade?: Upstream["versions"][number];
}

/** Tells an object from the others of its input. */
export function writtenKey(name: ObjectName): string {
  return JSON.stringify([qualifiedKind(name), name.namespace, name.name]);
}

type Table<T> = Record<string, T>;

/** The keys are the kind, the namespace and the name. `true` stands for an object that is unchanged. */
export type PreviousVersions = Table<Table<Table<unknown>>>;

/** Gives the key `previous` of a delivery, from the names of the new versions and the old objects. */
export function previousVersions(pairs: (readonly [ObjectName, unknown])[]): PreviousVersions {
  // A user's name may be that of a property which every ordinary object inherits.
  const tableAt = <T>(table: Table<Table<T>>, key: string): Table<T> => (table[key] ??= Object.create(null));
  const byKind: PreviousVersions = Object.create(null);
  for (const [name, old] of pairs) tableAt(tableAt(byKind, qualifiedKind(name)), name.namespace)[name.name] = old;
  return byKind;
}

export function previousIn(versions: PreviousVersions | undefined, name: ObjectName): unknown {
  return [qualifiedKind(name), name.namespace, name.name].reduce<unknown>(
    (table, key) => (isMap(table) && Object.hasOwn(table, key) ? table[key] : undefined),
    versions,
  );
}
