/** Replaces many files at once, since starting `cp` and waiting for the disk cost most of a write. */

import {
  closeSync,
  constants,
  fsync,
  ftruncateSync,
  mkdirSync,
  openSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { rename } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import pLimit from "p-limit";
import { orElse } from "../util/errors.ts";
import { copyOwnership, copyWithAttributes, temporaryNameIn, writeAtomically, writeTargetOf } from "./atomic-write.ts";
import { type Temporary, temporary } from "./cleanup.ts";

const MOST_OPEN_FILES = 32;
/** Node has as many threads, so no rename waits in a queue once it is confirmed. */
const PARALLEL_RENAMES = 4;
const waitForDisk = promisify(fsync);

export interface Write {
  path: string;
  bytes: Buffer;
  /** Runs at the last moment, and throws to leave the file as it is. */
  confirm(): void;
}

function folderBeside(path: string): Temporary {
  const folder = temporaryNameIn(dirname(writeTargetOf(path)));
  return temporary(() => {
    mkdirSync(folder, 0o700);
    return folder;
  });
}

/** Gives a copy of each file with its attributes, or none at all. */
function cloneAll(writes: Write[], folder: string): string[] {
  const [links, copies] = [join(folder, "links"), join(folder, "copies")];
  mkdirSync(links);
  for (const [index, { path }] of writes.entries()) symlinkSync(resolve(path), join(links, String(index)));
  return copyWithAttributes(links, copies) ? writes.map((_, index) => join(copies, String(index))) : [];
}

async function fill(clone: string, { path, bytes }: Write): Promise<string> {
  // Emptying the file first would make ext4 write it out at once.
  const descriptor = openSync(clone, constants.O_WRONLY | constants.O_NOFOLLOW);
  try {
    writeFileSync(descriptor, bytes);
    ftruncateSync(descriptor, bytes.length);
    copyOwnership(descriptor, statSync(path), true);
    await waitForDisk(descriptor);
    return clone;
  } finally {
    closeSync(descriptor);
  }
}

async function replace({ path, bytes, confirm }: Write, staged: string | undefined): Promise<void> {
  if (staged !== undefined) {
    const target = writeTargetOf(path);
    confirm();
    try {
      return await rename(staged, target);
    } catch {
      // The file lies on another file system, or else writing it alone meets the same fault.
    }
  }
  // A signal takes effect here, between two files.
  await nextTurn();
  writeAtomically(path, [bytes], { needsOwner: true, confirm });
}

/** Each file keeps its owner and attributes, and is replaced in one step or not at all. */
export async function replaceAll(writes: Write[]): Promise<PromiseSettledResult<void>[]> {
  const [first] = writes;
  const folder = first && orElse(() => folderBeside(first.path), undefined);
  const clones = folder ? orElse(() => cloneAll(writes, folder.path), []) : [];
  const staged = await pLimit(MOST_OPEN_FILES).map(clones, (clone, index) =>
    fill(clone, writes[index] as Write).catch(() => undefined),
  );
  const limit = pLimit(PARALLEL_RENAMES);
  const outcomes = await Promise.allSettled(writes.map((write, index) => limit(replace, write, staged[index])));
  await folder?.remove();
  return outcomes;
}
