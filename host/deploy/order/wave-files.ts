/** Writes a folder with one file for each wave. */

import { lstatSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../system/cleanup.ts";
import { readHead } from "../../system/read.ts";
import { causeOf, errorCode, orUserError, UserError, unlessMissing } from "../../util/errors.ts";
import { yamlStream } from "./output.ts";
import type { Wave } from "./waves.ts";

/** This matches all that a script's `wave-*.yaml` would run. */
const WAVE_NAME = /^wave-.*\.yaml$/;
const MARK = "# Written by wardpack order, which replaces this file.\n";

function isOurs(file: string): boolean {
  return lstatSync(file).isFile() && readHead(file, MARK.length) === MARK;
}

export class WaveFolder {
  /** These are the waves of an earlier run. */
  readonly stale: string[];

  /** Throws if somebody else's file is named like a wave. */
  constructor(private readonly folder: string) {
    const names = this.#attempt(() => unlessMissing(() => readdirSync(folder))) ?? [];
    this.stale = names.filter((name) => WAVE_NAME.test(name)).map((name) => join(folder, name));
    const foreign = this.#attempt(() => this.stale.find((file) => !isOurs(file)));
    if (foreign) throw new UserError(`${foreign} was not written by "wardpack order"; move it, or name another folder`);
  }

  /** Returns the files in their order. A failure to write them leaves the earlier ones as they were. */
  replace(waves: Wave[]): string[] {
    const digits = Math.max(2, String(waves.length).length);
    const nameOf = (index: number): string => `wave-${String(index + 1).padStart(digits, "0")}.yaml`;
    return this.#attempt(() => {
      mkdirSync(this.folder, { recursive: true });
      const { path: drafts, remove } = temporaryFolder(join(this.folder, ".wardpack-"));
      try {
        for (const [index, wave] of waves.entries()) {
          // The file is private, since a wave may hold Secrets.
          writeFileSync(join(drafts, nameOf(index)), MARK + [...yamlStream(wave)].join(""), { mode: 0o600 });
        }
        for (const file of this.stale) rmSync(file);
        return waves.map((_, index) => {
          const file = join(this.folder, nameOf(index));
          renameSync(join(drafts, nameOf(index)), file);
          return file;
        });
      } finally {
        void remove();
      }
    });
  }

  #attempt<T>(action: () => T): T {
    const describe = (error: unknown) => (errorCode(error) === "ENOTDIR" ? "it is not a folder" : causeOf(error));
    return orUserError(`cannot write the waves to ${this.folder}`, action, describe);
  }
}
