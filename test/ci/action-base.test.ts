import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { folderWith } from "../support/cli.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";
import { PRIVILEGED, pod } from "./installed.ts";
import { runAction } from "./runner.ts";

const ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
const IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
const git = (cwd: string, ...args: string[]) =>
  execFileSync("git", [...IDENTITY, ...args], { cwd, env: ENV, encoding: "utf8", stdio: "pipe" }).trim();

describeUnless([missingPrograms("bash", "git")], "the action's base", () => {
  let origin: string;
  const at: Record<string, string> = {};

  /**
   * The branch leaves main at `fork`. Later, main merges a commit that starts at `root`, so a shallow history shows that
   * older common ancestor first.
   */
  beforeAll(() => {
    origin = mkdtempSync(join(tmpdir(), "wardpack-origin-"));
    writeFileSync(join(origin, "old.yaml"), pod("old", PRIVILEGED));
    git(origin, "init", "--quiet", "--initial-branch=main");
    const treeNow = () => git(origin, "add", ".") + git(origin, "write-tree");
    let tree = treeNow();
    const commit = (name: string, ...parents: string[]) => {
      at[name] = git(origin, "commit-tree", "-m", name, ...parents.flatMap((parent) => ["-p", at[parent]]), tree);
    };
    commit("first");
    commit("root", "first");
    commit("fork", "root");
    commit("aside", "root");
    commit("long", "fork");
    for (let count = 0; count < 20; count++) commit("long", "long");
    commit("stale", "long", "aside");
    commit("main", "stale");
    commit("unrelated");
    writeFileSync(join(origin, "new.yaml"), pod("new"));
    tree = treeNow();
    commit("head", "fork");
    commit("merge", "main", "head");
    commit("updated", "head", "main");
    commit("queued", "main");
    const refs = { main: "heads/main", unrelated: "heads/unrelated", root: "tags/v1" };
    for (const name of ["main", "unrelated", "root", "merge", "updated", "queued"])
      git(origin, "update-ref", `refs/${refs[name] ?? `pull/${name}`}`, at[name]);
  });
  afterAll(() => rmSync(origin, { recursive: true, force: true }));

  /** Does what actions/checkout does. */
  function checkout(name: string, depth = ["--depth=1"], cwd = folderWith({})) {
    git(cwd, "init", "--quiet");
    git(cwd, "remote", "add", "origin", pathToFileURL(origin).href);
    git(cwd, "fetch", "--quiet", "--no-tags", ...depth, "origin", at[name]);
    git(cwd, "checkout", "--quiet", at[name]);
    return cwd;
  }

  function event(name: string, head = "head") {
    const payload = {
      pull_request: { base: { sha: at.stale }, head: { sha: at[head] } },
      merge_group: { base_sha: at.main },
    };
    const path = join(folderWith({ "event.json": JSON.stringify(payload) }), "event.json");
    return { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: path, GITHUB_SHA: at.merge };
  }

  function baseIn(cwd: string, variables: object, ...args: string[]) {
    const script = join(packageRoot, "bootstrap/base.mjs");
    const env = { ...ENV, ...variables };
    const { status, stdout, stderr } = spawnSync(process.execPath, [script, ...args], { cwd, env, encoding: "utf8" });
    const found = stdout.trim();
    if (found) git(cwd, "ls-tree", found);
    return { status, stderr, base: Object.keys(at).find((name) => at[name] === found) ?? found };
  }

  const commitsIn = (cwd: string) =>
    git(cwd, "cat-file", "--batch-all-objects", "--batch-check").match(/ commit /g)?.length;

  it.each([
    ["pull_request", "merge"],
    ["merge_group", "queued"],
  ])("of a %s costs one more commit", (name, checkedOut) => {
    const cwd = checkout(checkedOut);
    expect(baseIn(cwd, event(name), "auto")).toEqual({ status: 0, stderr: "", base: "main" });
    expect(commitsIn(cwd)).toBe(2);
  });

  it.each([
    ["pull_request", "auto", "head", "fork"],
    ["pull_request", "", "updated", "stale"],
    ["pull_request", "none", "merge", ""],
    ["push", "auto", "head", ""],
    ["pull_request_target", "auto", "main", ""],
    ["push", "main", "head", "fork"],
    ["push", "origin/main", "head", "fork"],
    ["pull_request", "v1", "merge", "root"],
  ])("on %s, given %j and a checkout of %s, is %j", (name, input, checkedOut, base) => {
    expect(baseIn(checkout(checkedOut), event(name, checkedOut), input)).toEqual({ status: 0, stderr: "", base });
  });

  it("may be any commit, of a checkout below the workspace", () => {
    const workspace = folderWith({ "app/.keep": "" });
    const cwd = checkout("head", undefined, join(workspace, "app"));
    const script = join(packageRoot, "bootstrap/base.mjs");
    execFileSync(process.execPath, [script, at.main, "app/**/*.yaml"], { cwd: workspace, env: ENV });
    expect(git(cwd, "cat-file", "-t", at.main)).toBe("commit");
  });

  it("leaves a complete checkout complete", () => {
    const cwd = checkout("head", []);
    expect(baseIn(cwd, event("pull_request"), "auto").base).toBe("fork");
    expect(git(cwd, "rev-parse", "--is-shallow-repository")).toBe("false");
  });

  it.each([
    ["absent", "couldn't find remote ref absent"],
    ["unrelated", "no history in common"],
    ["HEAD~1", "does not have that revision"],
    ["--depth=5", "git fetch failed"],
  ])("cannot be %s", (input, reason) => {
    const result = baseIn(checkout("head"), event("push"), input);
    expect(result).toEqual({ status: 2, stderr: expect.stringContaining(reason), base: "" });
  });

  it("fails the step where it cannot be fetched, and nothing is checked", () => {
    const cwd = checkout("merge");
    git(cwd, "remote", "set-url", "origin", join(cwd, "absent"));
    expect(runAction(cwd, {}, event("pull_request"))).toMatchObject({
      status: 2,
      exitCode: "2",
      stdout: "",
      stderr: expect.stringMatching(/^error: cannot get the base.*\n {2}help: .*fetch-depth/),
      summary: expect.stringContaining("could not run"),
    });
  });
});
