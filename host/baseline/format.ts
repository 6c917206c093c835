/** The baseline's file: a line of JSON that names the format, then one for each entry, sorted, so that Git merges it. */

import { UserError } from "../util/errors.ts";
import { isMap } from "../util/values.ts";

const FORMAT = "wardpack-baseline";
const VERSION = 1;
const CONFLICT_MARK = /^(?:<{7}|={7}|>{7}|\|{7})/;

export interface Entry {
  /** From the baseline's folder, with slashes. Absent for an object of a cluster or of standard input. */
  file?: string;
  object: { kind: string; namespace?: string; name?: string };
  rule: string;
  /** The finding's stable path. */
  at: string;
  /** What tells it from other findings of its rule at that path. */
  detail?: string;
  /** The offending value, with a line for each rendering that differs. An entry without it hides any value. */
  value?: string;
  /** How many findings it stands for. */
  count: number;
  /** The user's own note, which is kept. */
  reason?: string;
}

export interface ReadEntry extends Entry {
  line: number;
}

/** The same for entries that stand for the same findings. */
export function keyOf({ file, object, rule, at, detail, value }: Omit<Entry, "count">): string {
  return JSON.stringify([file ?? "", object.kind, object.namespace ?? "", object.name ?? "", rule, at, detail, value]);
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function flawOf(value: unknown): string | undefined {
  if (!isMap(value)) return "expected an entry: a JSON object on one line";
  const { object, count = 1, ...others } = value;
  if (!isMap(object)) return '"object" must be a map with the object\'s kind and name';
  const needed = { kind: object.kind, rule: others.rule, at: others.at };
  const { file, detail, reason } = others;
  const optional = { file, namespace: object.namespace, name: object.name, detail, value: others.value, reason };
  const given = Object.entries(optional).filter(([, text]) => text !== undefined);
  const [mistyped] = [...Object.entries(needed), ...given].find(([, text]) => typeof text !== "string") ?? [];
  if (mistyped) return `"${mistyped}" must be text`;
  return Number.isSafeInteger(count) && (count as number) > 0 ? undefined : '"count" must be a whole number above 0';
}

/** With `resolvesConflicts`, both sides of a merge conflict count. Of repeated entries, the largest count does. */
export function parseBaseline(file: string, text: string, resolvesConflicts: boolean): ReadEntry[] {
  const entries = new Map<string, ReadEntry>();
  let hasHeader = false;
  for (const [index, written] of text
    .replace(/^\ufeff/, "")
    .split(/\r\n?|\n/)
    .entries()) {
    const refusal = (message: string): UserError => new UserError(`${file}:${index + 1}:1: ${message}`);
    if (written.trim() === "" || (resolvesConflicts && CONFLICT_MARK.test(written))) continue;
    if (CONFLICT_MARK.test(written))
      throw refusal("a merge conflict; --prune-baseline keeps what is still needed of both sides");
    const value = parsed(written);
    if (isMap(value) && value.format === FORMAT) {
      if (value.version !== VERSION)
        throw refusal(`the baseline's version is not ${VERSION}, the only one that this wardpack reads; upgrade it`);
      hasHeader = true;
      continue;
    }
    if (!hasHeader) throw refusal(`this is no baseline, which starts with {"format":"${FORMAT}","version":${VERSION}}`);
    const flaw = flawOf(value);
    if (flaw) throw refusal(flaw);
    const entry = { count: 1, ...(value as Omit<Entry, "count">), line: index + 1 };
    const earlier = entries.get(keyOf(entry));
    if (earlier)
      Object.assign(earlier, { count: Math.max(earlier.count, entry.count), reason: earlier.reason ?? entry.reason });
    else entries.set(keyOf(entry), entry);
  }
  return [...entries.values()];
}

/** Entries that stand for the same findings are added up. */
export function printBaseline(entries: Entry[]): string {
  const merged = new Map<string, Entry>();
  for (const entry of entries) {
    const earlier = merged.get(keyOf(entry));
    merged.set(keyOf(entry), {
      ...entry,
      count: entry.count + (earlier?.count ?? 0),
      reason: earlier?.reason ?? entry.reason,
    });
  }
  const lines = [...merged.keys()].sort().map((key) => {
    const { file, object, rule, at, detail, value, count, reason } = merged.get(key) as Entry;
    const { kind, namespace, name } = object;
    return JSON.stringify({
      file,
      object: { kind, namespace, name },
      rule,
      at,
      detail,
      value,
      count: count > 1 ? count : undefined,
      reason,
    });
  });
  return `${[JSON.stringify({ format: FORMAT, version: VERSION }), ...lines].join("\n")}\n`;
}
