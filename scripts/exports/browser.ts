/** Bundles `wardpack/browser` into one file that holds the WASM too, so that no bundler has an asset to find. */
import { readFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { transpile } from "@bytecodealliance/jco";
import type { Plugin } from "esbuild";
import { bundleForBrowsers } from "./bundles.ts";

const BUILT_INS = "./host/library/browser/built-ins.ts";
const STAND_INS: Record<string, string> = {
  "host/config/modules.ts": "host/library/browser/modules.ts",
  "host/check/crd/libraries.ts": "host/library/browser/crd-libraries.ts",
};
/** They look at the disk as they load, and serve only to find other modules than `all`. */
const LEFT_OUT = ["host/installation.ts", "host/runtime/module.ts"];

/** Bindings that make an instance on demand, unlike those in dist/component/, which are one instance. */
async function bindings(): Promise<string> {
  const component = readFileSync("dist/component/wardpack.component.wasm");
  const { files } = await transpile(component, { name: "wardpack", instantiation: "sync", nodejsCompat: false });
  const cores = Object.entries(files)
    .filter(([name]) => name.endsWith(".wasm"))
    .map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  const code = Buffer.from(files["wardpack.js"] as Uint8Array).toString();
  return `${code}\nexport const CORE_MODULES = ${JSON.stringify(Object.fromEntries(cores))};`;
}

/** The pipeline's files also hold what only the command calls. Most of that is shaken out; the rest is never reached. */
const withoutNode: Plugin = {
  name: "without-node",
  setup(plugin) {
    const absent = { path: "built-ins", namespace: "absent", sideEffects: false };
    plugin.onResolve({ filter: /^node:/ }, () => absent);
    plugin.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir, importer }) => {
      const file = relative(".", resolve(resolveDir, path)).replaceAll(sep, "/");
      if (LEFT_OUT.includes(file)) return absent;
      const chosen = resolve(STAND_INS[file] ?? file);
      // A stand-in may pass on the rest of its original.
      return { path: chosen === importer ? resolve(file) : chosen, sideEffects: false };
    });
    // As CommonJS, of which esbuild does not ask that it has every imported name.
    plugin.onLoad({ filter: /./, namespace: "absent" }, () => {
      return { contents: `module.exports = require("${BUILT_INS}");`, resolveDir: "." };
    });
    plugin.onResolve({ filter: /^jco:bindings$/ }, ({ path }) => ({ path, namespace: "jco" }));
    plugin.onLoad({ filter: /./, namespace: "jco" }, async () => ({ contents: await bindings() }));
  },
};

export function bundleBrowserExport(): Promise<void> {
  return bundleForBrowsers({
    entryPoints: ["host/library/browser/index.ts"],
    outfile: "dist/browser.js",
    format: "esm",
    inject: [BUILT_INS],
    // Only code that is never reached asks for it, but a bundler that makes a script of this would warn.
    define: { "import.meta.url": '""' },
    plugins: [withoutNode],
  });
}
