/** This file builds dist/playground/, which any static server can serve. The browser export must have been built. */
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin } from "esbuild";
import { bundleForBrowsers } from "../exports/bundles.ts";
import { pageData } from "./data.ts";

const FOLDER = "dist/playground";

const built: Plugin = {
  name: "built",
  setup(plugin) {
    plugin.onResolve({ filter: /\/library\/browser\/index\.ts$/ }, () => ({ path: resolve("dist/browser.js") }));
    plugin.onResolve({ filter: /^playground:data$/ }, ({ path }) => ({ path, namespace: "data" }));
    plugin.onLoad({ filter: /./, namespace: "data" }, () => ({ contents: JSON.stringify(pageData()), loader: "json" }));
  },
};

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const file of ["index.html", "style.css"]) copyFileSync(`playground/${file}`, `${FOLDER}/${file}`);
for (const file of ["LICENSE", "NOTICE"]) copyFileSync(file, `${FOLDER}/${file}`);
copyFileSync("dist/browser.LICENSE", `${FOLDER}/worker.LICENSE`);
await bundleForBrowsers({
  entryPoints: ["playground/page.ts", "playground/worker.ts"],
  outdir: FOLDER,
  format: "iife",
  plugins: [built],
});
