/** Puts one text to both readers. */

import { isDeepStrictEqual } from "node:util";
import { convertDocument } from "../../host/document/yaml/to-json.ts";
import type { GuestDocument } from "../../host/model/records.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { PolicyModule } from "../../host/runtime/module.ts";

export const REFUSED = Symbol("refused");

export const checker = new Checker(PolicyModule.load("all"));

/** As JSON has it after Go: no negative zero. */
export function parseJson(json: string): unknown {
  return JSON.parse(json, (_, value) => (value === 0 ? 0 : value));
}

function fallbackValue(bytes: Buffer, { span }: GuestDocument): unknown {
  const converted = convertDocument(bytes.subarray(span.start, span.end));
  return "error" in converted ? REFUSED : parseJson(converted.json.toString());
}

/** The documents that are not empty, read as the command would or by the fallback alone. */
export function valuesOf(text: string, reader: "either" | "fallback" = "either"): unknown[] | typeof REFUSED {
  const bytes = Buffer.from(text);
  const values = checker.toJson(bytes).map((document) => {
    if (document.status === "refused") return REFUSED;
    return document.status === "read" && reader === "either"
      ? parseJson(document.text)
      : fallbackValue(bytes, document);
  });
  return values.includes(REFUSED) ? REFUSED : values.filter((value) => value !== null);
}

/** The fallback reads only YAML, so a stream of JSON values is held to JSON.parse. */
function expectedValue(bytes: Buffer, document: GuestDocument): unknown {
  if (document.status === "refused") return REFUSED;
  try {
    if (/^\s*[[{]/.test(bytes.toString("utf8", 0, 64)))
      return parseJson(bytes.toString("utf8", document.span.start, document.span.end));
  } catch {}
  return fallbackValue(bytes, document);
}

export interface Comparison {
  taken: number;
  /** Well-formed, but left to the fallback. */
  passedOn: number;
  broken: number;
  /** The documents that the fast reader took, and that the fallback refuses or reads differently. */
  differing: string[];
}

export function compareReaders(texts: Iterable<string | Buffer>): Comparison {
  const comparison: Comparison = { taken: 0, passedOn: 0, broken: 0, differing: [] };
  for (const text of texts) {
    const bytes = Buffer.from(text);
    for (const document of checker.toJson(bytes)) {
      const expected = expectedValue(bytes, document);
      if (document.status !== "read") comparison[expected === REFUSED ? "broken" : "passedOn"]++;
      else if (isDeepStrictEqual(parseJson(document.text), expected)) comparison.taken++;
      else comparison.differing.push(bytes.toString("utf8", document.span.start, document.span.end));
    }
  }
  return comparison;
}
