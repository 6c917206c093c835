/** How each tool is run, and how it shows which objects it has read. None is given a cluster or the network. */
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { COMMAND } from "../command.ts";

export interface Tool {
  name: string;
  program: string;
  args(folder: string): string[];
  /** For a run that is not timed, where the timed one does not name every object. `scratch` is a folder. */
  countingArgs?(folder: string, scratch: string): string[];
  count(report: string): number;
  /** The share of linked objects that it has checks for. */
  share?: number;
}

export const NODE: Tool = {
  name: "node -e 0",
  program: process.execPath,
  args: () => ["-e", "0"],
  count: () => 0,
  share: 0,
};

export const WARDPACK: Tool = {
  name: "wardpack",
  program: process.execPath,
  args: (folder) => [COMMAND, "check", "--no-render", "--format", "json", folder],
  count: (report) => Number(/"summary":\{"files":\d+,"objects":(\d+)/.exec(report.slice(-1000))?.[1]),
};

/** SARIF has no count of objects. */
export const SARIF: Tool = {
  ...WARDPACK,
  name: "SARIF",
  args: (folder) => [COMMAND, "check", "--no-render", "--format", "sarif", folder],
  countingArgs: WARDPACK.args,
};

/** Asking for the arguments makes a fresh copy to fix, before the clock starts. */
export const FIXING: Tool = {
  ...WARDPACK,
  name: "--fix",
  args(folder) {
    cpSync(folder, `${folder}-fixed`, { recursive: true });
    return [...WARDPACK.args(`${folder}-fixed`), "--fix", "--unsafe-fixes"];
  },
};

/** It reports no count, so a check that every object fails stands in for one. */
const FAIL_ALL = {
  checks: { doNotAutoAddDefaults: true },
  customChecks: [
    { name: "any", template: "required-label", params: { key: "nobody-has-it" }, scope: { objectKinds: ["Any"] } },
  ],
};

export const KUBE_LINTER: Tool = {
  name: "kube-linter",
  program: "kube-linter",
  args: (folder) => ["lint", folder],
  countingArgs(folder, scratch) {
    const config = join(scratch, "fail-all.json");
    writeFileSync(config, JSON.stringify(FAIL_ALL));
    return ["lint", "--format", "json", "--config", config, folder];
  },
  count: (report) => JSON.parse(report).Reports.length,
};

function filesIn(folder: string): string[] {
  return readdirSync(folder).map((file) => join(folder, file));
}

export const KUBE_SCORE: Tool = {
  name: "kube-score",
  program: "kube-score",
  args: (folder) => ["score", ...filesIn(folder)],
  countingArgs: (folder) => ["score", "--output-format", "json", ...filesIn(folder)],
  count: (report) => JSON.parse(report).length,
  // It passes over ServiceAccounts.
  share: 3 / 4,
};

export const POLARIS: Tool = {
  name: "Polaris",
  program: "polaris",
  args: (folder) => ["audit", "--format", "json", "--audit-path", folder],
  count: (report) => JSON.parse(report).Results.length,
};

/** `schemas` is its -schema-location, a local path. */
export function kubeconform(schemas: string): Tool {
  const flags = ["-strict", "-summary", "-output", "json", "-n", String(availableParallelism())];
  return {
    name: "kubeconform",
    program: "kubeconform",
    args: (folder) => [...flags, "-schema-location", schemas, folder],
    count: (report) => JSON.parse(report).summary.valid,
  };
}
