/** Writes the new versions of many files at once, since starting `cp` and waiting for the disk cost most of a write. */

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
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import pLimit from "p-limit";
import { orElse } from "../util/errors.ts";
import { copyOwnership, copyWithAttributes, temporaryNameIn, writeTargetOf } from "./atomic-write.ts";
import { type Temporary, temporary } from "./cleanup.ts";

const MOST_OPEN_FILES = 32;
const waitForDisk = promisify(fsync);

export interface Write {
  path: string;
  bytes: Buffer;
}

export interface Stage {
  /** Each is for the option `staged` of `writeAtomically`, which writes a file that has none by itself. */
  files: (string | undefined)[];
  remove(): Promise<void>;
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

/** Puts each file's new version on the disk, in a temporary folder, and changes none of the files. */
export async function stageAll(writes: Write[]): Promise<Stage> {
  const [first] = writes;
  const folder = first && orElse(() => folderBeside(first.path), undefined);
  const clones = folder ? orElse(() => cloneAll(writes, folder.path), []) : [];
  const files = await pLimit(MOST_OPEN_FILES).map(clones, (clone, index) =>
    fill(clone, writes[index] as Write).catch(() => undefined),
  );
  return { files, remove: async () => folder?.remove() };
}
