import type { ObjectId } from "./records.ts";

/** This is one name in a comment, an annotation or an entry of `ignores`. */
export interface Ignore {
  by: "comment" | "annotation" | "path";
  file: string;
  line?: number;
  column?: number;
  /** An annotation stands on this object. */
  object?: ObjectId;
  /** The annotation's object is deployed to the cluster of this id. */
  cluster?: number;
  /** The annotation is for this container alone. */
  container?: string;
  name: string;
  reason: string;
  /** From this date or time on, it hides nothing. It is as the user wrote it, and may be neither. */
  expires?: string;
  /** It was written for another tool, so it need not give a reason or hide anything. */
  isForPeer?: boolean;
  isUsed: boolean;
  /** The run may not have seen all that it covers. */
  mayServeElsewhere?: boolean;
}
