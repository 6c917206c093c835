import type { Finding, Place, Rendering } from "../check/results.ts";
import type { GuestFinding, ObjectName } from "../runtime/checker.ts";

/** Where a finding in rendered text is written. */
export interface Origin extends Place {
  /** The same for one fault in one written object, whichever rendering shows it. */
  fault: string;
  writtenName?: Finding["writtenName"];
}

/** What an input that a program printed knows of its sources. */
export interface Rendered {
  by: Rendering;
  /** The same in every rendering of one written object, which is counted once. Absent if it is not counted. */
  identity?: string;
  /** Undefined for a finding in a file that the user did not ask about. */
  trace(object: ObjectName, finding: GuestFinding, wantsExcerpt: boolean): Origin | undefined;
}

/** One text of manifests. */
export interface Input {
  file: string;
  /** Gives UTF-8, or throws why it cannot. */
  read(): Buffer;
  /** Whether it is meant to hold manifests, so that it is never skipped for not parsing. */
  isExpected: boolean;
  /** Why it is skipped if it turns out to be a template. Without this, that is an error. */
  templateExcuse?: string;
  rendered?: Rendered;
}

/** Objects that would be applied together, and so can refer to each other. */
export type InputSet = Input[];
