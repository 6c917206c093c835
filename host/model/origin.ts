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
}

/** This is one link of a chain. An object that caused a rendering, such as a release of a chart, is the parent of its output. */
export interface Origin {
  parent?: Origin;
  /**
   * Gives the place, or the field of the parent that supplied the value.
   * It gives undefined for a place in a file that the user did not ask about.
   */
  trace(field: Field, wantsExcerpt: boolean): Trace | { inParent: Pick<Field, "object" | "path"> } | undefined;
}

export function traceToSource(origin: Origin | undefined, field: Field, wantsExcerpt: boolean): Trace | undefined {
  const step = origin?.trace(field, wantsExcerpt);
  if (!step || !("inParent" in step)) return step;
  return traceToSource(origin?.parent, { ...field, ...step.inParent }, wantsExcerpt);
}
