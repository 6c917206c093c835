/** This bundles the command as CommonJS, which starts fastest. The heavy libraries get files of their own, loaded when needed. */
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { globSync } from "tinyglobby";
import { BUNDLE } from "../host/cli/code-cache.ts";
import { sha256 } from "../host/system/hash.ts";
import { FOR_NODE, HOST_CODE } from "./bundle-options.ts";
import { writeLicences } from "./licences.ts";
import { split } from "./split.ts";

async function bundle(options: BuildOptions): Promise<void> {
  writeLicences((await build({ ...FOR_NODE, ...options, metafile: true })).metafile);
}

for (const stale of globSync("dist/*.cache")) rmSync(stale);

await bundle({ entryPoints: ["yaml"], outfile: "dist/yaml.cjs" });

await bundle({ entryPoints: ["host/cel/patterns.ts"], outfile: "dist/patterns.cjs", external: ["re2js"] });
await bundle({ entryPoints: ["host/cel/rules.ts"], outfile: "dist/cel.cjs", external: ["re2js"] });
await bundle({ entryPoints: ["host/promql/check.ts"], outfile: "dist/promql.cjs", external: ["re2js"] });

/** This empties what the Kubernetes client imports for work that it is never given: above all, its generated API classes. */
const withoutUnusedImports: Plugin = {
  name: "unused",
  setup(plugin) {
    const filter = /^(\.\/gen\/index\.js|node-fetch|js-yaml|jsonpath-plus|openid-client|hpagent|socks-proxy-agent)$/;
    plugin.onResolve({ filter }, ({ path }) => ({ path, namespace: "unused" }));
    plugin.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
  },
};

await bundle({
  entryPoints: ["host/cluster/client/library.ts"],
  outfile: "dist/cluster.cjs",
  plugins: [withoutUnusedImports],
});

await bundle({ entryPoints: ["host/net/client.ts"], outfile: "dist/net.cjs" });
await bundle({ entryPoints: ["host/lsp/library.ts"], outfile: "dist/lsp.cjs" });
await bundle({ entryPoints: ["tar/parse"], outfile: "dist/tar.cjs" });

const hostCode: BuildOptions = {
  ...HOST_CODE,
  // rfc6902 has no licence file to put beside the bundle, and picomatch is large and serves only globs.
  external: ["rfc6902", "picomatch"],
  minifyWhitespace: true,
  legalComments: "none",
  lineLimit: 200,
};

const { core, rest } = await split(
  { ...FOR_NODE, ...hostCode },
  "host/cli/main.ts",
  "host/cli/commands/check.ts",
  "rest.cjs",
);
await bundle({ ...rest, outfile: "dist/rest.cjs" });
// The cache of renderings knows a build by the core's digest, which so has to follow the rest.
await bundle({ ...core, outfile: `dist/${BUNDLE}`, footer: { js: `// ${sha256(readFileSync("dist/rest.cjs"))}` } });
await bundle({
  ...hostCode,
  entryPoints: ["host/pack/compiler/worker.ts"],
  outfile: "dist/compiler-worker.cjs",
});

await build({
  ...FOR_NODE,
  entryPoints: ["host/cli/start.ts"],
  outfile: "dist/wardpack.cjs",
  banner: { js: "#!/usr/bin/env node" },
});
chmodSync("dist/wardpack.cjs", 0o755);
