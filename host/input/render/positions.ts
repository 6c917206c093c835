/** Finds the bytes of a spot. Only documents that a finding points into are parsed for this. */
import type { Span } from "../../runtime/checker.ts";
import { YamlError } from "../yaml/error.ts";
import { byteOffsets } from "../yaml/fallback.ts";
import { parseSyntax } from "../yaml/syntax.ts";
import { type Value, ValueReader } from "../yaml/values.ts";
import type { Fragment, Spot } from "./spot.ts";

export interface Layout {
  span: Span;
  root: Value;
  bytesOf(value: Value): Span;
}

const layouts = new WeakMap<Fragment, Layout | undefined>();

function parseLayout(bytes: Buffer, span: Span): Layout | undefined {
  const written = bytes.toString("utf8", span.start, span.end);
  const text = written.endsWith("\n") ? written : `${written}\n`;
  const toBytes = byteOffsets(written, span.end - span.start);
  const offsetOf = (index: number): number => span.start + toBytes(index);
  try {
    const root = new ValueReader(text).read(parseSyntax(text).contents, 0);
    return { span, root, bytesOf: ({ start, end }) => ({ start: offsetOf(start), end: offsetOf(end) }) };
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

/** The lines of a literal block are YAML as they stand in the file. Those of any other string are not. */
function embeddedLayout(holder: Spot, index: number): Layout | undefined {
  const block = spanOf(holder, false);
  const { bytes } = holder.fragment.text;
  if (!block || bytes.toString("latin1", block.start, block.start + 1) !== "|") return undefined;
  let start = bytes.indexOf("\n", block.start) + 1;
  const body = bytes.toString("latin1", start, block.end);
  const indent = /^ *(?=[^\s])/m.exec(body)?.[0] ?? "";
  const found: (Layout | undefined)[] = [];
  for (const [place, piece] of body.split(new RegExp(`^(${indent}---(?: .*)?\\r?\\n)`, "m")).entries()) {
    if (place % 2 === 0) found.push(parseLayout(bytes, { start, end: start + piece.length }));
    start += piece.length;
  }
  return found.filter((layout) => layout?.root.scalar !== null)[index];
}

export function layoutOf(fragment: Fragment): Layout | undefined {
  if (!layouts.has(fragment)) {
    const { at, text } = fragment;
    layouts.set(fragment, "holder" in at ? embeddedLayout(at.holder, at.index) : parseLayout(text.bytes, at));
  }
  return layouts.get(fragment);
}

/** A scalar itself, unless its key is wanted; else the key; for a list item or a root, its first key. */
export function spanOf({ fragment, keys }: Spot, wantsKey: boolean): Span | undefined {
  const layout = layoutOf(fragment);
  if (!layout) return undefined;
  let value = layout.root;
  let key: Value | undefined;
  for (const step of keys) {
    const entry = value.entries?.get(String(step));
    const child = entry?.value ?? value.items?.[Number(step)];
    if (!child) return undefined;
    [key, value] = [entry?.key, child];
  }
  const isWrittenScalar = value.scalar !== undefined && value.scalar !== null;
  const [first] = value.entries?.values() ?? [];
  return layout.bytesOf(isWrittenScalar && !wantsKey ? value : (key ?? first?.key ?? value));
}
