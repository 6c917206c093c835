/** Pairs findings with the entries of a baseline. */
import { groupedBy } from "../util/lists.ts";
import { type Entry, keyOf, type ReadEntry } from "./format.ts";

export type Identity = Omit<Entry, "count">;

/** An entry, and how many more findings it can stand for. */
export interface Allowance {
  entry: ReadEntry;
  left: number;
}

export interface Matching {
  /** For each identity, the entry that stands for it. */
  matches: (ReadEntry | undefined)[];
  allowances: Allowance[];
}

function keyInAnyFile(identity: Identity): string {
  return keyOf({ ...identity, file: undefined });
}

const MASK = "********";

/** An older entry may spell out a step that is now masked, so such a finding takes the path of one that fits. */
function withOlderPaths(identities: Identity[], entries: ReadEntry[]): Identity[] {
  const keyOfRule = (identity: Identity): string => keyInAnyFile({ ...identity, at: "" });
  if (!identities.some(({ at }) => at.includes(MASK))) return identities;
  const inUse = new Set(identities.map(keyInAnyFile));
  const older = entries.filter((entry) => !entry.at.includes(MASK) && !inUse.has(keyInAnyFile(entry)));
  const spare = groupedBy(
    older.map((entry) => ({ entry, left: entry.count })),
    ({ entry }) => keyOfRule(entry),
  );
  return identities.map((identity) => {
    if (!identity.at.includes(MASK)) return identity;
    const parts = identity.at.split(MASK).map((part) => part.replace(/\W/g, "\\$&"));
    const pattern = new RegExp(`^${parts.join(".*")}$`, "s");
    const fitting = spare.get(keyOfRule(identity))?.filter(({ entry, left }) => left > 0 && pattern.test(entry.at));
    const found = fitting?.find(({ entry }) => entry.file === identity.file) ?? fitting?.[0];
    if (found) found.left--;
    return found ? { ...identity, at: found.entry.at } : identity;
  });
}

/** The allowances for each finding, whatever their files. */
class Queues {
  readonly #reversed: Map<string, Allowance[]>;

  constructor(allowances: Allowance[]) {
    this.#reversed = groupedBy(allowances.toReversed(), ({ entry }) => keyInAnyFile(entry));
  }

  /** Of those that are not used up. */
  first(identity: Identity): Allowance | undefined {
    const queue = this.#reversed.get(keyInAnyFile(identity));
    while (queue?.at(-1)?.left === 0) queue.pop();
    return queue?.at(-1);
  }
}

/**
 * An entry of another file serves only if its object has left that file, so a moved object stays known and a copy or
 * a namesake is new.
 */
export function match(found: Identity[], entries: ReadEntry[], hasLeft: (entry: Entry) => boolean): Matching {
  const identities = withOlderPaths(found, entries);
  const allowances = entries.map((entry) => ({ entry, left: entry.count }));
  const take = (allowance: Allowance | undefined): ReadEntry | undefined =>
    allowance && allowance.left > 0 && allowance.left-- > 0 ? allowance.entry : undefined;

  const exact = new Map(allowances.map((allowance) => [keyOf(allowance.entry), allowance]));
  const matches = identities.map((identity) => take(exact.get(keyOf(identity))));

  const unmatched = new Set(identities.flatMap((identity, index) => (matches[index] ? [] : keyInAnyFile(identity))));
  const spare = allowances.filter(({ left }) => left > 0);
  const forAny = new Queues(spare);
  const forMoved = new Queues(
    spare.filter(({ entry }) => entry.file !== undefined && unmatched.has(keyInAnyFile(entry)) && hasLeft(entry)),
  );
  const inFiles = new Map(
    spare.flatMap(({ entry }) => (entry.file === undefined ? [] : [[keyInAnyFile(entry), entry]])),
  );
  for (const [index, identity] of identities.entries()) {
    if (matches[index] || spare.length === 0) continue;
    const hasNoFile = identity.file === undefined;
    matches[index] = take((hasNoFile ? forAny : forMoved).first(identity));
    // A manifest without a namespace may be applied in any number of them.
    if (hasNoFile)
      matches[index] ??= inFiles.get(
        keyInAnyFile({ ...identity, object: { ...identity.object, namespace: undefined } }),
      );
  }
  return { matches, allowances };
}
