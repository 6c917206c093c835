/** This file runs a check, and keeps the bytecode that V8 has made for it: see host/cli/code-cache.ts. */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { BUNDLE, Bundles, cacheFileOf } from "../host/cli/code-cache.ts";

const folder = resolve("dist");

/** The examples need none of these, which many repositories do. */
function exercise({ require }: Bundles): void {
  const { faultInQuery } = require("./promql.cjs") as typeof import("../host/promql/check.ts");
  faultInQuery('sum by (job) (rate(requests{code=~"5.+|[a-z]*"}[5m] offset 1h)) / on (job) group_left up > 0.5');
  (require("./yaml.cjs") as typeof import("yaml")).parseDocument(
    'a: &a [1, "b"]\nc:\n  - d: *a # e\n    f: |\n      g\n',
  );
  require("./cel.cjs");
  require("./rest.cjs");
}

if (process.argv[2] === "check") {
  const bundles = new Bundles(folder, createRequire(`${folder}/`));
  bundles.require(BUNDLE);
  exercise(bundles);
  process.on("exit", () => {
    for (const [file, { script }] of bundles.loaded) writeFileSync(cacheFileOf(file), script.createCachedData());
  });
} else {
  // The check gets a process of its own, so that its reports are not printed.
  const check = "check examples/sound examples/faulty --no-render --fail-on never --output json=-".split(" ");
  const { status, stderr } = spawnSync(process.execPath, [
    ...process.execArgv,
    fileURLToPath(import.meta.url),
    ...check,
  ]);
  if (status !== 0) throw new Error(`the check of examples/ failed:\n${stderr}`);
}
