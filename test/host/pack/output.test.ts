import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeOutput } from "../../../host/pack/compiler/output.ts";
import { folderWith } from "../../support/cli.ts";

const FILES = new Map([["a.wasm", "new"]]);

it("leaves no temporary file in a build folder that it cannot write", () => {
  const folder = folderWith({ "a.wasm/in-the-way": "" });
  expect(() => writeOutput(folder, FILES)).toThrow(`cannot write ${folder}`);
  expect(readdirSync(folder)).toEqual(["a.wasm"]);
});

it("replaces a link in a build folder, and spares its target", () => {
  const [folder, target] = [folderWith({}), join(folderWith({ mine: "old" }), "mine")];
  symlinkSync(target, join(folder, "a.wasm"));
  writeOutput(folder, FILES);
  expect([lstatSync(join(folder, "a.wasm")).isFile(), readFileSync(target, "utf8")]).toEqual([true, "old"]);
});
