/** This brings build/ and dist/ up to date. A step has to list whatever it reads, or it is skipped when that changes. */
import { spawnSync } from "node:child_process";
import { runSteps } from "./steps.ts";

/** npm's hidden lockfile says which versions are really installed. */
const TOOLS = ["scripts", "tsconfig.json", "package.json", "package-lock.json", "node_modules/.package-lock.json"];
const COMMAND = ["dist/*.cjs", "!dist/library.cjs"];
const PACK_SOURCES = ["assembly", "policies", "test/rules", "package.json"];

function buildPack(): void {
  const { status } = spawnSync(process.execPath, ["dist/wardpack.cjs", "build"], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

await runSteps(".", [
  {
    name: "command",
    inputs: [...TOOLS, "host"],
    outputs: [...COMMAND, "dist/*.LICENSE", "!dist/{library,browser}.LICENSE"],
    run: () => import("./bundle.ts"),
  },
  { name: "pack", inputs: [...COMMAND, ...PACK_SOURCES], outputs: ["build"], run: buildPack },
  {
    name: "code-cache",
    inputs: [...TOOLS, ...COMMAND, "examples"],
    outputs: ["dist/*.cache"],
    run: () => import("./code-cache.ts"),
  },
  {
    name: "component",
    inputs: [...TOOLS, "build/all.wasm", "assembly/**/*.wit"],
    outputs: ["dist/component"],
    run: () => import("./component.ts"),
  },
  {
    name: "exports",
    inputs: [...TOOLS, "host", "dist/component"],
    outputs: ["dist/{api,library,browser}.*"],
    run: () => import("./exports/write.ts"),
  },
  {
    name: "playground",
    inputs: [
      ...TOOLS,
      ...PACK_SOURCES,
      "host",
      "playground",
      "examples",
      "build",
      "dist/component",
      "{LICENSE,NOTICE}",
    ],
    outputs: ["dist/playground"],
    run: () => import("./playground/write.ts"),
  },
]);
