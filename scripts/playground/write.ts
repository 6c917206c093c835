/** This file builds dist/playground/, which any static server can serve. The component must have been made. */
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import type { Plugin } from "esbuild";
import { WITH_PACK } from "../exports/browser.ts";
import { bundleForBrowsers } from "../exports/bundles.ts";
import { pageData } from "./data.ts";

const FOLDER = "dist/playground";

const withData: Plugin = {
  name: "data",
  setup(plugin) {
    plugin.onResolve({ filter: /^playground:data$/ }, ({ path }) => ({ path, namespace: "data" }));
    plugin.onLoad({ filter: /./, namespace: "data" }, () => ({ contents: JSON.stringify(pageData()), loader: "json" }));
  },
};

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const file of ["index.html", "style.css"]) copyFileSync(`playground/${file}`, `${FOLDER}/${file}`);
for (const file of ["LICENSE", "NOTICE"]) copyFileSync(file, `${FOLDER}/${file}`);
await bundleForBrowsers({
  ...WITH_PACK,
  entryPoints: ["playground/page.ts", "playground/worker.ts"],
  outdir: FOLDER,
  format: "iife",
  plugins: [...WITH_PACK.plugins, withData],
});
