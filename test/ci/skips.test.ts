import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { folderWith } from "../support/cli.ts";

const support = (file: string) => JSON.stringify(join(packageRoot, "test/support", file));

it.each([
  ["!integration", "nothing", 0, "1 passed | 2 skipped"],
  ["integration", "absent-", 0, "skipped a.test.js > lacking: absent-a is not on PATH; absent-b is not on PATH"],
  ["integration", "absent-a", 1, "error: MAY_SKIP does not allow skipping a.test.js > lacking"],
])("a run of %s, where MAY_SKIP is %s, exits with %d", (filter, allowed, status, text) => {
  const cwd = folderWith({
    "vitest.config.mjs": `import { SkipReporter } from ${support("skip-reporter.ts")};
      export default { test: { globals: true, tags: [{ name: "integration" }], reporters: ["default", new SkipReporter()] } };`,
    "a.test.js": `import { missingPrograms } from ${support("programs.ts")};
      import { describeUnless } from ${support("skip.ts")};
      it("needs only Node", () => {});
      describeUnless([undefined], "present", () => it("runs", () => {}));
      describeUnless([missingPrograms("absent-a", "absent-b")], "lacking", () => { throw new Error("collected"); });`,
  });
  const args = [join(packageRoot, "node_modules/vitest/vitest.mjs"), "run", `--tagsFilter=${filter}`];
  const run = spawnSync(process.execPath, args, { cwd, env: { MAY_SKIP: allowed, NO_COLOR: "1" }, encoding: "utf8" });
  expect([run.status, run.stdout + run.stderr]).toEqual([status, expect.stringContaining(text)]);
});
