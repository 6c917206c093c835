import type { ObjectId } from "./records.ts";

/** One name in a comment, an annotation or an entry of `ignores`. */
export interface Ignore {
  by: "comment" | "annotation" | "path";
  file: string;
  line?: number;
  column?: number;
  /** Of an annotation. */
  object?: ObjectId;
  name: string;
  reason: string;
  isUsed: boolean;
  /** Whether the run may not have seen all that it covers. */
  mayServeElsewhere?: boolean;
}
