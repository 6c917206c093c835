import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as browser from "../../../dist/browser.js";
import * as library from "../../../dist/library.js";
import { packageRoot } from "../../../host/installation.ts";
import { checkJson } from "../../support/cli.ts";

export const EXPORTS = [
  ["wardpack", library],
  ["wardpack/browser", browser],
] as const;

export const read = (path: string) => readFileSync(join(packageRoot, path), "utf8");

export const FAULTY = read("examples/faulty/web.yaml");
export const SOUND = read("examples/sound/web.yaml");
export const [BAD_PATTERN, BAD_RULE, CRD] = read("playground/starters/custom-resource.yaml").split("---\n");

export const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

/** What the command prints, in the form of the library's report. */
export function commandReport(args: string[], cwd?: string) {
  const { status, ...report } = checkJson(["--no-render", ...args], { cwd });
  return { passed: status === 0, ...report };
}

export function sourcesOf(folder: string, files: string[]) {
  return files.map((file) => ({ file, text: readFileSync(join(folder, file)) }));
}
