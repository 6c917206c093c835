import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { packNameOf } from "../../../../host/pack/new/pack.ts";
import { COMMAND, folderWith, wardpack } from "../../../support/cli.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";
import { typeErrors } from "./installed.ts";
import { packWith } from "./packs.ts";

function contentsOf(root: string) {
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((f) =>
    statSync(join(root, f)).isFile(),
  );
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(root, file), "utf8")]));
}

function expectRefusal(cwd: string, args: string[], error: string) {
  const before = contentsOf(cwd);
  expect(wardpack(["new", ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(error) });
  expect(contentsOf(cwd)).toEqual(before);
}

describe("new pack", () => {
  it.each([
    ["a/My Rules!", "my-rules"],
    ["Règles", "regles"],
    ["security", "own-security"],
    ["all", "own-all"],
    ["wardpack", "own-wardpack"],
    ["2026", "own-2026"],
    ["规则", "rules"],
  ])("names %s as %s", (folder, name) => {
    expect(packNameOf(folder)).toBe(name);
  });

  it("keeps a project's own files", () => {
    const own = { "package.json": '{"name": "a", "version": "2.0.0"}', "README.md": "mine", "tsconfig.json": "{}" };
    const cwd = folderWith(own);
    expect(wardpack(["new", "pack", "."], { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("package.json exists, and is left as it is"),
    });
    expect(contentsOf(cwd)).toMatchObject(own);
    expect(typeErrors(join(cwd, "assembly"))).toBe("");
  });

  it.each([
    [{ "a/assembly/rules/b/c.ts": "" }, ["pack", "a"], "exists already"],
    [{ "a/build/mine.wasm": "" }, ["pack", "a"], "a/build exists already"],
    [{ a: "" }, ["pack", "a"], "a file is in the way"],
    [{}, ["pack"], "wardpack new pack DIR"],
    [{}, ["pack", "a", "--kind=Service"], 'goes with "new rule"'],
    [{}, ["rule", "a"], "this folder is in no pack"],
  ])("refuses %j with %j", (files, args, error) => {
    expectRefusal(folderWith(files), args, error);
  });
});

describe("new rule", () => {
  it("writes rules that pass, and that an editor finds no fault in", () => {
    const cwd = folderWith({});
    wardpack(["new", "pack", "."], { cwd });
    for (const args of [["one"], ["net/two", "--kind=Service"], ["net/three", "--kind=a.io/v1/Goose=geese:cluster"]])
      expect(wardpack(["new", "rule", ...args], { cwd }).status).toBe(0);
    expect(wardpack(["test"], { cwd }).stdout).toBe("10 passed, 0 failed\n");
    expect(typeErrors(cwd)).toBe("");
  });

  it("imports the SDK by its path in wardpack's own pack", () => {
    const cwd = packWith({ "assembly/engine/policy.ts": "" });
    expect(wardpack(["new", "rule", "security/one"], { cwd }).status).toBe(0);
    expect(contentsOf(cwd)["assembly/rules/security/one.ts"]).toContain('from "../../sdk"');
  });

  it.each([
    ["rules: [acme] # ours\n", "rules: [acme, one] # ours\n"],
    ["rules: []\n", "rules: [one]\n"],
    ["rules:\n  - acme # ours\nsettings: {}\n", "rules:\n  - acme # ours\n  - one\nsettings: {}\n"],
    ["rules:\r\n- 'acme'\r\n", "rules:\r\n- 'acme'\r\n- one\r\n"],
    ["rules:\n  - acme", "rules:\n  - acme\n  - one"],
    ["rules: [net]\n", "rules: [net]\n"],
  ])("leaves the policy %j as %j", (before, after) => {
    const cwd = packWith({ "policies/acme/policy.yaml": before });
    expect(wardpack(["new", "rule", "net/one"], { cwd }).status).toBe(0);
    expect(contentsOf(cwd)["policies/acme/policy.yaml"]).toBe(after);
  });

  it("asks which of several policies, and writes one where there is none", () => {
    const cwd = packWith({ "policies/b/policy.yaml": "rules: [acme]" });
    expectRefusal(cwd, ["rule", "net/one"], "name one with --policy: acme, b");
    expect(wardpack(["new", "rule", "net/one", "--policy=b"], { cwd }).status).toBe(0);
    expect(contentsOf(cwd)["policies/b/policy.yaml"]).toBe("rules: [acme, one]");

    const bare = folderWith({ "x/assembly/rules/.keep": "" });
    expect(wardpack(["new", "rule", "one"], { cwd: join(bare, "x") }).status).toBe(0);
    expect(existsSync(join(bare, "x/policies/x/policy.yaml"))).toBe(true);
  });

  it.each([
    [["other/hostname-set"], {}, "acme/hostname-set.ts exists already"],
    [["one"], { "test/rules/acme/one.yaml": "mine" }, "one.yaml exists already"],
    [["one"], { "assembly/rules/b/c.ts": "" }, "write CATEGORY/one"],
    [["../one"], {}, "kebab-case"],
    [["host-pid"], {}, "clashes with one of wardpack's"],
    [["acme"], {}, "both one rule and several"],
    [["one", "--kind=Deployment"], {}, 'did you mean "apps/Deployment"?'],
    [["one", "--policy=acmee"], {}, 'did you mean "acme"?'],
  ])("refuses %j", (args, files, error) => {
    expectRefusal(packWith(files), ["rule", ...args], error);
  });
});

describeUnless([missingPrograms("sh")], "new rule, with no room to write", () => {
  it("leaves the policy whole", () => {
    const policy = `rules: [acme]\n${"# filling\n".repeat(2000)}`;
    const cwd = packWith({ "policies/acme/policy.yaml": policy });
    const limited = ["-c", 'ulimit -f 8 && exec "$@"', "sh", process.execPath, COMMAND, "new", "rule", "net/one"];
    const { status, stderr } = spawnSync("sh", limited, { cwd, encoding: "utf8" });
    expect([status, stderr]).toEqual([2, expect.stringContaining("cannot add one to")]);
    expect(contentsOf(join(cwd, "policies/acme"))).toEqual({ "policy.yaml": policy });
  });
});
