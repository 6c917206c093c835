import { execFileSync } from "node:child_process";
import { Results } from "../../../host/model/results.ts";
import { FORMATS } from "../../../host/report/formats.ts";
import { PLAIN } from "../../../host/report/terminal.ts";
import { textErrors, textReport } from "../../../host/report/text.ts";
import { PolicyModule } from "../../../host/runtime/module.ts";
import { wardpack } from "../../support/cli.ts";

export const FORMAT_NAMES = Object.keys(FORMATS);

/** Its one error is at 9:21, and its one warning at 7:14. */
export const FAULTY = `apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      image: app:latest
      securityContext:
        privileged: true
`;
export const SOUND = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n";
export const BROKEN = "apiVersion: v1\nkind: Pod\n  name: x\n";
export const SELECT = ["--select", "privileged-container,image-tag-latest"];

const OUTSIDE_CI = { GITHUB_WORKSPACE: undefined, CI_PROJECT_DIR: undefined };

export function check(cwd: string, args: string[] = [], { env = {}, ...options } = {}) {
  return wardpack(["check", ...SELECT, ...args], { cwd, env: { ...OUTSIDE_CI, ...env }, ...options });
}

export function finding(fields = {}) {
  return {
    rule: "host-pid",
    severity: "error",
    message: "hostPID is true",
    help: "remove it",
    file: "web.yaml",
    line: 5,
    column: 12,
    object: { apiVersion: "v1", kind: "Pod", namespace: "shop", name: "web" },
    path: "/spec/hostPID",
    fails: true,
    ...fields,
  };
}

export function changesWith(fields = {}) {
  return { base: { revision: "main", commit: "4f2a9c1e".repeat(5) }, added: [], changed: [], removed: [], ...fields };
}

const modules = [PolicyModule.load("all")];

export function resultsWith(fields = {}) {
  return Object.assign(new Results(), { files: 1, objects: 1, modules }, fields);
}

/** A report of results that no run has to produce. */
export async function reportOf(name: string, results: Results, options = {}) {
  const format = FORMATS[name];
  if ("load" in format) {
    return [...(await format.load())(results, { paths: [], ...options })].join("");
  }
  const { findings, summary } = textReport(results, { layout: format.layout, screen: PLAIN, ...options });
  return [...findings, ...textErrors(results, PLAIN), ...summary].join("");
}

/** Throws unless the XML is well formed. */
export function xpath(xml: string, expression: string) {
  return execFileSync("xmllint", ["--xpath", expression, "-"], { input: xml, encoding: "utf8" }).replace(/\n$/, "");
}
