import type { Workspace } from "./workspace.ts";

/** This is an earlier state of a Git checkout. */
export interface Revision {
  /** The user calls it this. */
  revision: string;
  commit: string;
  /** It has the paths of the checkout, so a rendering that no change touches is made once for both. */
  workspace: Workspace;
  /** This maps the real path of each file that Git takes for renamed to the one that it had. */
  moves: Map<string, string>;
  /** Git ignores the file, so the workspace has it as it is now, for renderings that need it. */
  isIgnored(path: string): boolean;
}
