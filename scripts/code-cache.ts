/** This file runs a check, and keeps the bytecode that V8 has made for it: see host/cli/code-cache.ts. */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { cacheFileIn, runBundle } from "../host/cli/code-cache.ts";

const folder = resolve("dist");

if (process.argv[2] === "check") {
  const script = runBundle(folder, createRequire(`${folder}/`));
  process.on("exit", () => writeFileSync(cacheFileIn(folder), script.createCachedData()));
} else {
  // The check gets a process of its own, so that its reports are not printed.
  const check = [
    "check",
    "examples/sound",
    "examples/faulty",
    "--no-render",
    "--fail-on",
    "never",
    "--output",
    "json=-",
  ];
  const { status, stderr } = spawnSync(process.execPath, [
    ...process.execArgv,
    fileURLToPath(import.meta.url),
    ...check,
  ]);
  if (status !== 0) throw new Error(`the check of examples/ failed:\n${stderr}`);
}
