/** Pairs findings with the entries of a baseline. */

import { HIDDEN } from "../model/excerpt.ts";
import { identityOf, keyOf } from "../model/identity.ts";
import type { Finding } from "../model/results.ts";
import { groupedBy } from "../util/lists.ts";
import type { BaselineEntry, ReadEntry } from "./format.ts";

export type Identity = Omit<BaselineEntry, "count">;

/** An entry can stand for `left` more findings. */
export interface Allowance {
  entry: ReadEntry;
  left: number;
}

export interface Matching {
  /** Each identity has the entry here that stands for it. */
  matches: (ReadEntry | undefined)[];
  allowances: Allowance[];
}

function placeOf({ file, object, rule, at }: Identity): string {
  return keyOf({ file, object, rule, at });
}

function keyInAnyFile(identity: Identity): string {
  return placeOf({ ...identity, file: undefined });
}

/** An earlier wardpack wrote no values, and a module that it built gives none. Then the place alone decides. */
function fits(entry: BaselineEntry, { detail, value }: Identity): boolean {
  if (entry.value === undefined || value === undefined) return true;
  const known = entry.value.split("\n");
  return entry.detail === detail && value.split("\n").every((line) => known.includes(line));
}

/** Kustomize ends a generated name with a digest of the data, which may be a Secret's. */
const GENERATED_SUFFIX = /-[245-9bcdfghkmt]{10}\b/g;

export function storedIdentityOf(finding: Finding, file: string | undefined): Identity {
  return { ...identityOf(finding), file, value: finding.value?.replace(GENERATED_SUFFIX, "") };
}

/** An older entry may spell out a step that is now masked, so such a finding takes the path of one that fits. */
function withOlderPaths(identities: Identity[], entries: ReadEntry[]): Identity[] {
  const keyOfRule = (identity: Identity): string => keyInAnyFile({ ...identity, at: "" });
  if (!identities.some(({ at }) => at.includes(HIDDEN))) return identities;
  const inUse = groupedBy(identities, keyInAnyFile);
  const usesOf = (entry: ReadEntry): number => inUse.get(keyInAnyFile(entry))?.splice(0, entry.count).length ?? 0;
  const older = entries.filter((entry) => entry.value === undefined && !entry.at.includes(HIDDEN));
  const spare = groupedBy(
    older.map((entry) => ({ entry, left: entry.count - usesOf(entry) })),
    ({ entry }) => keyOfRule(entry),
  );
  return identities.map((identity) => {
    if (!identity.at.includes(HIDDEN)) return identity;
    const parts = identity.at.split(HIDDEN).map((part) => part.replace(/\W/g, "\\$&"));
    const pattern = new RegExp(`^${parts.join(".*")}$`, "s");
    const fitting = spare.get(keyOfRule(identity))?.filter(({ entry, left }) => left > 0 && pattern.test(entry.at));
    const found = fitting?.find(({ entry }) => entry.file === identity.file) ?? fitting?.[0];
    if (found) found.left--;
    return found ? { ...identity, at: found.entry.at } : identity;
  });
}

/** Finds the first allowance that is not used up and fits a finding, among those with its key. */
function finderOf(allowances: Allowance[], keyFor: (identity: Identity) => string) {
  // An entry that hides any value is kept for a finding that no other fits.
  const ordered = allowances.toSorted(
    (a, b) => Number(a.entry.value === undefined) - Number(b.entry.value === undefined),
  );
  const byKey = groupedBy(ordered, ({ entry }) => keyFor(entry));
  return (identity: Identity): Allowance | undefined =>
    byKey.get(keyFor(identity))?.find(({ entry, left }) => left > 0 && fits(entry, identity));
}

/**
 * An entry of another file serves only if its object has left that file, so a moved object stays known and a copy or
 * a namesake is new.
 */
export function match(found: Identity[], entries: ReadEntry[], hasLeft: (entry: BaselineEntry) => boolean): Matching {
  const identities = withOlderPaths(found, entries);
  const allowances = entries.map((entry) => ({ entry, left: entry.count }));
  const take = (allowance: Allowance | undefined): ReadEntry | undefined =>
    allowance && allowance.left-- > 0 ? allowance.entry : undefined;

  const exact = finderOf(allowances, placeOf);
  const matches = identities.map((identity) => take(exact(identity)));

  const unmatched = new Set(identities.flatMap((identity, index) => (matches[index] ? [] : keyInAnyFile(identity))));
  const spare = allowances.filter(({ left }) => left > 0);
  const forAny = finderOf(spare, keyInAnyFile);
  const forMoved = finderOf(
    spare.filter(({ entry }) => entry.file !== undefined && unmatched.has(keyInAnyFile(entry)) && hasLeft(entry)),
    keyInAnyFile,
  );
  const inFiles = finderOf(
    spare.flatMap(({ entry }) => (entry.file === undefined ? [] : { entry, left: 1 })),
    keyInAnyFile,
  );
  for (const [index, identity] of identities.entries()) {
    if (matches[index] || spare.length === 0) continue;
    const hasNoFile = identity.file === undefined;
    matches[index] = take((hasNoFile ? forAny : forMoved)(identity));
    // A manifest without a namespace may be applied in any number of them.
    if (hasNoFile)
      matches[index] ??= inFiles({ ...identity, object: { ...identity.object, namespace: undefined } })?.entry;
  }
  return { matches, allowances };
}
