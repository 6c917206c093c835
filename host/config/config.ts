/** Reads wardpack.yaml, which holds the modules' settings and what only files need. */

import { dirname, resolve } from "node:path";
import type { SourceDocument } from "../document/node.ts";
import { type ParsedDocument, parseDocuments } from "../document/parse.ts";
import type { ArgoCluster } from "../model/argo-cluster.ts";
import type { Reader } from "../model/checker.ts";
import type { SettingsProblem } from "../model/records.ts";
import { SourceText } from "../model/source-text.ts";
import { orUserError, UserError } from "../util/errors.ts";
import { suggestion } from "../util/nearest.ts";
import { isMap, type Settings } from "../util/values.ts";
import { formatLocation } from "../util/words.ts";
import type { IgnoreList } from "../workspace/ignore-list.ts";
import { readText } from "../workspace/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type ChartValues, readCharts } from "./charts.ts";
import { ConfigNode } from "./config-node.ts";
import { type Acceptance, readApiVersions, readClusters, readUnrendered, readVariables } from "./deployment-keys.ts";
import { type PathIgnore, readBaselinePath, readCrdPaths, readExclude, readIgnores } from "./path-keys.ts";
import { type ListedPolicy, readPolicyList } from "./policy-list.ts";
import { type Repositories, readRepositories } from "./repositories.ts";
import { readSchemaLocations, type SchemaLocation } from "./schema-locations.ts";

export const CONFIG_NAMES = ["wardpack.yaml", "wardpack.yml"];
/** No module sees these keys. */
export const FILE_KEYS = [
  "exclude",
  "charts",
  "crds",
  "schemaLocations",
  "repositories",
  "variables",
  "apiVersions",
  "clusters",
  "unrendered",
  "ignores",
  "baseline",
  "policies",
];

export interface Config {
  /** This is absent where there is no file. */
  document?: SourceDocument;
  /** Paths in the file start at this absolute folder. */
  folder: string;
  settings: Settings;
  exclude: IgnoreList[];
  charts: ChartValues;
  crds: string[];
  schemaLocations: SchemaLocation[];
  repositories: Repositories;
  /** Flux substitutes these where the repository gives no value. */
  variables: Map<string, string>;
  /** Charts see these as `.Capabilities.APIVersions`, beside those that are known. */
  apiVersions: string[];
  /** Argo CD has these clusters, beside those of the input. An empty list says that it has no others. */
  clusters?: ArgoCluster[];
  unrendered: Acceptance[];
  ignores: PathIgnore[];
  /** This path starts at the working folder. */
  baseline?: string;
  /** This is empty where the file names none. */
  policies: ListedPolicy[];
}

export function emptyConfig(): Config {
  const lists = { exclude: [], crds: [], apiVersions: [], unrendered: [], ignores: [], policies: [] };
  return {
    folder: resolve("."),
    settings: {},
    schemaLocations: [],
    charts: new Map(),
    repositories: new Map(),
    variables: new Map(),
    ...lists,
  };
}

export function readSourceText(workspace: Workspace, file: string): SourceText {
  return orUserError(`cannot read ${file}`, () => new SourceText(file, readText(workspace, file)));
}

function errorAt(text: SourceText, offset: number, message: string): UserError {
  const place = { file: text.file, ...text.position(offset), message };
  return new UserError(`${formatLocation(place)}: ${message}`, [place]);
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
  const places = problems.map(({ message, path }) => ({ ...locatePointer(document, path), message }));
  return new UserError(places.map((place) => `${formatLocation(place)}: ${place.message}`).join("\nerror: "), places);
}

/** Gives the one document, and refuses a repeated key. */
export async function readWithUniqueKeys(text: SourceText, reader: Reader): Promise<SourceDocument> {
  const document = await readDocument(text, reader);
  const repeated = document.repeatedKeyAt?.();
  if (repeated !== undefined) {
    const [key] = /[^"':\s]+/.exec(text.bytes.toString("utf8", repeated, repeated + 100)) ?? [];
    throw errorAt(text, repeated, `the key "${key}" is repeated, so its earlier value would be lost; join the two`);
  }
  return document;
}

export async function readSettings(text: SourceText, reader: Reader): Promise<SourceDocument & { value: Settings }> {
  const document = await readWithUniqueKeys(text, reader);
  if (!isMap(document.value)) throw errorAt(text, 0, "expected a map of settings");
  return { ...document, value: document.value };
}

export async function loadConfig(workspace: Workspace, path: string, reader: Reader): Promise<Config> {
  const document = await readSettings(readSourceText(workspace, path), reader);
  const [file, folder] = [new ConfigNode(document.value), dirname(resolve(path))];
  const settings = Object.entries(document.value).filter(([key]) => !FILE_KEYS.includes(key));
  for (const [key] of settings) {
    const hint = suggestion(key, FILE_KEYS);
    if (hint) file.at(key).refuse(`unknown key "${key}"${hint}`, "");
  }
  const config: Config = {
    document,
    folder,
    settings: Object.fromEntries(settings),
    exclude: readExclude(file.at("exclude"), folder),
    crds: readCrdPaths(file.at("crds"), folder),
    schemaLocations: readSchemaLocations(file.at("schemaLocations"), folder),
    charts: readCharts(workspace, file.at("charts"), folder),
    repositories: readRepositories(file.at("repositories"), folder),
    variables: await readVariables(file.at("variables"), document),
    apiVersions: readApiVersions(file.at("apiVersions")),
    clusters: readClusters(file.at("clusters")),
    unrendered: readUnrendered(file.at("unrendered"), folder),
    ignores: readIgnores(file.at("ignores")),
    policies: readPolicyList(file.at("policies"), folder),
    baseline: readBaselinePath(file.at("baseline"), folder),
  };
  if (file.problems.length > 0) throw await settingsError(document, file.problems);
  return config;
}
