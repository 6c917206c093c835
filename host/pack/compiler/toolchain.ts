/** Finds the AssemblyScript compiler, which only those who build need to have. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type binaryen from "assemblyscript/binaryen";
import { peerDependencies } from "../../../package.json";
import { packageRoot } from "../../installation.ts";
import { causeOf, orElse, UserError } from "../../util/errors.ts";

/** The version is exact, since the module's allocator depends on the standard library's internals. */
export const COMPILER_VERSION: string = peerDependencies.assemblyscript;

export const INSTALL_COMPILER: string = `npm install --save-dev --save-exact assemblyscript@${COMPILER_VERSION}`;

export interface Toolchain {
  asc: typeof import("assemblyscript/asc");
  syntax: typeof import("assemblyscript");
  tools: typeof binaryen;
}

/** The pack's own compiler comes before the one beside wardpack. */
export function findCompiler(root: string): { folder: string; version: unknown } | undefined {
  const above = (base: string) => {
    const manifest = createRequire(join(base, "package.json")).resolve("assemblyscript/package.json");
    return { folder: dirname(manifest), version: JSON.parse(readFileSync(manifest, "utf8")).version };
  };
  return orElse(() => above(resolve(root)), undefined) ?? orElse(() => above(packageRoot), undefined);
}

export async function loadToolchain(root: string): Promise<Toolchain> {
  const found = findCompiler(root);
  const refusal = (cause: string, command = INSTALL_COMPILER): UserError =>
    new UserError(`${cause}. In ${resolve(root)}, run:\n\n  ${command}`);
  if (!found) throw refusal("building needs the AssemblyScript compiler, which is not installed");
  if (found.version !== COMPILER_VERSION)
    throw refusal(`building needs AssemblyScript ${COMPILER_VERSION}, but ${found.folder} is ${found.version}`);
  const load = (file: string) => import(pathToFileURL(join(found.folder, file)).href);
  try {
    return {
      asc: await load("dist/asc.js"),
      syntax: await load("dist/assemblyscript.js"),
      tools: (await load("lib/binaryen.js")).default,
    };
  } catch (error) {
    throw new UserError(
      `the compiler in ${found.folder} does not load: ${causeOf(error)}; remove it and install it again`,
    );
  }
}
