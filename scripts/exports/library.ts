/** This bundles the library as CommonJS. The ES module only passes it on, so a program that loads both has one `SettingsError`. */
import { writeFileSync } from "node:fs";
import { build } from "esbuild";

export async function bundleLibrary(): Promise<void> {
  await build({
    entryPoints: ["host/library/index.ts"],
    outfile: "dist/library.cjs",
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    packages: "external",
    // Jest runs no import() unless Node is given a flag.
    supported: { "dynamic-import": false },
    banner: { js: '"use strict";\nconst bundleUrl = require("node:url").pathToFileURL(__filename);' },
    define: { "import.meta.url": "bundleUrl" },
    logLevel: "warning",
    plugins: [
      {
        name: "shared-yaml",
        setup: (plugin) => plugin.onResolve({ filter: /^yaml$/ }, () => ({ path: "./yaml.cjs", external: true })),
      },
    ],
  });
  writeFileSync("dist/library.js", 'export { loadPack, SettingsError } from "./library.cjs";\n');
}
