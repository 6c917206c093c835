import { randomBytes } from "node:crypto";
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Replaces a file in one step, or leaves it as it was. */
export function writeWhole(file: string, text: string): void {
  const exists = existsSync(file);
  const target = exists ? realpathSync.native(file) : file;
  const temporary = join(dirname(target), `.${basename(target)}.${randomBytes(4).toString("hex")}.tmp`);
  try {
    writeFileSync(temporary, text, { flag: "wx", flush: true, mode: exists ? statSync(target).mode : undefined });
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}
