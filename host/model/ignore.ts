import type { ObjectId } from "./records.ts";

/** This is one name in a comment, an annotation or an entry of `ignores`. */
export interface Ignore {
  by: "comment" | "annotation" | "path";
  file: string;
  line?: number;
  column?: number;
  /** An annotation stands on this object. */
  object?: ObjectId;
  name: string;
  reason: string;
  isUsed: boolean;
  /** The run may not have seen all that it covers. */
  mayServeElsewhere?: boolean;
}
