/** Loads the command's bundle with the bytecode that the build kept, which saves most of the time that it takes to start. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { orElse } from "../util/errors.ts";

export const BUNDLE = "command.cjs";

/** V8 refuses another version's bytecode, but holds it to no more than the source's length. The bundler removes it. */
export function cacheFileIn(folder: string): string {
  return join(folder, `command-${process.platform}-${process.arch}.cache`);
}

/** The bundle is ASCII. Code that is run in this way cannot use `import()`. */
export function runBundle(folder: string, require: (name: string) => unknown): Script {
  const filename = join(folder, BUNDLE);
  const source = `(function (require, __filename) {${readFileSync(filename, "latin1")}\n})`;
  const cachedData = orElse(() => readFileSync(cacheFileIn(folder)), undefined);
  const script = new Script(source, { filename, cachedData });
  script.runInThisContext()(require, filename);
  return script;
}
