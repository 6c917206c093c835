/** This file builds the package's exports. The component must have been made. */
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import manifest from "../../package.json";
import { FOR_NODE, HOST_CODE } from "../bundle-options.ts";
import { writeLicences } from "../licences.ts";
import { bundleBrowserExport } from "./browser.ts";
import { writeDeclarations } from "./declarations.ts";

const library = build({
  ...FOR_NODE,
  ...HOST_CODE,
  entryPoints: ["host/library/index.ts"],
  outfile: "dist/library.cjs",
  // Any other package is absent from an installation.
  external: Object.keys(manifest.dependencies),
  metafile: true,
  // Jest runs no import() unless Node is given a flag.
  supported: { "dynamic-import": false },
}).then(({ metafile }) => writeLicences(metafile));
await Promise.all([library, bundleBrowserExport()]);
// The ES module only passes the CommonJS one on, so a program that loads both has one `SettingsError`.
writeFileSync("dist/library.js", 'export { loadPack, SettingsError } from "./library.cjs";\n');
writeDeclarations();
