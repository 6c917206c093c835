/** Replaces a user's manifest, unless that would lose something. */
import {
  accessSync,
  constants,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { errorCode } from "../../errors.ts";
import { landingOf, TEMPORARY_NAME, writeWhole } from "../../write-whole.ts";

/** Root may write anything, so the owner's bit is asked too. */
function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & constants.S_IWUSR) !== 0;
  } catch {
    return false;
  }
}

/** Why a regular file must not be replaced, if so. */
export function objectionToReplacing(path: string, { nlink }: Stats): string | undefined {
  if (!isWritable(path)) return "the file is read-only";
  if (!isWritable(dirname(realpathSync.native(path)))) return "the file's folder is read-only";
  return nlink > 1 ? "the file has other hard links, which would keep the old text" : undefined;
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
function sweep(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  try {
    for (const name of readdirSync(folder)) {
      const owner = TEMPORARY_NAME.exec(name)?.[1];
      if (owner && !isRunning(Number(owner))) rmSync(join(folder, name));
    }
  } catch {
    // They do no harm where they are.
  }
}

/** Throws, and leaves the file as it is, unless it still holds `expected`. */
export function replaceFile(path: string, expected: Buffer, bytes: Buffer): void {
  const confirm = (): void => {
    if (!existsSync(path) || !readFileSync(path).equals(expected))
      throw new Error("something else changed the file during the run");
  };
  sweep(dirname(landingOf(path)));
  writeWhole(path, [bytes], { needsOwner: true, confirm });
}
