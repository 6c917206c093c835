/** Reads wardpack.yaml, which holds the modules' settings and what only files need. */

import { dirname, resolve } from "node:path";
import type { SourceDocument } from "../document/node.ts";
import { type ParsedDocument, parseDocuments } from "../document/parse.ts";
import type { Reader } from "../model/checker.ts";
import type { SettingsProblem } from "../model/records.ts";
import { SourceText } from "../model/source-text.ts";
import { causeOf, UserError } from "../util/errors.ts";
import { nearest } from "../util/nearest.ts";
import { isMap, type Settings } from "../util/values.ts";
import { IgnoreList } from "../workspace/ignore-list.ts";
import { readText } from "../workspace/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type ChartValues, readCharts } from "./charts.ts";
import { readCrdPaths } from "./crds.ts";
import { type PathIgnore, readBaselinePath, readIgnores } from "./ignores.ts";
import { type ListedPolicy, readPolicyList } from "./policy-list.ts";
import { type Repositories, readRepositories } from "./repositories.ts";

export const CONFIG_NAMES = ["wardpack.yaml", "wardpack.yml"];
/** No module sees these keys. */
export const FILE_KEYS = ["exclude", "charts", "crds", "repositories", "ignores", "baseline", "policies"];

export interface Config {
  /** This is absent where there is no file. */
  document?: SourceDocument;
  /** Paths in the file start at this absolute folder. */
  folder: string;
  settings: Settings;
  exclude: IgnoreList[];
  charts: ChartValues;
  crds: string[];
  repositories: Repositories;
  ignores: PathIgnore[];
  /** This path starts at the working folder. */
  baseline?: string;
  /** This is empty where the file names none. */
  policies: ListedPolicy[];
}

export function emptyConfig(): Config {
  const lists = { exclude: [], crds: [], ignores: [], policies: [] };
  return { folder: resolve("."), settings: {}, charts: new Map(), repositories: new Map(), ...lists };
}

export function readSource(workspace: Workspace, file: string): SourceText {
  try {
    return new SourceText(file, readText(workspace, file));
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${causeOf(error)}`);
  }
}

function errorAt(text: SourceText, offset: number, message: string): UserError {
  const { line, column } = text.position(offset);
  return new UserError(`${text.file}:${line}:${column}: ${message}`);
}

/** Gives the one document of a YAML or JSON text. An empty text stands for an empty map. */
export async function readDocument(
  text: SourceText,
  reader: Reader,
): Promise<SourceDocument & Partial<ParsedDocument>> {
  const { documents, fault } = await parseDocuments(reader, text.bytes);
  if (fault) throw errorAt(text, fault.offset, fault.message);
  const [first, second] = documents;
  if (second) throw errorAt(text, second.span.start, `it holds ${documents.length} documents, and should hold one`);
  return { value: {}, ...first, path: text.file, text, at: first?.span ?? { start: 0, end: 0 } };
}

/** Gives an error that names the line of each problem. */
export async function settingsError(
  document: SourceDocument | undefined,
  problems: SettingsProblem[],
): Promise<UserError> {
  if (!document) return new UserError(problems.map(({ message }) => message).join("\n"));
  const { locatePointer } = await import("../document/positions.ts");
  const lines = problems.map(({ message, path }) => {
    const { file, line, column } = locatePointer(document, path);
    return `${file}:${line}:${column}: ${message}`;
  });
  return new UserError(lines.join("\nerror: "));
}

/** Gives the one document, and refuses a repeated key. */
export async function readStrictly(text: SourceText, reader: Reader): Promise<SourceDocument> {
  const document = await readDocument(text, reader);
  const repeated = document.repeatedKeyAt?.();
  if (repeated !== undefined) {
    const [key] = /[^"':\s]+/.exec(text.bytes.toString("utf8", repeated, repeated + 100)) ?? [];
    throw errorAt(text, repeated, `the key "${key}" is repeated, so its earlier value would be lost; join the two`);
  }
  return document;
}

export async function readSettings(text: SourceText, reader: Reader): Promise<SourceDocument & { value: Settings }> {
  const document = await readStrictly(text, reader);
  if (!isMap(document.value)) throw errorAt(text, 0, "expected a map of settings");
  return { ...document, value: document.value };
}

function misspeltFileKeys(written: Settings): SettingsProblem[] {
  return Object.keys(written).flatMap((key) => {
    const meant = FILE_KEYS.includes(key) ? undefined : nearest(key, FILE_KEYS);
    return meant ? [{ message: `unknown key "${key}"; did you mean "${meant}"?`, path: `/${key}` }] : [];
  });
}

function readExclude(written: unknown, folder: string, problems: SettingsProblem[]): IgnoreList[] {
  const patterns = written ?? [];
  if (Array.isArray(patterns) && patterns.every((pattern) => typeof pattern === "string"))
    return patterns.length > 0 ? [new IgnoreList(folder, patterns)] : [];
  problems.push({ message: "exclude: expected a list of patterns, as in .gitignore", path: "/exclude" });
  return [];
}

export async function loadConfig(workspace: Workspace, file: string, reader: Reader): Promise<Config> {
  const document = await readSettings(readSource(workspace, file), reader);
  const written = document.value;
  const folder = dirname(resolve(file));
  const problems = misspeltFileKeys(written);
  const config: Config = {
    document,
    folder,
    settings: Object.fromEntries(Object.entries(written).filter(([key]) => !FILE_KEYS.includes(key))),
    exclude: readExclude(written.exclude, folder, problems),
    crds: readCrdPaths(written.crds, folder, problems),
    charts: readCharts(workspace, written.charts, folder, problems),
    repositories: readRepositories(written.repositories, folder, problems),
    ignores: readIgnores(written.ignores, problems),
    policies: readPolicyList(written.policies, folder, problems),
    baseline: readBaselinePath(written.baseline, folder, problems),
  };
  if (problems.length > 0) throw await settingsError(document, problems);
  return config;
}
