/** Replaces a file in one step, so that a kill or a full disk leaves either the old one or the new. */
import { randomBytes } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { causeOf, errorCode } from "../errors.ts";

const CHANGED_MEANWHILE = "something else changed the file during the run";

/** Neither wardpack nor kubectl takes such a name for a manifest's. */
const TEMPORARY_NAME = /^\.wardpack-(\d+)-[\da-f]{8}\.tmp$/;

const WRITE_CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it would pass the limit on a file's size",
  EROFS: "the file system is read-only",
  EBUSY: "it is a mount point; mount its folder instead",
};

export function causeOfWriting(error: unknown): string {
  return WRITE_CAUSES[errorCode(error) ?? ""] ?? causeOf(error);
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Why a regular file must not be replaced, if so. */
export function objectionToReplacing(path: string, { nlink }: Stats): string | undefined {
  // A rename would not ask.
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

function copyOwnership(descriptor: number, { uid, gid, mode }: Stats): void {
  const own = fstatSync(descriptor);
  try {
    if (own.uid !== uid || own.gid !== gid) fchownSync(descriptor, uid, gid);
  } catch (error) {
    throw errorCode(error) === "EPERM" ? new Error("the new file could not be given the old one's owner") : error;
  }
  // After the owner, whose change clears some bits.
  fchmodSync(descriptor, mode & 0o7777);
}

/** Throws, and leaves the file as it is, unless it still holds `expected`. A symbolic link stays, and its target changes. */
export function replaceFile(path: string, expected: Buffer, bytes: Buffer): void {
  const target = realpathSync.native(path);
  sweep(dirname(target));
  const temporary = join(dirname(target), `.wardpack-${process.pid}-${randomBytes(4).toString("hex")}.tmp`);
  const descriptor = openSync(temporary, "wx", 0o600);
  try {
    try {
      writeFileSync(descriptor, bytes);
      copyOwnership(descriptor, statSync(target));
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    if (!readFileSync(target).equals(expected)) throw new Error(CHANGED_MEANWHILE);
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
