import type { ProgressSink } from "../model/progress.ts";

export interface RemoteOptions {
  /** Without this, only mapped folders and the cache are used. */
  allowsRemote: boolean;
  progress?: ProgressSink;
}
