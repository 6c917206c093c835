/** Reads --base, for a run of `check` that has an earlier state to compare with. */

import type { FileTarget } from "../../pipeline/options.ts";
import { FileUpdates } from "../../pipeline/update.ts";
import type { Remote } from "../../render/remote.ts";
import { readRevision } from "../../system/revision.ts";
import { UserError } from "../../util/errors.ts";
import { STANDARD_INPUT, type Workspace } from "../../workspace/workspace.ts";
import type { Arguments } from "../flags/command.ts";

export function updatesFor(
  given: Arguments,
  { paths, within }: FileTarget,
  disk: Workspace,
): (remote: Remote) => FileUpdates {
  const revision = given.get("base");
  if (revision !== undefined && paths.includes(STANDARD_INPUT))
    throw new UserError("--base needs files, since Git has no earlier version of standard input");
  const base = revision
    ? readRevision(disk, within ? [within] : paths, revision, given.has("allow-remote"))
    : undefined;
  return (remote) => new FileUpdates(base, remote);
}
