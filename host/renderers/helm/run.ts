/** Runs `helm template`, for a chart in the input and for a release alike. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ValueSet } from "../../config/charts.ts";
import type { Config } from "../../config/config.ts";
import type { RenderContext } from "../../render/plan.ts";
import type { Settings } from "../../util/values.ts";
import { type ProgramResult, runProgram } from "../programs/run.ts";
import { runOnWorkspace } from "../programs/workspace-copy.ts";
import type { Chart } from "./chart.ts";
import { hasRemoteSchema, withLocalSchemas } from "./local-schemas.ts";

const SOURCE_COMMENT = /^---\n# Source: (.*)\n/m;
/** JSON allows these in a string, and YAML refuses them or takes them for line breaks. */
const NOT_YAML = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

export interface Installation extends Pick<ValueSet, "files" | "assignments"> {
  chart: Chart;
  name: string;
  namespace: string;
  /** These are laid over the files. */
  values?: Settings;
  /** These replace the chart's values.yaml. */
  defaults?: Settings;
  apiVersions: string[];
  skipsCrds?: boolean;
  skipsSchema?: boolean;
  /** Helm may fetch what the chart's schema refers to. */
  fetchesSchemas?: boolean;
  config: Config;
}

function yamlOf(value: unknown): string {
  return JSON.stringify(value).replace(NOT_YAML, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function argumentsFor(installation: Installation, { options }: RenderContext): string[] {
  const { namespace, apiVersions, assignments, skipsCrds, config } = installation;
  const version = /^v?(1\.\d+)/.exec(String(options.kubernetesVersion ?? config.settings.kubernetesVersion))?.[1];
  return [
    "template",
    ...(skipsCrds ? [] : ["--include-crds"]),
    // Without this, the user's kubeconfig would choose the namespace.
    `--namespace=${namespace}`,
    ...apiVersions.map((version) => `--api-versions=${version}`),
    ...(version ? [`--kube-version=${version}.0`] : []),
    ...assignments.map((assignment) => `--set=${assignment}`),
  ];
}

export function runHelm(installation: Installation, context: RenderContext): Promise<ProgramResult> {
  const { chart, name, files, values, defaults, skipsSchema, fetchesSchemas } = installation;
  const args = argumentsFor(installation, context);
  const key = [chart.path, name, files, values, defaults, skipsSchema, fetchesSchemas, args];
  const inputs = { paths: [chart.path, ...files], writes: defaults !== undefined, litters: values !== undefined };
  return runOnWorkspace(context, key, inputs, async (pathOf, scratch = "") => {
    const valueFiles = files.map(pathOf);
    if (values) {
      valueFiles.push(join(scratch, "release-values.json"));
      writeFileSync(valueFiles.at(-1) as string, yamlOf(values), { mode: 0o600 });
    }
    // Helm reads this flag as a line of CSV.
    const given = valueFiles.map((file) => `--values="${file.replaceAll('"', '""')}"`);
    const template = (folder: string, ...flags: string[]): Promise<ProgramResult> => {
      if (defaults) writeFileSync(join(folder, "values.yaml"), yamlOf(defaults));
      return runProgram("helm", [...args, ...given, ...flags, "--", name, folder], { HELM_DEBUG: "false" });
    };
    if (!skipsSchema && (fetchesSchemas || !hasRemoteSchema(chart))) return template(pathOf(chart.path));
    // Helm would fetch what a schema refers to, so the values are validated in a run of their own.
    const rendered = await template(pathOf(chart.path), "--skip-schema-validation");
    if (skipsSchema || rendered.status !== "done") return rendered;
    const validated = await withLocalSchemas(chart, template);
    return validated.status === "done" ? rendered : validated;
  });
}

/** Gives what each template printed, by Helm's name for it. */
export function bySource(output: Buffer): Map<string, Buffer> {
  const [, ...pieces] = output.toString().split(SOURCE_COMMENT);
  const texts = new Map<string, string>();
  for (let at = 0; at < pieces.length; at += 2) {
    const source = pieces[at] as string;
    texts.set(source, `${texts.get(source) ?? ""}---\n${pieces[at + 1]}`);
  }
  return new Map([...texts].map(([source, text]) => [source, Buffer.from(text)]));
}
