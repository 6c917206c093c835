/** Hands a file's documents to a module: directly where its reader is sure of them, else through `yaml`. */

import type { CheckerApi, Reader } from "../model/checker.ts";
import { type GuestDocument, isUnsure, type Span } from "../model/records.ts";
import { NOT_A_KEY } from "./yaml/error.ts";
import type { Conversion, Token } from "./yaml/fallback.ts";

/** Even long scalars take `yaml` many times their size. Its count of tokens has a limit of its own. */
const LARGEST_FALLBACK = 16 * 2 ** 20;

const OPEN_BRACE = 0x7b;

/** Bytes that a module holds under one id. */
export interface Part {
  id: number;
  bytes: Buffer;
  /** What of the file they stand for. The first part is the file itself. */
  span: Span;
  /** The keys and scalars of a document that was converted, as spans of the file. */
  tokens(): Token[];
  /** A converted document has this, since the module does not see how its scalars were spelt. */
  misquotes?(span: Span, patch: string): boolean;
  /** From those bytes to the file's. */
  toFile(span: Span): Span;
}

export interface Trouble {
  /** `refused` does not parse, `malformed` is half a manifest, `other` is none: with a text, it may be a piece of one. */
  status: "refused" | "malformed" | "other";
  span: Span;
  position: number;
  text: string;
}

export interface Added {
  objects: number;
  parts: Part[];
  troubles: Trouble[];
}

/** Offsets in the result count from the start of the document. */
export async function convertUnsure(
  bytes: Buffer,
  { status, span, position, text }: GuestDocument,
): Promise<Conversion> {
  const stop = { error: text, offset: position - span.start };
  const isBrokenJson = status === "invalid-json";
  if (span.end - span.start > LARGEST_FALLBACK) {
    const error = `a document with ${text} needs the slower reader, whose limit is 16 MiB; mend this place or split the document`;
    return isBrokenJson ? stop : { ...stop, error };
  }
  // `{{` opens a map whose key is a map. Templates are common, and the slower reader would only say the same.
  if (!isBrokenJson && bytes[position] === OPEN_BRACE && bytes[position - 1] === OPEN_BRACE)
    return { error: NOT_A_KEY, offset: stop.offset };
  const { convertDocument } = await import("./yaml/fallback.ts");
  const converted = convertDocument(bytes.subarray(span.start, span.end));
  return "error" in converted && isBrokenJson ? stop : converted;
}

export async function addDocuments(checker: Pick<CheckerApi, "add">, bytes: Buffer, firstId: number): Promise<Added> {
  const added: Added = { objects: 0, parts: [], troubles: [] };
  const add = (part: Omit<Part, "id">): GuestDocument[] => {
    const { toFile } = part;
    const id = firstId + added.parts.length;
    const { objects, remarks } = checker.add(id, part.bytes);
    added.objects += objects;
    added.parts.push({ id, ...part });
    for (const { status, span, position, text } of remarks) {
      if (isUnsure(status) || status === "read") continue;
      added.troubles.push({
        status,
        text,
        span: toFile(span),
        position: toFile({ start: position, end: position + 1 }).start,
      });
    }
    return remarks.filter(({ status }) => isUnsure(status));
  };

  for (const unsure of add({
    bytes,
    span: { start: 0, end: bytes.length },
    tokens: () => [],
    toFile: (span) => span,
  })) {
    const base = unsure.span.start;
    const converted = await convertUnsure(bytes, unsure);
    if ("error" in converted) {
      added.troubles.push({
        status: "refused",
        span: unsure.span,
        position: base + converted.offset,
        text: converted.error,
      });
    } else if (/^[{[]/.test(converted.json.toString("latin1", 0, 1))) {
      const inFile = <S extends Span>(span: S): S => ({ ...span, start: base + span.start, end: base + span.end });
      add({
        bytes: converted.json,
        span: unsure.span,
        tokens: () => converted.tokens().map(inFile),
        misquotes: converted.misquotes,
        toFile: (span) => inFile(converted.toSource(span)),
      });
    } else if (converted.json.toString("latin1") !== "null") {
      added.troubles.push({ status: "other", span: unsure.span, position: base, text: "" });
    }
  }
  return added;
}

export interface ParsedDocument {
  value: unknown;
  span: Span;
  /** Gives the offset of the first key that a map has twice. */
  repeatedKeyAt(): number | undefined;
}

export interface Parsed {
  /** Empty documents are left out. */
  documents: ParsedDocument[];
  /** This is about the first document that does not parse. */
  fault?: { message: string; offset: number };
}

/** Gives the values of a file's documents, as kubectl reads them. */
export async function parseDocuments(reader: Pick<Reader, "toJson">, bytes: Buffer): Promise<Parsed> {
  const parsed: Parsed = { documents: [] };
  const take = (json: string, span: Span, repeatedKeyAt: () => number | undefined): void => {
    if (json !== "null") parsed.documents.push({ value: JSON.parse(json), span, repeatedKeyAt });
  };
  for (const document of reader.toJson(bytes)) {
    const { status, span, text, position } = document;
    if (status === "read") take(text, span, () => position || undefined);
    else if (status === "refused") parsed.fault ??= { message: text, offset: position };
    else {
      const converted = await convertUnsure(bytes, document);
      if ("error" in converted) parsed.fault ??= { message: converted.error, offset: span.start + converted.offset };
      else
        take(converted.json.toString(), span, () => {
          const start = reader.toJson(converted.json)[0]?.position;
          return start ? span.start + converted.toSource({ start, end: start + 1 }).start : undefined;
        });
    }
  }
  return parsed;
}
