/** Replaces a file in one step, so that a kill or a full disk leaves either the old one or the new. */

import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  mkdtempSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { causeOf, errorCode } from "../util/errors.ts";
import { temporary } from "./cleanup.ts";
import { childProcess } from "./spawn.ts";

/** It holds the writer's process id. Neither wardpack nor kubectl takes such a name for a manifest's. */
export const TEMPORARY_NAME = /^\.wardpack-(\d+)-[\da-f]{8}\.tmp$/;

const CAUSES: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it would pass the limit on a file's size",
  EROFS: "the file system is read-only",
  EBUSY: "it is a mount point; mount its folder instead",
};

export interface WriteOptions {
  /** The write fails if the file cannot keep its owner. */
  needsOwner?: boolean;
  /** Runs at the last moment, and throws to leave the file as it is. */
  confirm?(): void;
}

export function causeOfWriting(error: unknown): string {
  return CAUSES[errorCode(error) ?? ""] ?? causeOf(error);
}

/** Says where writing to a path would land, whether or not something is there. */
export function writeTargetOf(path: string): string {
  const real = join(realpathSync.native(dirname(path)), basename(path));
  const isLink = lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? writeTargetOf(resolve(dirname(real), readlinkSync(real))) : real;
}

export function temporaryNameIn(folder: string): string {
  // Containers that share a folder have their process ids in common.
  const unique = Math.random().toString(16).slice(2, 10).padEnd(8, "0");
  return join(folder, `.wardpack-${process.pid}-${unique}.tmp`);
}

/** Node has no call for ACLs and extended attributes. Without its ACL, a file would give its group the mask's rights. */
export function copyWithAttributes(from: string, to: string): boolean {
  return childProcess().spawnSync("cp", ["-a", "-L", "--", from, to], { stdio: "ignore" }).status === 0;
}

/** `fill` writes a new file beside `target`, which then takes its name. A failure leaves nothing behind. */
function replaceFile(target: string, keepsAttributes: boolean, fill: (descriptor: number) => void): void {
  const path = temporaryNameIn(dirname(target));
  let descriptor = -1;
  const file = temporary(() => {
    descriptor = openSync(path, "wx", keepsAttributes ? 0o600 : 0o666);
    return path;
  });
  try {
    if (keepsAttributes) {
      closeSync(descriptor);
      copyWithAttributes(target, path);
      descriptor = openSync(path, constants.O_WRONLY | constants.O_TRUNC | constants.O_NOFOLLOW);
    }
    try {
      fill(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(path, target);
  } finally {
    void file.remove();
  }
}

export function copyOwnership(descriptor: number, { uid, gid, mode }: Stats, needsOwner?: boolean): void {
  const own = fstatSync(descriptor);
  try {
    if (own.uid !== uid || own.gid !== gid) fchownSync(descriptor, uid, gid);
  } catch (error) {
    if (needsOwner)
      throw errorCode(error) === "EPERM" ? new Error("the new file could not be given the old one's owner") : error;
  }
  // The mode comes after the owner, whose change clears some bits.
  fchmodSync(descriptor, mode & 0o7777);
}

/** Throws unless a file can be made beside `target`. */
export function requireWritableFolderOf(target: string): void {
  // A temporary file would hold signals back during the work that follows, which may wait for standard input.
  rmdirSync(mkdtempSync(join(dirname(target), ".wardpack-")));
}

/** The file keeps its mode, ACL and extended attributes. A symbolic link stays, and its target changes. */
export function writeAtomically(path: string, chunks: Iterable<string | Buffer>, options: WriteOptions = {}): void {
  // This comes first, since it refuses links that form a loop.
  const old = statSync(path, { throwIfNoEntry: false });
  // A rename would not ask.
  if (old) accessSync(path, constants.W_OK);
  replaceFile(writeTargetOf(path), old !== undefined, (descriptor) => {
    for (const chunk of chunks) writeFileSync(descriptor, chunk);
    if (old) copyOwnership(descriptor, old, options.needsOwner);
    fsyncSync(descriptor);
    options.confirm?.();
  });
}

/** This is for output that can be made again: it takes the name from whatever has it, even a link, and waits for no disk. */
export function writeGenerated(path: string, data: Uint8Array | string): void {
  replaceFile(path, false, (descriptor) => writeFileSync(descriptor, data));
}
