/** The programs that a diff is for. */
import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { expect } from "vitest";
import { missingPrograms } from "../../../support/programs.ts";

export const missingAppliers = missingPrograms("git", "patch");

export const APPLIERS = ["git apply --whitespace=nowarn", "patch -p1 --fuzz=0 --batch"];

export function applyWith(applier, diff, cwd) {
  const [program, ...args] = applier.split(" ");
  const env = { ...process.env, GIT_CEILING_DIRECTORIES: dirname(cwd) };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, input: diff, encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
}
