import type { CheckedObject, GuestFinding } from "../runtime/checker.ts";
import type { Place } from "./results.ts";

/** One text of manifests. */
export interface Input {
  file: string;
  /** Gives UTF-8, or throws why it cannot. */
  read(): Buffer;
  /** Whether it is meant to hold manifests, so that it is never skipped for not parsing. */
  isExpected: boolean;
  /** Where a finding in rendered text is written. Without this it is placed in `file` itself. */
  place?(object: CheckedObject["object"], finding: GuestFinding): Place;
}

/** Objects that would be applied together, and so can refer to each other. */
export type InputSet = Input[];
