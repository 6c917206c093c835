/** This bundles the command. One CommonJS file starts fastest; the heavy libraries get their own, loaded when needed. */
import { chmodSync, rmSync } from "node:fs";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { BUNDLE, cacheFileIn } from "../host/cli/code-cache.ts";
import { writeLicences } from "./licences.ts";

const shared: BuildOptions = { bundle: true, platform: "node", target: "node20", format: "cjs", logLevel: "warning" };

async function bundleLibrary(options: BuildOptions): Promise<void> {
  writeLicences((await build({ ...shared, ...options, metafile: true })).metafile);
}

await bundleLibrary({ entryPoints: ["yaml"], outfile: "dist/yaml.cjs" });

const BUNDLE_URL = 'const bundleUrl = require("node:url").pathToFileURL(__filename);';

await bundleLibrary({ entryPoints: ["host/cel/patterns.ts"], outfile: "dist/patterns.cjs", external: ["re2js"] });
await bundleLibrary({ entryPoints: ["host/cel/rules.ts"], outfile: "dist/cel.cjs", external: ["re2js"] });

/** This empties what the Kubernetes client imports for work that it is never given: above all, its generated API classes. */
const withoutUnusedImports: Plugin = {
  name: "unused",
  setup(plugin) {
    const filter = /^(\.\/gen\/index\.js|node-fetch|js-yaml|jsonpath-plus|openid-client|hpagent|socks-proxy-agent)$/;
    plugin.onResolve({ filter }, ({ path }) => ({ path, namespace: "unused" }));
    plugin.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
  },
};

await bundleLibrary({
  entryPoints: ["host/cluster/client/library.ts"],
  outfile: "dist/cluster.cjs",
  plugins: [withoutUnusedImports],
});

await bundleLibrary({ entryPoints: ["host/net/client.ts"], outfile: "dist/net.cjs" });

const hostCode: BuildOptions = {
  // It comes with no licence file to put beside the bundle.
  external: ["rfc6902"],
  minifyWhitespace: true,
  legalComments: "none",
  lineLimit: 200,
  banner: { js: `"use strict";\n${BUNDLE_URL}` },
  define: { "import.meta.url": "bundleUrl" },
  plugins: [
    {
      name: "bundled-yaml",
      setup: (plugin) => plugin.onResolve({ filter: /^yaml$/ }, () => ({ path: "./yaml.cjs", external: true })),
    },
  ],
};

rmSync(cacheFileIn("dist"), { force: true });
await bundleLibrary({ ...hostCode, entryPoints: ["host/cli/main.ts"], outfile: `dist/${BUNDLE}` });
await bundleLibrary({
  ...hostCode,
  entryPoints: ["host/pack/compiler/worker.ts"],
  outfile: "dist/compiler-worker.cjs",
});

await build({
  ...shared,
  entryPoints: ["host/cli/start.ts"],
  outfile: "dist/wardpack.cjs",
  banner: { js: "#!/usr/bin/env node" },
});
chmodSync("dist/wardpack.cjs", 0o755);
