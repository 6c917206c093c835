import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { parse } from "yaml";
import { packageRoot } from "../../host/installation.ts";
import { folderWith } from "../support/cli.ts";
import { seedInstallation } from "./installed.ts";

interface Step {
  id?: string;
  uses?: string;
  run?: string;
  env?: Record<string, string>;
  with?: Record<string, string>;
}

export const TEXT = readFileSync(join(packageRoot, "action.yml"), "utf8");
export const action = parse(TEXT);
export const steps: Step[] = action.runs.steps;
export const defaults = Object.entries<{ default: string }>(action.inputs).map(([name, input]) => [
  name,
  input.default,
]);

/** Runs the scripts as a runner does. The cache is GitHub's own, so a hit stands in for it. */
export function runAction(cwd: string, inputs: Record<string, string> = {}, variables = {}) {
  const temp = folderWith({});
  const summary = join(folderWith({ summary: "" }), "summary");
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
        GITHUB_STEP_SUMMARY: summary,
        ...variables,
        ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, expand(value)])),
      },
    });
    for (const [, name, value = ""] of readFileSync(join(files, "output"), "utf8").matchAll(/^(.+?)=(.*)$/gm))
      context[`steps.${id}.outputs.${name}`] = value;
  }
  return {
    ...last,
    exitCode: expand(action.outputs["exit-code"].value),
    context,
    summary: readFileSync(summary, "utf8"),
  };
}
