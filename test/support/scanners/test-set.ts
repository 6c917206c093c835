import { readFileSync } from "node:fs";
import { parseAllDocuments } from "yaml";
import { listAt, textAt } from "../../../host/util/values.ts";

/** This says whether the scanner's check flags any of these objects, when it sees them together. */
export interface Verdict {
  check: string;
  /** This is the test's place in the checkout. */
  source: string;
  objects: object[];
  flagged: boolean;
}

export interface TestSet {
  /** These are the ids of all the scanner's checks. */
  checks: string[];
  verdicts: Verdict[];
}

export const textOf = (file: string) => readFileSync(file, "utf8");

/** The objects in a text of YAML or JSON, with a List's items in place of the List. */
export function objectsIn(text: string): object[] {
  return parseAllDocuments(text, { merge: true, uniqueKeys: false })
    .map((document) => document.toJS())
    .flatMap((value) => (textAt(value, "kind") === "List" ? listAt(value, "items") : [value]))
    .filter((value) => textAt(value, "kind"));
}
