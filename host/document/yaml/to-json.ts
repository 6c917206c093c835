/** Turns a document that the module's YAML reader was unsure of into JSON, keeping the way back to its lines. */

import type { Span } from "../../model/records.ts";
import { firstWhere } from "../../util/lists.ts";
import { YamlDocument } from "./document.ts";
import { YamlError } from "./error.ts";
import type { YamlValue } from "./values.ts";

/** This is a key or a scalar of the file. */
export interface Token extends Span {
  jsonOffset: number;
}

/** This leads from the bytes that a module reads back to those of the file. */
export interface SourceMap {
  toFile(span: Span): Span;
  tokens(): Token[];
  /** The module does not see how a scalar was spelt, so its patch may quote JSON's spelling, such as "true" for `yes`. */
  misquotes?(span: Span, patch: string): boolean;
}

export type Conversion = ({ json: Buffer } & SourceMap) | { error: string; offset: number };

function toJson(document: YamlDocument): Conversion {
  const pieces: string[] = [];
  // The JSON at each of `starts` was written from the value at the same index of `origins`.
  const starts: number[] = [];
  const origins: YamlValue[] = [];
  let size = 0;
  const add = (text: string, origin?: YamlValue): void => {
    if (origin) {
      starts.push(size);
      origins.push(origin);
    }
    pieces.push(text);
    size += Buffer.byteLength(text);
  };
  const write = (value: YamlValue): void => {
    const { items, entries, scalar } = value;
    if (typeof scalar === "number" && !Number.isFinite(scalar))
      throw new YamlError("JSON has no infinity and no NaN; put the value in quotes", value.start);
    if (scalar !== undefined) add(typeof scalar === "string" ? JSON.stringify(scalar) : String(scalar), value);
    else add(items ? "[" : "{", value);
    for (const [index, item] of items?.entries() ?? []) {
      if (index > 0) add(",");
      write(item);
    }
    for (const [index, [name, { key, value, replaces }]] of [...(entries ?? [])].entries()) {
      if (index > 0) add(",");
      // The key is written twice, so that the module sees the duplicate. It spans the lost value, which a report hides.
      if (replaces) add(`${JSON.stringify(name)}:null,`, { ...replaces.key, end: key.start });
      add(`${JSON.stringify(name)}:`, key);
      write(value);
    }
    if (scalar === undefined) add(items ? "]" : "}");
  };
  write(document.root);

  const originAt = (offset: number): YamlValue =>
    origins[Math.max(0, firstWhere(starts, (start) => start > offset) - 1)] as YamlValue;
  return {
    json: Buffer.from(pieces.splice(0).join("")),
    tokens: () =>
      origins.flatMap((value, index) =>
        value.scalar === undefined ? [] : { ...document.bytesOf(value), jsonOffset: starts[index] as number },
      ),
    misquotes({ start }, patch) {
      const { isRespelt = false, scalar } = originAt(start);
      return isRespelt && JSON.parse(patch).some(({ value }: { value?: unknown }) => value === String(scalar));
    },
    toFile({ start, end }) {
      const first = originAt(start);
      return document.bytesOf({ start: first.start, end: Math.max(first.end, originAt(end - 1).end) });
    },
  };
}

export function convertDocument(bytes: Buffer, span?: Span): Conversion {
  const document = new YamlDocument(bytes, span);
  try {
    return toJson(document);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    return { error: error.message, offset: document.byteAt(Math.min(error.offset, document.text.trimEnd().length)) };
  }
}
