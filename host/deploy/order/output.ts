/** Writes a plan as YAML for kubectl, or as JSON for scripts. */

import type { InputObject } from "../../pipeline/objects.ts";
import { jsonAsYaml } from "../../report/json-as-yaml.ts";
import { jsonText } from "../../report/json-text.ts";
import type { Plan } from "./waves.ts";

function yamlOf({ document, json }: InputObject): string {
  // JSON has escapes that kubectl refuses in YAML.
  if (document === undefined || /^\s*\{/.test(document)) return jsonAsYaml(json);
  return document.endsWith("\n") ? document : `${document}\n`;
}

export function* yamlStream(objects: InputObject[]): Generator<string> {
  for (const object of objects) yield `---\n${yamlOf(object)}`;
}

function entryOf({ apiVersion, kind, namespace, name, file, line }: InputObject): object {
  return { apiVersion, kind, namespace: namespace || undefined, name: name || undefined, file, line };
}

export function planAsJson({ waves, leftOut }: Plan, files?: string[]): string {
  const report = { version: 1, waves: waves.map((wave) => wave.map(entryOf)), leftOut: leftOut.map(entryOf), files };
  return `${jsonText(report, 2)}\n`;
}
