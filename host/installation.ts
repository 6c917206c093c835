import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Both host/ and the bundle's dist/ lie directly below it. */
export const packageRoot: string = fileURLToPath(new URL("..", import.meta.url));

/** The built modules that come with the package. */
export const packFolder: string = join(packageRoot, "build");

/** Loads a part of the host that has a bundle of its own, so that a run which does not need it never parses it. */
export function loadBundle<T>(name: string): T {
  // The command has a `require` of its own, which uses the bytecode that the build kept.
  const load = typeof require === "function" ? require : createRequire(import.meta.url);
  return load(join(packageRoot, "dist", `${name}.cjs`));
}
