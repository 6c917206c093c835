import { expect, it } from "vitest";
import { folderWith, wardpack } from "../../../support/cli.ts";
import { foreignPolicy } from "../../../support/foreign-policy.ts";
import { PICKY } from "./folder.ts";

function project(config: string) {
  const cwd = folderWith({ "picky.wasm": Buffer.from(foreignPolicy(PICKY)), "wardpack.yaml": config });
  return (...args: string[]) => wardpack(args, { cwd });
}

it("rules and explain know the modules that wardpack.yaml lists", () => {
  const run = project("policies: [nats, picky.wasm]\n");
  const categories = JSON.parse(run("rules", "--format", "json").stdout).map(({ category }) => category);
  expect(new Set(categories)).toEqual(new Set(["nats", "kubewarden"]));
  expect(run("explain", "picky").stdout).toContain("# picky");
});

it("rules lists the pack although wardpack.yaml is broken", () => {
  expect(project("policies: [gone.wasm]\n")("rules", "host-pid")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("host-pid"),
    stderr: expect.stringContaining("the policies of wardpack.yaml are left out"),
  });
});

it("scaffold deploys the listed modules, and names the foreign one that it leaves out", () => {
  const { status, stdout, stderr } = project("policies: [pod-security, picky.wasm]\n")("scaffold");
  expect([status, new Set(stdout.match(/[\w-]+\.wasm/g))]).toEqual([0, new Set(["pod-security.wasm"])]);
  expect(stderr).toContain("picky.wasm is left out");
  expect(project("policies: [picky.wasm]\n")("scaffold").status).toBe(2);
});
