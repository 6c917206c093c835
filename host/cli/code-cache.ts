/** Loads the command's bundles with the bytecode that the build kept, which saves most of the time that it takes to start. */

import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Script } from "node:vm";
import { orElse } from "../util/errors.ts";

export const BUNDLE = "command.cjs";

/** V8 refuses another version's bytecode, but holds it to no more than the source's length. The bundler removes it. */
export function cacheFileOf(bundle: string): string {
  return join(dirname(bundle), `${basename(bundle, ".cjs")}-${process.platform}-${process.arch}.cache`);
}

/** Code that is run in this way cannot use `import()`. */
export class Bundles {
  readonly loaded = new Map<string, { script: Script; exports: unknown }>();

  constructor(
    private readonly folder: string,
    private readonly requireOther: (name: string) => unknown,
  ) {}

  /** The bundles get this for their `require`, and so load each other in the same way. */
  readonly require = (name: string): unknown => {
    const filename = name.endsWith(".cjs") ? resolve(this.folder, name) : "";
    if (dirname(filename) !== this.folder) return this.requireOther(name);
    return (this.loaded.get(filename) ?? this.#run(filename)).exports;
  };

  #run(filename: string): { exports: unknown } {
    const source = `(function (exports, require, module, __filename) {${readFileSync(filename, "utf8")}\n})`;
    const cachedData = orElse(() => readFileSync(cacheFileOf(filename)), undefined);
    const module = { script: new Script(source, { filename, cachedData }), exports: {} };
    this.loaded.set(filename, module);
    module.script.runInThisContext()(module.exports, this.require, module, filename);
    return module;
  }
}
