/** Says whether a user's manifest can be replaced without losing something. */

import { accessSync, constants, existsSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { TEMPORARY_NAME, writeTargetOf } from "../../system/atomic-write.ts";
import { errorCode, orElse } from "../../util/errors.ts";

/** Root may write anything, so the owner's bit is asked too. */
function isWritable(path: string): boolean {
  return orElse(() => {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & constants.S_IWUSR) !== 0;
  }, false);
}

/** Says why a file must not be replaced, if so. */
export function objectionToReplacing(path: string): string | undefined {
  const stats = orElse(() => statSync(path), undefined);
  if (!stats?.isFile()) return stats ? 'it is no regular file; pipe it to "-"' : "the file has gone since it was read";
  if (!isWritable(path)) return "the file is read-only";
  if (!isWritable(dirname(realpathSync.native(path)))) return "the file's folder is read-only";
  return stats.nlink > 1 ? "the file has other hard links, which would keep the old text" : undefined;
}

function isRunning(processId: number): boolean {
  try {
    return processId !== process.pid && process.kill(processId, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

const swept = new Set<string>();

/** Removes what a killed run left in the folder. */
export function sweepAround(path: string): void {
  const folder = orElse(() => dirname(writeTargetOf(path)), "");
  if (swept.has(folder)) return;
  swept.add(folder);
  try {
    for (const name of readdirSync(folder)) {
      const owner = TEMPORARY_NAME.exec(name)?.[1];
      if (owner && !isRunning(Number(owner))) rmSync(join(folder, name), { recursive: true });
    }
  } catch {
    // They do no harm where they are.
  }
}

export function requireUnchanged(path: string, expected: Buffer): void {
  if (!existsSync(path) || !readFileSync(path).equals(expected))
    throw new Error("something else changed the file during the run");
}
