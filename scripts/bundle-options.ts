/** The command and the library are bundled with the same options. */
import type { BuildOptions } from "esbuild";

export const FOR_NODE: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  logLevel: "warning",
};

/** CommonJS has no `import.meta`, and all bundles share one copy of the YAML library. */
export const HOST_CODE: BuildOptions = {
  banner: { js: '"use strict";\nconst bundleUrl = require("node:url").pathToFileURL(__filename);' },
  define: { "import.meta.url": "bundleUrl" },
  plugins: [
    {
      name: "shared-yaml",
      setup: (plugin) => plugin.onResolve({ filter: /^yaml$/ }, () => ({ path: "./yaml.cjs", external: true })),
    },
  ],
};
