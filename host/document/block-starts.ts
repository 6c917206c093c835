/**
 * Finds where a node starts from the indentation alone, in a small part of the time that parsing takes. The keys at each
 * level must be just those of the document's value, so anything but plain block YAML is left to the parser.
 */

import { getOrSet } from "../util/once.ts";
import { childOf, type SourceDocument, type SourceNode } from "./node.ts";

const GAP = String.raw`(?:[ \t\r\n]|#[^\n]*(?:\n|$))*`;
const OPENING = new RegExp(String.raw`${GAP}(?:---(?=\s)${GAP})?`, "y");
const AFTER_INDICATOR = String.raw`(?=\s|$)${GAP}(?:&[\w-]+(?=\s)${GAP})?`;
const KEY = new RegExp(String.raw`(?:([\w$][\w./@-]*)|"([^"\\\n]*)"|'([^'\n]*)'):${AFTER_INDICATOR}`, "y");
const DASH = new RegExp(`-${AFTER_INDICATOR}`, "y");
const LINE = /\n *(?=[^\s#])/g;
/** kubectl takes these for line breaks too. */
const OTHER_BREAK = /\r(?!\n)|\xc2\x85|\xe2\x80[\xa8\xa9]/;
/** The parser places an alias at its anchor, and a tagged value after its tag. */
const INDIRECT = "*!&";

/** This is a key with its value, or an item with its dash. */
interface Entry {
  start: number;
  valueStart: number;
  end: number;
}

interface Index {
  text: string;
  /** The key is where the map or the list starts. */
  levels: Map<number, Map<string, Entry> | undefined>;
}

const indexes = new WeakMap<SourceDocument, Index | undefined>();

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function entriesOf(value: object, text: string, { valueStart, end }: Entry): Map<string, Entry> | undefined {
  const isList = Array.isArray(value);
  const column = valueStart - text.lastIndexOf("\n", valueStart) - 1;
  const starts = [valueStart];
  for (let line = matchAt(LINE, text, valueStart); line && LINE.lastIndex < end; line = LINE.exec(text)) {
    const indent = line[0].length - 1;
    if (indent < column) return undefined;
    // A list may stand as far in as its key.
    if (indent === column && (isList || !matchAt(DASH, text, LINE.lastIndex))) starts.push(LINE.lastIndex);
  }
  const entries = new Map<string, Entry>();
  for (const [index, start] of starts.entries()) {
    const head = matchAt(isList ? DASH : KEY, text, start);
    const key = isList ? String(index) : (head?.[1] ?? head?.[2] ?? head?.[3] ?? "");
    if (!head || entries.has(key) || !Object.hasOwn(value, key)) return undefined;
    entries.set(key, { start, valueStart: start + head[0].length, end: starts[index + 1] ?? end });
  }
  return entries.size === Object.keys(value).length ? entries : undefined;
}

/** Gives the start of what `spanOf` gives, or undefined if only that can tell. */
export function blockStartOf({ document, keys }: SourceNode, wantsKey: boolean): number | undefined {
  const { at } = document;
  if ("holder" in at) return undefined;
  const index = getOrSet(indexes, document, () => {
    const text = document.text.bytes.toString("latin1", at.start, at.end);
    return OTHER_BREAK.test(text) ? undefined : { text, levels: new Map() };
  });
  if (!index) return undefined;
  const { text, levels } = index;
  const entriesIn = (value: unknown, entry: Entry): Map<string, Entry> | undefined =>
    typeof value === "object" && value !== null
      ? getOrSet(levels, entry.valueStart, () => entriesOf(value, text, entry))
      : undefined;
  let entry: Entry | undefined = { start: 0, valueStart: matchAt(OPENING, text, 0)?.[0].length ?? 0, end: text.length };
  let [value, hasKey] = [document.value, false];
  for (const key of keys) {
    entry = entriesIn(value, entry)?.get(String(key));
    if (!entry) return undefined;
    [value, hasKey] = [childOf(value, key), !Array.isArray(value)];
  }
  if (hasKey && (wantsKey || typeof value === "object")) return at.start + entry.start;
  const isPlain =
    typeof value === "object"
      ? !Array.isArray(value) && entriesIn(value, entry) !== undefined
      : keys.length > 0 && entry.valueStart < entry.end && !INDIRECT.includes(text.charAt(entry.valueStart));
  return isPlain ? at.start + entry.valueStart : undefined;
}
