/** The baseline's file has a line of JSON that names the format, then one for each entry, sorted so that Git merges it. */

import { type FindingKey, keyOf } from "../model/identity.ts";
import { UserError } from "../util/errors.ts";
import { isMap, jsonMapIn } from "../util/values.ts";

const FORMAT = "wardpack-baseline";
const VERSION = 1;
const CONFLICT_MARK = /^(?:<{7}|={7}|>{7}|\|{7})/;

/** `file` starts at the baseline's folder, and has slashes. */
export interface BaselineEntry extends FindingKey {
  /** This is the offending value, with a line for each rendering that differs. An entry without it hides any value. */
  value?: string;
  /** It stands for so many findings. */
  count: number;
  /** The user's own note is kept. */
  reason?: string;
}

export interface ReadEntry extends BaselineEntry {
  line: number;
}

/** Entries that stand for the same findings share this. */
function entryKeyOf(entry: BaselineEntry): string {
  return keyOf(entry) + JSON.stringify(entry.value ?? null);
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
    const refusal = (message: string): UserError =>
      new UserError(`${file}:${index + 1}:1: ${message}`, [{ file, line: index + 1, column: 1, message }]);
    if (written.trim() === "" || (resolvesConflicts && CONFLICT_MARK.test(written))) continue;
    if (CONFLICT_MARK.test(written))
      throw refusal("a merge conflict; --prune-baseline keeps what is still needed of both sides");
    const value = jsonMapIn(written);
    if (value?.format === FORMAT) {
      if (value.version !== VERSION)
        throw refusal(`the baseline's version is not ${VERSION}, the only one that this wardpack reads; upgrade it`);
      hasHeader = true;
      continue;
    }
    if (!hasHeader) throw refusal(`this is no baseline, which starts with {"format":"${FORMAT}","version":${VERSION}}`);
    const flaw = flawOf(value);
    if (flaw) throw refusal(flaw);
    const entry = { count: 1, ...(value as unknown as Omit<BaselineEntry, "count">), line: index + 1 };
    const earlier = entries.get(entryKeyOf(entry));
    if (earlier)
      Object.assign(earlier, { count: Math.max(earlier.count, entry.count), reason: earlier.reason ?? entry.reason });
    else entries.set(entryKeyOf(entry), entry);
  }
  return [...entries.values()];
}

/** Entries that stand for the same findings are added up. */
export function printBaseline(entries: BaselineEntry[]): string {
  const merged = new Map<string, BaselineEntry>();
  for (const entry of entries) {
    const earlier = merged.get(entryKeyOf(entry));
    merged.set(entryKeyOf(entry), {
      ...entry,
      count: entry.count + (earlier?.count ?? 0),
      reason: earlier?.reason ?? entry.reason,
    });
  }
  const lines = [...merged.keys()].sort().map((key) => {
    const { file, object, rule, at, detail, value, count, reason } = merged.get(key) as BaselineEntry;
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
