/** wardpack.yaml: the modules' settings, and what only files need. */
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { readValues } from "../check/documents.ts";
import { causeOf, UserError } from "../errors.ts";
import { readInput, STANDARD_INPUT } from "../input/read.ts";
import { SourceText } from "../input/source-text.ts";
import { nearest } from "../nearest.ts";
import type { Checker, SettingsProblem } from "../runtime/checker.ts";
import { type ChartValues, readCharts } from "./charts.ts";
import { readCrdPaths } from "./crds.ts";
import { type PathIgnore, readBaselinePath, readIgnores } from "./ignores.ts";
import { type ListedPolicy, readPolicyList } from "./policy-list.ts";
import { type Repositories, readRepositories } from "./repositories.ts";
import { isMap, type Settings } from "./settings.ts";

export const CONFIG_NAMES = ["wardpack.yaml", "wardpack.yml"];
/** The keys that no module sees. */
export const FILE_KEYS = ["exclude", "charts", "crds", "repositories", "ignores", "baseline", "policies"];

export interface Config {
  /** Absent where there is no file. */
  text?: SourceText;
  /** Absolute. Paths in the file are relative to it. */
  folder: string;
  settings: Settings;
  exclude: string[];
  charts: ChartValues;
  crds: string[];
  repositories: Repositories;
  ignores: PathIgnore[];
  /** From the working folder. */
  baseline?: string;
  /** Empty where the file names none. */
  policies: ListedPolicy[];
}

function configAtOrAbove(folder: string): string | undefined {
  const found = CONFIG_NAMES.map((name) => join(folder, name)).find((file) => existsSync(file));
  return found ?? (dirname(folder) === folder ? undefined : configAtOrAbove(dirname(folder)));
}

/** The nearest one above all the paths, or else above the working folder. */
export function findConfig(paths: string[]): string | undefined {
  const [first = [], ...others] = paths.map((path) => resolve(path === STANDARD_INPUT ? "." : path).split(sep));
  const differs = first.findIndex((step, index) => others.some((steps) => steps[index] !== step));
  const common = first.slice(0, differs < 0 ? undefined : differs).join(sep) || sep;
  const found = configAtOrAbove(common) ?? configAtOrAbove(process.cwd());
  return found && relative(".", found);
}

/** The one document of a YAML or JSON file. */
export async function readDocument(file: string, checker: Checker): Promise<{ text: SourceText; value: unknown }> {
  let text: SourceText;
  try {
    text = new SourceText(file, readInput(file));
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${causeOf(error)}`);
  }
  const values = await readValues(checker, text.bytes, (message, offset) => {
    const { line, column } = text.position(offset);
    return new UserError(`${file}:${line}:${column}: ${message}`);
  });
  if (values.length > 1) throw new UserError(`${file}: it holds ${values.length} documents, and should hold one`);
  return { text, value: values[0] };
}

/** An error that names the line of each problem. */
export async function settingsError(text: SourceText | undefined, problems: SettingsProblem[]): Promise<UserError> {
  if (!text) return new UserError(problems.map(({ message }) => message).join("\n"));
  const { offsetOfPointer } = await import("../input/yaml/pointer.ts");
  const lines = problems.map(({ message, path }) => {
    const { line, column } = text.position(offsetOfPointer(text.bytes, path));
    return `${text.file}:${line}:${column}: ${message}`;
  });
  return new UserError(lines.join("\nerror: "));
}

function problemsOf(written: Settings): SettingsProblem[] {
  const problems = Object.keys(written).flatMap((key) => {
    const meant = FILE_KEYS.includes(key) ? undefined : nearest(key, FILE_KEYS);
    return meant ? [{ message: `unknown key "${key}"; did you mean "${meant}"?`, path: `/${key}` }] : [];
  });
  const exclude = written.exclude ?? [];
  if (!Array.isArray(exclude) || exclude.some((pattern) => typeof pattern !== "string")) {
    problems.push({ message: "exclude: expected a list of patterns, as in .gitignore", path: "/exclude" });
  }
  return problems;
}

export async function loadConfig(file: string | undefined, checker: Checker): Promise<Config> {
  const { text, value = {} } = file === undefined ? {} : await readDocument(file, checker);
  if (!isMap(value)) throw new UserError(`${file}:1:1: expected a map of settings`);
  const folder = file === undefined ? process.cwd() : dirname(resolve(file));
  const problems = problemsOf(value);
  const config: Config = {
    text,
    folder,
    settings: Object.fromEntries(Object.entries(value).filter(([key]) => !FILE_KEYS.includes(key))),
    exclude: (value.exclude ?? []) as string[],
    crds: readCrdPaths(value.crds, folder, problems),
    charts: readCharts(value.charts, folder, problems),
    repositories: readRepositories(value.repositories, folder, problems),
    ignores: readIgnores(value.ignores, problems),
    policies: readPolicyList(value.policies, folder, problems),
    baseline: readBaselinePath(value.baseline, folder, problems),
  };
  if (problems.length > 0) throw await settingsError(text, problems);
  return config;
}
