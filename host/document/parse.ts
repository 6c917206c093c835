/** Hands a file's documents to a module: directly where its reader is sure of them, else through `yaml`. */

import type { CheckerApi, Reader } from "../model/checker.ts";
import { type GuestDocument, isUnsure, type Span } from "../model/records.ts";
import { NOT_A_KEY } from "./yaml/error.ts";
import type { Conversion, SourceMap } from "./yaml/to-json.ts";

/** Even long scalars take `yaml` many times their size. Its count of tokens has a limit of its own. */
const LARGEST_FALLBACK = 16 * 2 ** 20;

const OPEN_BRACE = 0x7b;

/** A module holds each part under its own id. The first is the file, and the others are converted documents. */
export interface FilePart extends SourceMap {
  id: number;
  bytes: Buffer;
  span: Span;
}

interface ParseProblem {
  /** `malformed` is half a manifest. `other` is none, but may be a piece of one if it has a text. */
  status: "refused" | "malformed" | "other";
  span: Span;
  position: number;
  text: string;
}

export interface AddedFile {
  objects: number;
  parts: FilePart[];
  problems: ParseProblem[];
}

export async function convertUnsure(bytes: Buffer, document: GuestDocument): Promise<Conversion> {
  const { status, span, position, text } = document;
  const stop = { error: text, offset: position };
  const isBrokenJson = status === "invalid-json";
  if (span.end - span.start > LARGEST_FALLBACK) {
    const error = `a document with ${text} needs the slower reader, whose limit is 16 MiB; mend this place or split the document`;
    return isBrokenJson ? stop : { ...stop, error };
  }
  // `{{` opens a map whose key is a map. Templates are common, and the slower reader would only say the same.
  if (!isBrokenJson && bytes[position] === OPEN_BRACE && bytes[position - 1] === OPEN_BRACE)
    return { error: NOT_A_KEY, offset: stop.offset };
  const { convertDocument } = await import("./yaml/to-json.ts");
  const converted = convertDocument(bytes, span);
  return "error" in converted && isBrokenJson ? stop : converted;
}

export async function addDocuments(
  checker: Pick<CheckerApi, "add">,
  bytes: Buffer,
  firstId: number,
): Promise<AddedFile> {
  const added: AddedFile = { objects: 0, parts: [], problems: [] };
  const add = (part: Omit<FilePart, "id">): GuestDocument[] => {
    const id = firstId + added.parts.length;
    const { objects, remarks } = checker.add(id, part.bytes);
    added.objects += objects;
    added.parts.push({ id, ...part });
    for (const { status, span, position, text } of remarks) {
      const start = part.toFile({ start: position, end: position + 1 }).start;
      if (!isUnsure(status) && status !== "read")
        added.problems.push({ status, text, span: part.toFile(span), position: start });
    }
    return remarks.filter(({ status }) => isUnsure(status));
  };

  const file = { bytes, span: { start: 0, end: bytes.length }, tokens: () => [], toFile: (span: Span) => span };
  for (const unsure of add(file)) {
    const { span } = unsure;
    const converted = await convertUnsure(bytes, unsure);
    if ("error" in converted)
      added.problems.push({ status: "refused", span, position: converted.offset, text: converted.error });
    else if (/^[{[]/.test(converted.json.toString("latin1", 0, 1))) add({ ...converted, bytes: converted.json, span });
    else if (converted.json.toString("latin1") !== "null")
      added.problems.push({ status: "other", span, position: span.start, text: "" });
  }
  return added;
}

export interface ParsedDocument {
  value: unknown;
  span: Span;
  /** Gives the offset of the first key that a map has twice. */
  repeatedKeyAt(): number | undefined;
}

export interface ParsedFile {
  /** Empty documents are left out. */
  documents: ParsedDocument[];
  /** This is about the first document that does not parse. */
  fault?: { message: string; offset: number };
}

/** Gives the values of a file's documents, as kubectl reads them. */
export async function parseDocuments(reader: Pick<Reader, "toJson">, bytes: Buffer): Promise<ParsedFile> {
  const parsed: ParsedFile = { documents: [] };
  const take = (json: string, span: Span, repeatedKeyAt: () => number | undefined): void => {
    if (json !== "null") parsed.documents.push({ value: JSON.parse(json), span, repeatedKeyAt });
  };
  for (const document of reader.toJson(bytes)) {
    const { status, span, text, position } = document;
    if (status === "read") take(text, span, () => position || undefined);
    else if (status === "refused") parsed.fault ??= { message: text, offset: position };
    else {
      const converted = await convertUnsure(bytes, document);
      if ("error" in converted) parsed.fault ??= { message: converted.error, offset: converted.offset };
      else
        take(converted.json.toString(), span, () => {
          const start = reader.toJson(converted.json)[0]?.position;
          return start ? converted.toFile({ start, end: start + 1 }).start : undefined;
        });
    }
  }
  return parsed;
}
