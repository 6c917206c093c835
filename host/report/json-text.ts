/** Writes JSON in pieces, fit for a terminal or a CI job's log. */
import { escaped } from "../util/printable.ts";

/** `JSON.stringify` leaves these as they are, though a terminal or a runner acts on them. */
const ACTIVE = /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]|#(?=\p{DI}*#\p{DI}*(?:vso)?\[)/gu;

/** It parses to the same value as what `JSON.stringify` gives. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(ACTIVE, escaped);
}

/** Each item gets a line. */
export function* jsonList<T>(
  items: T[],
  toJson: (item: T, index: number) => string = (item) => jsonText(item),
): Generator<string> {
  for (const [index, item] of items.entries()) yield `${index === 0 ? "[" : ","}\n  ${toJson(item, index)}`;
  yield items.length === 0 ? "[]" : "\n ]";
}
