/** Bundles the command. One CommonJS file starts fastest; `yaml` and CEL get their own, loaded when needed. */
import { chmodSync, copyFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";

const shared: BuildOptions = { bundle: true, platform: "node", target: "node20", format: "cjs", logLevel: "warning" };

await build({ ...shared, entryPoints: ["yaml"], outfile: "dist/yaml.cjs" });
copyFileSync("node_modules/yaml/LICENSE", "dist/yaml.LICENSE");

const BUNDLE_URL = 'const bundleUrl = require("node:url").pathToFileURL(__filename);';

await build({
  ...shared,
  entryPoints: ["host/crd/cel/rules.ts"],
  outfile: "dist/cel.cjs",
  banner: { js: `"use strict";\n${BUNDLE_URL}` },
  define: { "import.meta.url": "bundleUrl" },
});
copyFileSync("node_modules/@marcbachmann/cel-js/LICENSE", "dist/cel.LICENSE");

await build({
  ...shared,
  entryPoints: ["host/main.ts"],
  outfile: "dist/wardpack.cjs",
  packages: "external",
  banner: {
    js: `#!/usr/bin/env node\n"use strict";\n${BUNDLE_URL}`,
  },
  define: { "import.meta.url": "bundleUrl" },
  plugins: [
    {
      name: "bundled-yaml",
      setup: (plugin) => plugin.onResolve({ filter: /^yaml$/ }, () => ({ path: "./yaml.cjs", external: true })),
    },
  ],
});
chmodSync("dist/wardpack.cjs", 0o755);
