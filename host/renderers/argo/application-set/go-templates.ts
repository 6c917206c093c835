/**
 * Has Helm evaluate Go templates. A template sees only its parameters, and Helm is given no way to the environment,
 * the network or a cluster.
 */

import { join } from "node:path";
import { CHART_FILE } from "../../../config/charts.ts";
import type { RenderContext } from "../../../render/plan.ts";
import { type ProgramResult, runProgram } from "../../../system/run-program.ts";
import { getOrSet } from "../../../util/once.ts";
import { isMap } from "../../../util/values.ts";
import { writeInto, yamlOf } from "../../helm/copy.ts";
import { redacted } from "../../programs/redact.ts";
import { runOnWorkspace } from "../../programs/workspace-copy.ts";
import { HELPERS, type MissingKey, NO_KEY, namesIn, respelt, UnknownFunction } from "./go-dialect.ts";

/** Helm limits the size of a chart's files. */
const MOST_IN_ONE_RUN = 20_000;
const LINES_BEFORE_CALLS = 2;

export interface Failure {
  /** It holds no secret, and is undefined if Helm is not on PATH. */
  complaint?: string;
  /** This counts from the template's first line. */
  line?: number;
  /** The template itself is at fault, with these parameters or with any. */
  blames?: "parameters" | "template";
  isMissingKey?: boolean;
}

interface Request {
  template: string;
  /** This is the template as Helm gets it. */
  source: string;
  parameters: object;
  settle(result: string | Failure): void;
}

function indexIn<T>(indexes: Map<T, number>, item: T): number {
  return getOrSet(indexes, item, () => indexes.size);
}

/** Gives those keys of the parameters that the template might name. */
function shapeOf(value: unknown, template: string): unknown {
  if (!isMap(value)) return typeof value;
  const named = Object.keys(value).filter((key) => template.includes(key));
  return named.sort().map((key) => [key, shapeOf(value[key], template)]);
}

function failureIn(complaint: string, { template }: Request, blames: Failure["blames"]): Failure {
  const [, key, keyLine] = new RegExp(`: ${NO_KEY} (\\S+) on line (\\d+)`).exec(complaint) ?? [];
  const names = namesIn(template);
  if (key && names.some((name) => name.split(".").includes(key)))
    return { complaint: `there is no parameter "${key}"`, line: Number(keyLine), blames, isMissingKey: true };
  // What comes before quotes the template as Helm got it.
  const cause = complaint
    .replace(/\s*Use --debug.*/s, "")
    .replace(/^.*(?:executing "[^"]*" at <.*?>:\s|error at \([^)]*\): )/s, "");
  return {
    complaint: redacted(cause, names),
    line: Number(/templates\/_\d+:(\d+)/.exec(complaint)?.[1]) || undefined,
    blames,
    isMissingKey: cause.includes("can't evaluate field"),
  };
}

export class GoTemplates {
  readonly #waiting: Request[] = [];
  readonly #sources = new Map<string, string>();

  constructor(private readonly context: RenderContext) {}

  /** All that is asked in one turn of the event loop goes into one run of Helm. */
  evaluate(template: string, parameters: object, missingKey: MissingKey): Promise<string | Failure> {
    return new Promise((settle, reject) => {
      try {
        const source = getOrSet(this.#sources, `${missingKey} ${template}`, () => respelt(template, missingKey));
        if (this.#waiting.push({ template, source, parameters, settle }) === 1)
          setImmediate(() => this.#answer(this.#waiting.splice(0)).catch(reject));
      } catch (error) {
        if (!(error instanceof UnknownFunction)) throw error;
        settle({ complaint: error.message, line: error.line, blames: "template" });
      }
    });
  }

  /** Helm stops at the first error, so it is run again without the requests that would fail in the same way. */
  async #answer(all: Request[]): Promise<void> {
    let open = all;
    while (open.length > 0) {
      const requests = open.slice(0, MOST_IN_ONE_RUN);
      const result = await this.#run(requests);
      if (result.status === "done") {
        const texts = [...result.output.toString().matchAll(/^- "(.*)"$/gm)];
        for (const [index, { settle }] of requests.entries())
          settle(Buffer.from(texts[index]?.[1] as string, "base64").toString());
        open = open.slice(requests.length);
        continue;
      }
      const [failure, isAlike] = this.#blame(result, requests);
      const failed = new Set(open.filter(isAlike));
      for (const { settle } of failed) settle(failure);
      open = open.filter((request) => !failed.has(request));
    }
  }

  #blame(result: ProgramResult, requests: Request[]): [Failure, (request: Request) => boolean] {
    if (result.status !== "failed") return [{}, () => true];
    const { complaint } = result;
    const [, file, call] = /templates\/(?:_(\d+)|calls\.yaml:(\d+))/.exec(complaint) ?? [];
    const unparsed = [...new Set(requests.map(({ source }) => source))][Number(file)];
    const culprit =
      requests[Number(call) - LINES_BEFORE_CALLS - 1] ?? requests.find((each) => each.source === unparsed);
    if (!culprit) return [{ complaint: redacted(complaint, []) }, () => true];
    const shape = ({ parameters }: Request): string => JSON.stringify(call && shapeOf(parameters, culprit.template));
    return [
      failureIn(complaint, culprit, call ? "parameters" : "template"),
      (request) => request.source === culprit.source && shape(request) === shape(culprit),
    ];
  }

  /** Each template is a file of a chart. Unlike `tpl`, `include` parses it only once, and keeps Go's `<no value>`. */
  #run(requests: Request[]): Promise<ProgramResult> {
    const [sources, sets] = [new Map<string, number>(), new Map<object, number>()];
    const calls = requests.map(({ source, parameters }) => {
      const [file, set] = [indexIn(sources, source), indexIn(sets, parameters)];
      return `- "{{ include "set/templates/_${file}" (index $sets ${set}) | b64enc }}"`;
    });
    const files = [
      [CHART_FILE, yamlOf({ apiVersion: "v2", name: "set", version: "1.0.0" })],
      ["templates/_helpers", HELPERS],
      ["templates/calls.yaml", ["{{ $sets := mustFromJson .Values.sets }}", "texts:", ...calls].join("\n")],
      ...[...sources.keys()].map((source, index) => [`templates/_${index}`, source]),
    ] as [string, string][];
    // Helm would drop the nulls from values that were no text.
    const values = yamlOf({ sets: JSON.stringify([...sets.keys()]) });
    return runOnWorkspace(this.context, [files, values], { paths: [], litters: true }, (_, scratch = "") => {
      for (const [file, text] of files) writeInto(join(scratch, "chart"), file, text);
      writeInto(scratch, "values", values);
      const args = ["template", "--namespace=default", `--values="${join(scratch, "values").replaceAll('"', '""')}"`];
      return runProgram("helm", [...args, "--", "set", join(scratch, "chart")], { HELM_DEBUG: "false" });
    });
  }
}
