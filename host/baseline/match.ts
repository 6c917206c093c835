/** Pairs findings with the entries of a baseline. */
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

/**
 * An entry of another file serves only if this run shows that it is not needed there, so a moved object stays known
 * and a copied one is new. `isFree` says whether the run would have shown an entry's findings, or its file is gone.
 */
export function match(identities: Identity[], entries: ReadEntry[], isFree: (entry: Entry) => boolean): Matching {
  const allowances = entries.map((entry) => ({ entry, left: entry.count }));
  const take = (allowance: Allowance | undefined): ReadEntry | undefined =>
    allowance && allowance.left > 0 && allowance.left-- > 0 ? allowance.entry : undefined;

  const exact = new Map(allowances.map((allowance) => [keyOf(allowance.entry), allowance]));
  const matches = identities.map((identity) => take(exact.get(keyOf(identity))));

  const spare = new Map<string, Allowance[]>();
  for (const allowance of allowances.filter(({ left }) => left > 0)) {
    const key = keyInAnyFile(allowance.entry);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key)?.push(allowance);
  }
  for (const [index, identity] of identities.entries()) {
    if (matches[index] || spare.size === 0) continue;
    const hasNoFile = identity.file === undefined;
    const serves = ({ entry, left }: Allowance): boolean =>
      left > 0 && (hasNoFile || (entry.file !== undefined && isFree(entry)));
    matches[index] = take(spare.get(keyInAnyFile(identity))?.find(serves));
    if (matches[index] || !hasNoFile) continue;
    // A manifest without a namespace may be applied in any number of them.
    const anywhere = keyInAnyFile({ ...identity, object: { ...identity.object, namespace: undefined } });
    matches[index] = spare.get(anywhere)?.find(({ entry }) => entry.file !== undefined)?.entry;
  }
  return { matches, allowances };
}
