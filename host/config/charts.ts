/** The values that charts are rendered with: `charts` in wardpack.yaml, or --values and --set. */

import { join, resolve } from "node:path";
import type { SettingsProblem } from "../model/records.ts";
import { UserError } from "../util/errors.ts";
import { pointerOf } from "../util/json-pointer.ts";
import { suggestion } from "../util/nearest.ts";
import { isMap } from "../util/values.ts";
import { typeOf, type Workspace } from "../workspace/workspace.ts";

export const CHART_FILE = "Chart.yaml";
const KEYS = ["name", "values", "set", "release", "namespace"];
const ASSIGNMENT = /^[^=]+=/;
const DNS_NAME = /^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/;

export interface ValueSet {
  /** For reports, so it holds no value. Absent for the chart's defaults. */
  name?: string;
  /** Real paths. */
  files: string[];
  /** Each as Helm's --set takes it. */
  assignments: string[];
  release?: string;
  namespace?: string;
}

/** By the real path of the chart's folder. */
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

class ChartsReader {
  constructor(
    private readonly workspace: Workspace,
    private readonly folder: string,
    private readonly problems: SettingsProblem[],
  ) {}

  read(written: unknown): ChartValues {
    const charts: ChartValues = new Map();
    if (!isMap(written)) this.#refuse([], "expected a map from a chart's folder to its list of value sets");
    for (const [chart, sets] of Object.entries(isMap(written) ? written : {})) {
      const folder = resolve(this.folder, chart);
      if (!this.#isFile(join(folder, CHART_FILE)))
        this.#refuse([chart], `"${chart}" is no folder with a ${CHART_FILE}`);
      else if (charts.has(this.workspace.realPath(folder))) this.#refuse([chart], `"${chart}" is listed twice`);
      else charts.set(this.workspace.realPath(folder), this.#valueSets(sets, chart));
    }
    return charts;
  }

  #valueSets(written: unknown, chart: string): ValueSet[] {
    if (!Array.isArray(written) || written.length === 0) {
      this.#refuse([chart], "expected a list of value sets, such as - values: [prod.yaml]");
      return [];
    }
    const sets = written.map((set, index) => this.#valueSet(set, [chart, index]));
    for (const [index, { name }] of sets.entries()) {
      if (isMap(written[index]) && sets.findIndex((other) => other.name === name) < index)
        this.#refuse([chart, index], "reports could not tell this value set from an earlier one; give it its own name");
    }
    return sets;
  }

  #valueSet(written: unknown, path: Path): ValueSet {
    if (!isMap(written)) {
      this.#refuse(path, `expected a value set, a map with any of ${KEYS.join(", ")}`);
      return { files: [], assignments: [] };
    }
    for (const key of Object.keys(written).filter((key) => !KEYS.includes(key))) {
      this.#refuse([...path, key], `unknown key "${key}"${suggestion(key, KEYS, `; expected ${KEYS.join(", ")}`)}`);
    }
    const files = this.#texts(written.values, [...path, "values"], "files", (file) =>
      this.#isFile(resolve(this.folder, file))
        ? undefined
        : `there is no file "${file}"; paths start at this file's folder`,
    );
    const assignments = this.#texts(written.set, [...path, "set"], "KEY=VALUE", (text) =>
      ASSIGNMENT.test(text) ? undefined : "expected KEY=VALUE",
    );
    const text = (key: string, form: RegExp, wanted: string): string | undefined => {
      const value = written[key] ?? undefined;
      if (value === undefined || (typeof value === "string" && form.test(value))) return value;
      this.#refuse([...path, key], `${key}: expected ${wanted}`);
      return undefined;
    };
    return {
      name: text("name", /./, "text") ?? describeValues(files, assignments),
      files: files.map((file) => this.workspace.realPath(resolve(this.folder, file))),
      assignments,
      release: text("release", DNS_NAME, "a name of lower-case letters, digits and hyphens"),
      namespace: text("namespace", DNS_NAME, "a name of lower-case letters, digits and hyphens"),
    };
  }

  #texts(written: unknown, path: Path, noun: string, faultOf: (text: string) => string | undefined): string[] {
    const expected = `${path.at(-1)}: expected a list of ${noun}`;
    if (!Array.isArray(written ?? [])) this.#refuse(path, expected);
    return (Array.isArray(written) ? written : []).filter((item, index) => {
      const fault = typeof item === "string" ? faultOf(item) : expected;
      if (fault) this.#refuse([...path, index], fault);
      return !fault;
    });
  }

  #isFile(path: string): boolean {
    return typeOf(this.workspace, path) === "file";
  }

  #refuse(path: Path, message: string): void {
    this.problems.push({ message: `charts: ${message}`, path: pointerOf(["charts", ...path]) });
  }
}

type Path = (string | number)[];

/** Adds what is wrong to `problems`. Paths are relative to `folder`. */
export function readCharts(
  workspace: Workspace,
  written: unknown,
  folder: string,
  problems: SettingsProblem[],
): ChartValues {
  return new ChartsReader(workspace, folder, problems).read(written ?? {});
}
