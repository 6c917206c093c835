/** Finds the bytes of a node. Only documents that a finding points into are parsed for this. */

import type { Span } from "../model/records.ts";
import type { Position } from "../model/source-text.ts";
import { keysOf } from "../util/json-pointer.ts";
import { getOrSet } from "../util/once.ts";
import type { Key, SourceDocument, SourceNode } from "./node.ts";
import { YamlDocument } from "./yaml/document.ts";
import { YamlError } from "./yaml/error.ts";
import type { YamlValue } from "./yaml/values.ts";

const parsed = new WeakMap<SourceDocument, YamlDocument | undefined>();

function parse(bytes: Buffer, span: Span): YamlDocument | undefined {
  const document = new YamlDocument(bytes, span);
  try {
    // Asking for the root parses the document.
    return document.root && document;
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

/** The lines of a literal block are YAML as they stand in the file. Those of any other string are not. */
function parseEmbedded(holder: SourceNode, index: number): YamlDocument | undefined {
  const block = spanOf(holder, false);
  const { bytes } = holder.document.text;
  if (!block || bytes.toString("latin1", block.start, block.start + 1) !== "|") return undefined;
  let start = bytes.indexOf("\n", block.start) + 1;
  const body = bytes.toString("latin1", start, block.end);
  const indent = /^ *(?=[^\s])/m.exec(body)?.[0] ?? "";
  const found: (YamlDocument | undefined)[] = [];
  for (const [count, piece] of body.split(new RegExp(`^(${indent}---(?: .*)?\\r?\\n)`, "m")).entries()) {
    if (count % 2 === 0) found.push(parse(bytes, { start, end: start + piece.length }));
    start += piece.length;
  }
  return found.filter((yaml) => yaml?.root.scalar !== null)[index];
}

export function yamlOf(document: SourceDocument): YamlDocument | undefined {
  const { at, text } = document;
  return getOrSet(parsed, document, () =>
    "holder" in at ? parseEmbedded(at.holder, at.index) : parse(text.bytes, at),
  );
}

/** Gives the deepest value on the way that is written, with its key, and whether it is the one that was asked for. */
function writtenAt(root: YamlValue, keys: Key[]): { key?: YamlValue; value: YamlValue; isExact: boolean } {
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
  const yaml = yamlOf(document);
  if (!yaml) return undefined;
  const { key, value, isExact } = writtenAt(yaml.root, keys);
  const isWrittenScalar = value.scalar !== undefined && value.scalar !== null;
  const [first] = value.entries?.values() ?? [];
  return isExact ? yaml.bytesOf(isWrittenScalar && !wantsKey ? value : (key ?? first?.key ?? value)) : undefined;
}

/** Gives the start of the key or item at a JSON pointer, or of the nearest one above it that is written. */
export function locatePointer(document: SourceDocument, pointer: string): { file: string } & Position {
  const yaml = yamlOf(document);
  const found = yaml && writtenAt(yaml.root, keysOf(pointer));
  const offset = found ? yaml.bytesOf(found.key ?? found.value).start : 0;
  return { file: document.text.file, ...document.text.position(offset) };
}
