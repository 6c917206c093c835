import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { packageRoot } from "../../host/installation.ts";
import { folderWith } from "../support/cli.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";
import { PRIVILEGED, pod } from "./installed.ts";
import { action, defaults, runAction, steps, TEXT } from "./runner.ts";

it("expands nothing in a script, and saves what it would restore", () => {
  expect(steps.filter(({ run }) => run?.includes("${{"))).toEqual([]);
  const [restore, save, restoreFetched, saveFetched] = steps.filter(({ uses }) => uses);
  expect(save?.with).toEqual(restore?.with);
  expect(saveFetched?.with?.path).toBe(restoreFetched?.with?.path);
});

describeUnless([missingPrograms("bash")], "the action's steps", () => {
  const FILES = { "bad app/pod.yaml": pod("bad", PRIVILEGED), "good/pod.yaml": pod("good") };

  it("annotate, write SARIF and fail", () => {
    const cwd = folderWith(FILES);
    const { status, stdout, exitCode } = runAction(cwd, { "sarif-file": "a report.sarif" });
    expect([status, exitCode]).toEqual([1, "1"]);
    expect(stdout).toMatch(/^::error file=bad app\/pod.yaml,line=10,.*privileged-container/m);
    const { results } = JSON.parse(readFileSync(join(cwd, "a report.sarif"), "utf8")).runs[0];
    expect(results).toContainEqual(expect.objectContaining({ ruleId: "privileged-container" }));
  });

  it.each<[Record<string, string>, number]>([
    [{ paths: "good" }, 0],
    [{ paths: "good\r\n\n  bad app \n" }, 1],
    [{ paths: "**/pod.yaml" }, 1],
    [{ paths: "" }, 1],
    [{ paths: "missing" }, 2],
    [{ paths: "--version" }, 2],
    [{ "fail-on": "never" }, 0],
    [{ config: "my settings.yaml" }, 0],
    [{ args: "--verbose\n--ignore privileged-container" }, 0],
    [{ args: "--exclude bad*" }, 0],
  ])("with %j exit with %i", (inputs, code) => {
    const cwd = folderWith({ ...FILES, "my settings.yaml": "failOn: never" });
    expect(runAction(cwd, inputs)).toMatchObject({ status: code, exitCode: String(code) });
  });

  it.each<[Record<string, string>, string]>([
    [{ paths: "good" }, "passed"],
    [{}, "failed"],
    [{ paths: "good\nbroken.yaml" }, "could not check everything"],
    [{ args: "--no-such-flag" }, "could not run"],
    [{ "no-render": "yes" }, "could not run"],
  ])("with %j say in the job's summary that the check %s", (inputs, verdict) => {
    const files = { ...FILES, ...(inputs.paths && { "broken.yaml": "apiVersion: v1\nkind: Pod\n  name: x\n" }) };
    const { summary, context } = runAction(folderWith(files), inputs);
    expect(summary.split("\n")[0]).toBe(`## wardpack ${verdict}`);
    expect(readFileSync(context["steps.check.outputs.markdown-file"], "utf8")).toBe(summary);
  });

  it("pass no-render on", () => {
    const cwd = folderWith({ "kustomization.yaml": "resources: [gone.yaml]", "pod.yaml": pod("good") });
    expect(["false", "true"].map((value) => runAction(cwd, { "no-render": value }).status)).toEqual([2, 0]);
  });

  it("keep the cache only of a run that may fetch", () => {
    const keyOf = (inputs) => runAction(folderWith(FILES), inputs).context["steps.check.outputs.cache-key"];
    expect(keyOf({})).toBeUndefined();
    for (const inputs of [{ "allow-remote": "true" }, { args: "--allow-remote" }])
      expect(keyOf(inputs)).toMatch(/^wardpack-fetched-Linux-[\d-]+$/);
  });

  it.each(Object.keys(action.inputs))("take shell syntax in %s for text", (name) => {
    const cwd = folderWith(FILES);
    const { status } = runAction(cwd, { [name]: '$(touch ran) `touch ran`"; touch ran; "' });
    expect(status).toBe(name === "sarif-file" ? 1 : 2);
    expect(existsSync(join(cwd, "ran"))).toBe(false);
  });
});

describeUnless([missingPrograms("actionlint", "shellcheck")], "actionlint", () => {
  const lint = (workflow: string) => {
    const cwd = folderWith({ ".git/HEAD": "", ".github/workflows/test.yml": workflow, "action.yml": TEXT });
    return spawnSync("actionlint", [], { cwd, encoding: "utf8" });
  };

  it("passes the steps, which it reads only as a workflow's", () => {
    const inputs = Object.fromEntries(defaults.map(([name]) => [name, { type: "string" }]));
    const job = { "runs-on": "ubuntu-latest", outputs: { code: action.outputs["exit-code"].value }, steps };
    const workflow = stringify({ on: { workflow_call: { inputs } }, jobs: { job } });
    expect(lint(workflow)).toMatchObject({ status: 0, stdout: "" });
    expect(lint(workflow.replace('"$GITHUB_OUTPUT"', "$GITHUB_OUTPUT")).stdout).toContain("SC2086");
  });

  it("passes the action, as the manual's workflow uses it", () => {
    const page = readFileSync(join(packageRoot, "docs/guides/pull-requests.md"), "utf8");
    const examples = page.matchAll(/```yaml\n(# \.github\/workflows[^`]+)```/g);
    const [workflow] = Array.from(examples, ([, text]) => text.replace(/OWNER\/wardpack@\S+/, "./"));
    expect(lint(workflow)).toMatchObject({ status: 0, stdout: "" });
    expect(lint(workflow.replace("sarif-file:", "sarif:")).stdout).toContain('input "sarif" is not defined');
  });
});
