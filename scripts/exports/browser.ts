/** This bundles `wardpack/browser` into one file that holds the WASM too, so that no bundler has an asset to find. */
import { readFileSync } from "node:fs";
import { transpile } from "@bytecodealliance/jco";
import type { BuildOptions, Plugin } from "esbuild";
import { bundleForBrowsers } from "./bundles.ts";

const BUFFER = "./host/library/browser/buffer.ts";

/** These bindings make an instance on demand, unlike those in dist/component/, which are one instance. */
async function bindings(): Promise<string> {
  const component = readFileSync("dist/component/wardpack.component.wasm");
  const { files } = await transpile(component, { name: "wardpack", instantiation: "sync", nodejsCompat: false });
  const cores = Object.entries(files)
    .filter(([name]) => name.endsWith(".wasm"))
    .map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  const code = Buffer.from(files["wardpack.js"] as Uint8Array).toString();
  return `${code}\nexport const CORE_MODULES = ${JSON.stringify(Object.fromEntries(cores))};`;
}

const withBindings: Plugin = {
  name: "bindings",
  setup(plugin) {
    plugin.onResolve({ filter: /^jco:bindings$/ }, ({ path }) => ({ path, namespace: "jco" }));
    plugin.onLoad({ filter: /./, namespace: "jco" }, async () => ({ contents: await bindings() }));
  },
};

/** A bundle that holds the pipeline and the pack needs these. */
export const WITH_PACK = {
  // The pipeline may import only these two of Node's modules, and any other fails this build.
  alias: { "node:path": "pathe", "node:buffer": BUFFER },
  inject: [BUFFER],
  plugins: [withBindings],
} satisfies BuildOptions;

export function bundleBrowserExport(): Promise<void> {
  return bundleForBrowsers({
    ...WITH_PACK,
    entryPoints: ["host/library/browser/index.ts"],
    outfile: "dist/browser.js",
    format: "esm",
  });
}
