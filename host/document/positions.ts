/** Finds the bytes of a node. Only documents that a finding points into are parsed for this. */

import type { Span } from "../model/records.ts";
import type { Position } from "../model/source-text.ts";
import { keysOf } from "../util/json-pointer.ts";
import type { Key, SourceDocument, SourceNode } from "./node.ts";
import { YamlError } from "./yaml/error.ts";
import { byteOffsets } from "./yaml/fallback.ts";
import { parseSyntax } from "./yaml/syntax.ts";
import { type Value, ValueReader } from "./yaml/values.ts";

export interface Positions {
  span: Span;
  root: Value;
  bytesOf(value: Value): Span;
}

const parsed = new WeakMap<SourceDocument, Positions | undefined>();

function parsePositions(bytes: Buffer, span: Span): Positions | undefined {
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
function embeddedPositions(holder: SourceNode, index: number): Positions | undefined {
  const block = spanOf(holder, false);
  const { bytes } = holder.document.text;
  if (!block || bytes.toString("latin1", block.start, block.start + 1) !== "|") return undefined;
  let start = bytes.indexOf("\n", block.start) + 1;
  const body = bytes.toString("latin1", start, block.end);
  const indent = /^ *(?=[^\s])/m.exec(body)?.[0] ?? "";
  const found: (Positions | undefined)[] = [];
  for (const [place, piece] of body.split(new RegExp(`^(${indent}---(?: .*)?\\r?\\n)`, "m")).entries()) {
    if (place % 2 === 0) found.push(parsePositions(bytes, { start, end: start + piece.length }));
    start += piece.length;
  }
  return found.filter((positions) => positions?.root.scalar !== null)[index];
}

export function positionsOf(document: SourceDocument): Positions | undefined {
  if (!parsed.has(document)) {
    const { at, text } = document;
    parsed.set(document, "holder" in at ? embeddedPositions(at.holder, at.index) : parsePositions(text.bytes, at));
  }
  return parsed.get(document);
}

/** Gives the deepest value on the way that is written, with its key, and whether it is the one that was asked for. */
function writtenAt(root: Value, keys: Key[]): { key?: Value; value: Value; isExact: boolean } {
  let found: ReturnType<typeof writtenAt> = { value: root, isExact: true };
  for (const step of keys) {
    const entry = found.value.entries?.get(String(step));
    const value = entry?.value ?? found.value.items?.[Number(step)];
    if (!value) return { ...found, isExact: false };
    found = { key: entry?.key, value, isExact: true };
  }
  return found;
}

/** Gives a scalar itself, unless its key is wanted. Anything else is shown by its key, or else by its first key. */
export function spanOf({ document, keys }: SourceNode, wantsKey: boolean): Span | undefined {
  const positions = positionsOf(document);
  if (!positions) return undefined;
  const { key, value, isExact } = writtenAt(positions.root, keys);
  const isWrittenScalar = value.scalar !== undefined && value.scalar !== null;
  const [first] = value.entries?.values() ?? [];
  return isExact ? positions.bytesOf(isWrittenScalar && !wantsKey ? value : (key ?? first?.key ?? value)) : undefined;
}

/** Gives the start of the key or item at a JSON pointer, or of the nearest one above it that is written. */
export function locatePointer(document: SourceDocument, pointer: string): { file: string } & Position {
  const positions = positionsOf(document);
  const found = positions && writtenAt(positions.root, keysOf(pointer));
  const offset = found ? positions.bytesOf(found.key ?? found.value).start : 0;
  return { file: document.text.file, ...document.text.position(offset) };
}
