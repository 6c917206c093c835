import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { packageRoot } from "../../host/installation.ts";
import { folderWith } from "../support/cli.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";
import { PRIVILEGED, pod, seedInstallation } from "./installed.ts";

interface Step {
  id?: string;
  uses?: string;
  run?: string;
  env?: Record<string, string>;
  with?: Record<string, string>;
}

const TEXT = readFileSync(join(packageRoot, "action.yml"), "utf8");
const action = parse(TEXT);
const steps: Step[] = action.runs.steps;
const defaults = Object.entries<{ default: string }>(action.inputs).map(([name, input]) => [name, input.default]);

/** Runs the scripts as a runner does. The cache is GitHub's own, so a hit stands in for it. */
function runAction(cwd: string, inputs: Record<string, string> = {}) {
  const temp = folderWith({});
  const context: Record<string, string> = { "runner.temp": temp, "runner.os": "Linux" };
  for (const [name, value] of [...defaults, ...Object.entries(inputs)]) context[`inputs.${name}`] = value ?? "";
  const expand = (text: string) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name] ?? expect.fail(name));
  let last = { status: 0 as number | null, stdout: "", stderr: "" };
  for (const { id, run, env = {}, with: given } of steps) {
    if (id === "restore") seedInstallation(expand(given?.path ?? ""));
    if (id === "fetched") mkdirSync(expand(given?.path ?? ""));
    if (!run) continue;
    expect(last).toMatchObject({ status: 0, stderr: "" });
    const files = folderWith({ "step.sh": run, output: "" });
    last = spawnSync("bash", ["--noprofile", "--norc", "-eo", "pipefail", join(files, "step.sh")], {
      cwd,
      encoding: "utf8",
      env: {
        PATH: process.env.PATH,
        CI: "true",
        GITHUB_ACTIONS: "true",
        GITHUB_ACTION_PATH: packageRoot,
        GITHUB_WORKSPACE: cwd,
        GITHUB_OUTPUT: join(files, "output"),
        RUNNER_TEMP: temp,
        RUNNER_OS: "Linux",
        ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, expand(value)])),
      },
    });
    for (const [, name, value = ""] of readFileSync(join(files, "output"), "utf8").matchAll(/^(.+?)=(.*)$/gm))
      context[`steps.${id}.outputs.${name}`] = value;
  }
  return { ...last, exitCode: expand(action.outputs["exit-code"].value), context };
}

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
    const page = readFileSync(join(packageRoot, "docs/ci.md"), "utf8");
    const [, example = ""] = /```yaml\n(# \.github\/workflows[^`]+)```/.exec(page) ?? [];
    const workflow = example.replace(/OWNER\/wardpack@\S+/, "./");
    expect(lint(workflow)).toMatchObject({ status: 0, stdout: "" });
    expect(lint(workflow.replace("sarif-file:", "sarif:")).stdout).toContain('input "sarif" is not defined');
  });
});
