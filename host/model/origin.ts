/** Leads from a field of a rendered object back to the line that the user wrote. */

import type { ImagePart } from "./catalogue.ts";
import type { ObjectName } from "./records.ts";
import type { Finding, SourceLocation } from "./results.ts";

/** A rule speaks of this field of an object, which need not exist. */
export interface Field {
  object: ObjectName;
  /** This is a JSON pointer into the object. */
  path: string;
  rule: string;
  message: string;
  /** The field stands at this byte of the rendered object. */
  offset?: number;
  imagePart?: ImagePart;
}

export interface Trace extends SourceLocation {
  /** Every rendering that shows one fault of one written object gives the same text. */
  sourceKey?: string;
  writtenName?: Finding["writtenName"];
  template?: SourceLocation;
  givenAt?: Finding["givenAt"];
}

export interface Origin {
  /** Gives undefined where the field rests on an unknown value, or lies in a file that the user did not ask about. */
  trace(field: Field, wantsExcerpt: boolean): Trace | undefined;
}
