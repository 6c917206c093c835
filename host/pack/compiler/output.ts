/** Puts a pack's files into its build/ folder. */

import { mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeGenerated } from "../../system/atomic-write.ts";
import { orUserError } from "../../util/errors.ts";
import { LISTING_FILES } from "./listing.ts";

type Files = ReadonlyMap<string, Uint8Array | string>;

/** Only what a build writes is removed. `wardpack verify` names anything else. */
function removeStale(folder: string, files: Files): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) {
      if (entry.name.endsWith(".wasm") && !files.has(entry.name)) rmSync(path);
    } else if (!files.has(`${entry.name}.wasm`) && readdirSync(path).includes("artifacthub-pkg.yml")) {
      for (const file of LISTING_FILES) rmSync(join(path, file), { force: true });
      if (readdirSync(path).length === 0) rmdirSync(path);
    }
  }
}

/** A command that is running meanwhile never reads half a file. */
export function writeOutput(folder: string, files: Files): void {
  orUserError(`cannot write ${folder}`, () => {
    for (const [path, data] of files) {
      const file = join(folder, path);
      mkdirSync(dirname(file), { recursive: true });
      writeGenerated(file, data);
    }
    removeStale(folder, files);
  });
}
