/** A document as it is written: where each value and entry stands. Offsets count UTF-16 units. */
import type { Span } from "../model/records.ts";

export interface Written extends Span {
  /** `opaque` is an alias, or a pair in a list without braces of its own. */
  kind: "scalar" | "map" | "list" | "opaque";
  /** Whether it is a collection in brackets. */
  isFlow: boolean;
  entries: Entry[];
  tag?: string;
  /** The name of the anchor by which it is shared: as an alias, or as what one refers to. */
  sharedAs?: string;
  hasMergeKey?: boolean;
}

/** A key or a dash, and its value. A span never includes the comment that follows it. */
export interface Entry extends Span {
  /** What kubectl calls the key. Absent in a list, and for a merge key. */
  name?: string;
  key?: Written;
  /** The end of the colon or dash, and of the value's anchor and tag. Absent for a key without a colon. */
  lead?: number;
  value: Written;
  /** Where the comma after it stands. */
  comma?: number;
}

export interface Tree {
  /** It ends in a line feed, even where the document does not. */
  text: string;
  root: Written;
  isJson: boolean;
  comments: Span[];
}

export function isCollection({ kind }: Written): boolean {
  return kind === "map" || kind === "list";
}

/** The value, and all the values within it. */
export function* valuesIn(value: Written): Generator<Written> {
  const waiting = [value];
  // An array's iterator also visits what is added on the way.
  for (const next of waiting) {
    yield next;
    for (const entry of next.entries) waiting.push(entry.value);
  }
}
