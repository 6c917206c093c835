/** This is the contract between the renderers and what brings charts and sources that are not in the workspace. */

import type { Config } from "../config/config.ts";
import type { Omission } from "../model/deployment.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** As in Flux, the first of these that is set counts. With none it is the remote's HEAD. */
export interface GitRef {
  commit?: string;
  /** This is a full name such as refs/heads/main, or whatever Argo CD and Kustomize take: a branch, a tag or a commit. */
  name?: string;
  semver?: string;
  tag?: string;
  branch?: string;
}

/** As in Flux, the first of `digest`, `semver` and `tag` that is set counts. With none it is `latest`. */
export interface OciRef {
  digest?: string;
  semver?: string;
  semverFilter?: string;
  tag?: string;
}

export type Address =
  | { type: "git"; url: string; ref: GitRef }
  /**
   * The layer of this media type is unpacked, or without one the first. A chart's archive gives the chart's own folder.
   * `isChart` says that a release asks for it.
   */
  | { type: "oci"; url: string; ref: OciRef; mediaType?: string; isInsecure?: boolean; isChart?: boolean }
  /** `url` is that of a Helm repository, or starts with oci://. `version` may be a range, or empty for the newest. */
  | { type: "chart"; url: string; name: string; version: string; isInsecure?: boolean }
  | { type: "file"; url: string; lookup?: Lookup };

/** The file need not exist. That it does not is cached, and a folder that stands for its server has the last word. */
export interface Lookup {
  /** A flag names the server, so it needs no --allow-remote and gets the login in the address. A mirror does neither. */
  isFromFlag?: boolean;
  /** A recent "not found" is believed without asking again. */
  trustsAbsence?: boolean;
}

/** `path` is the real path of a folder, or of the file. Nothing may be written there. If `isMapped`, it is the user's own. */
export type Fetched = { path: string; isMapped: boolean } | { omission: Omission; lack?: "absent" | "uncached" };

export interface Checkout {
  /** These are the URLs of its remotes. */
  urls: string[];
  /** These are the branch that is checked out, and the remotes' default branches. */
  branches: string[];
}

export interface Remote {
  /**
   * Looks in `repositories`, then in the cache, and then, only if the run allows it, at the address.
   * It never throws for a bad address, and one address is fetched once however often it is asked for.
   * Mapped folders are read from `workspace`, or else from the disk.
   */
  fetch(address: Address, config: Config, workspace?: Workspace): Promise<Fetched>;
  /** Describes the Git checkout whose root is given. */
  checkoutAt(root: string): Checkout;
}

export const NO_REMOTE: Remote = {
  fetch: async () => ({ omission: { cause: "its source is remote", remedy: "run the wardpack command to fetch it" } }),
  checkoutAt: () => ({ urls: [], branches: [] }),
};
