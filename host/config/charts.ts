/** Reads the values that charts are rendered with: `charts` in wardpack.yaml, or --values and --set. */

import { join, resolve } from "node:path";
import { UserError } from "../util/errors.ts";
import { isMap, isString } from "../util/values.ts";
import { typeOf, type Workspace } from "../workspace/workspace.ts";
import type { ConfigNode } from "./config-node.ts";

export const CHART_FILE = "Chart.yaml";
const KEYS = ["name", "values", "set", "release", "namespace"];
const ASSIGNMENT = /^[^=]+=/;
const DNS_NAME = /^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/;

export interface ValueSet {
  /** Reports show the name, so it holds no value. The chart's defaults have none. */
  name?: string;
  /** These are real paths. */
  files: string[];
  /** Each is written as Helm's --set takes it. */
  assignments: string[];
  release?: string;
  namespace?: string;
}

/** The keys are the real paths of the charts' folders. */
export type ChartValues = Map<string, ValueSet[]>;

function describeValues(files: string[], assignments: string[]): string | undefined {
  return [...files, ...(assignments.length > 0 ? ["--set"] : [])].join(" + ") || undefined;
}

export function valueSetOfFlags(workspace: Workspace, files: string[], assignments: string[]): ValueSet | undefined {
  if (files.length === 0 && assignments.length === 0) return undefined;
  const missing = files.find((file) => typeOf(workspace, file) !== "file");
  if (missing !== undefined) {
    // A URL may carry a token.
    const shown = missing.includes("://") ? "a URL" : missing;
    throw new UserError(`--values takes a local file, and ${shown} is none`);
  }
  if (!assignments.every((text) => ASSIGNMENT.test(text))) throw new UserError("--set takes KEY=VALUE");
  return {
    name: describeValues(files, assignments),
    files: files.map((file) => workspace.realPath(file)),
    assignments,
  };
}

/** Keeps the items of a list of texts in which `faultOf` finds nothing wrong. */
function readTexts(node: ConfigNode, noun: string, faultOf: (text: string) => string | false): string[] {
  const expected = `${node.keys.at(-1)}: expected a list of ${noun}`;
  return node.items(expected).flatMap((item) => {
    const fault = isString(item.value) ? faultOf(item.value) : expected;
    if (fault) item.refuse(fault);
    return fault ? [] : [item.value as string];
  });
}

function readValueSet(workspace: Workspace, set: ConfigNode, folder: string): ValueSet {
  set.required(isMap, `expected a value set, a map with any of ${KEYS.join(", ")}`);
  set.refuseUnknownKeys(KEYS);
  const missing = (file: string): string | false =>
    typeOf(workspace, resolve(folder, file)) !== "file" &&
    `there is no file "${file}"; paths start at this file's folder`;
  const files = readTexts(set.at("values"), "files", missing);
  const assignments = readTexts(set.at("set"), "KEY=VALUE", (text) => !ASSIGNMENT.test(text) && "expected KEY=VALUE");
  const text = (key: string, form = DNS_NAME, wanted = "a name of lower-case letters, digits and hyphens") =>
    set.at(key).optional((value): value is string => isString(value) && form.test(value), `${key}: expected ${wanted}`);
  return {
    name: text("name", /./, "text") ?? describeValues(files, assignments),
    files: files.map((file) => workspace.realPath(resolve(folder, file))),
    assignments,
    release: text("release"),
    namespace: text("namespace"),
  };
}

function readValueSets(workspace: Workspace, node: ConfigNode, folder: string): ValueSet[] {
  const written = Array.isArray(node.value) ? node.value : [];
  if (written.length === 0) node.refuse("expected a list of value sets, such as - values: [prod.yaml]");
  const sets = written.map((_, index) => readValueSet(workspace, node.at(index), folder));
  for (const [index, { name }] of sets.entries()) {
    if (isMap(written[index]) && sets.findIndex((other) => other.name === name) < index)
      node.at(index).refuse("reports could not tell this value set from an earlier one; give it its own name");
  }
  return sets;
}

export function readCharts(workspace: Workspace, node: ConfigNode, folder: string): ChartValues {
  const charts: ChartValues = new Map();
  const written = node.optional(isMap, "expected a map from a chart's folder to its list of value sets") ?? {};
  for (const chart of Object.keys(written)) {
    const path = workspace.realPath(resolve(folder, chart));
    if (typeOf(workspace, join(path, CHART_FILE)) !== "file")
      node.at(chart).refuse(`"${chart}" is no folder with a ${CHART_FILE}`);
    else if (charts.has(path)) node.at(chart).refuse(`"${chart}" is listed twice`);
    else charts.set(path, readValueSets(workspace, node.at(chart), folder));
  }
  return charts;
}
