import { cpSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runSteps } from "../../scripts/steps.ts";
import { folderWith } from "../support/cli.ts";

/** The first step copies a/ to b/, and the second copies b/ to c/. A build gives the steps that ran. */
function project() {
  const root = folderWith({ "a/one": "1" });
  const at = (file: string) => join(root, file);
  async function build(afterCopy = () => {}) {
    const ran: string[] = [];
    const steps = ["ab", "bc"].map((name) => ({
      name,
      inputs: [name[0]],
      outputs: [name[1]],
      run() {
        ran.push(name);
        cpSync(at(name[0]), at(name[1]), { recursive: true });
        afterCopy();
      },
    }));
    await runSteps(root, steps);
    return ran;
  }
  return { at, build };
}

it.each([
  ["only a time changes", (at) => utimesSync(at("a/one"), 1, 1), []],
  ["a source changes", (at) => writeFileSync(at("a/one"), "2"), ["ab", "bc"]],
  ["a source is added", (at) => writeFileSync(at("a/two"), ""), ["ab", "bc"]],
  ["an output is replaced", (at) => writeFileSync(at("b/one"), "2"), ["ab"]],
  ["an output is removed", (at) => rmSync(at("c/one")), ["bc"]],
])("runs only the affected steps when %s", async (_name, change, expected) => {
  const { at, build } = project();
  await build();
  change(at);
  expect([await build(), await build()]).toEqual([expected, []]);
});

it("runs a step again if it failed, or if a source was saved while it ran", async () => {
  const { at, build } = project();
  await expect(build(() => JSON.parse("{"))).rejects.toThrow();
  expect(await build(() => writeFileSync(at("a/one"), "2"))).toEqual(["ab", "bc"]);
  expect(await build()).toEqual(["ab", "bc"]);
});
