/**
 * Makes a chart see the API versions that a real install shows it. `helm template` can only add to a list of its own,
 * which holds every version that Kubernetes ever had, so a template that runs before all others takes that list away.
 */

import { groupOf } from "../../util/api-version.ts";
import { type Chart, withSubcharts } from "./chart.ts";
import { templateTextsOf } from "./template-texts.ts";

/** Helm runs the templates with the deepest paths first, and those of one chart share their root object. */
export const FIRST_TEMPLATE = `templates/${"0/".repeat(24)}capabilities.yaml`;
const PRINTED_VERSION = /(?<=\{\{-?\s*[\w$.]*\.Capabilities\.KubeVersion)(?=\s*-?\}\})/g;

/** The given versions are the last `count`. A slice keeps the list's type, and with it the method `Has`. */
export function keepingLastVersions(count: number): string {
  return `{{- define "wardpack.capabilities" }}
{{- $_ := set .chart "Capabilities" .real }}
{{- range .chart.Subcharts }}{{ include "wardpack.capabilities" (dict "chart" . "real" $.real) }}{{ end }}
{{- end }}
{{- with .Capabilities }}
{{- $v := .KubeVersion }}
{{- $kube := dict "Version" $v.Version "GitVersion" $v.Version "String" $v.Version "Major" $v.Major "Minor" $v.Minor }}
{{- $served := slice .APIVersions (sub (len .APIVersions) ${count}) }}
{{- $real := dict "APIVersions" $served "KubeVersion" $kube "HelmVersion" .HelmVersion }}
{{- include "wardpack.capabilities" (dict "chart" $ "real" $real) }}
{{- end }}`;
}

/** Helm's own KubeVersion prints as its version, and the map that replaces it would not. */
export function withVersionSpeltOut(bytes: Buffer): Buffer {
  if (!bytes.includes(".Capabilities.KubeVersion")) return bytes;
  return Buffer.from(bytes.toString("latin1").replace(PRINTED_VERSION, ".Version"), "latin1");
}

/** Values may hold templates too. */
function textsOf(chart: Chart, values: unknown): string[] {
  const own = withSubcharts(chart).flatMap((each) => [...templateTextsOf(each).values()]);
  return [...own, JSON.stringify(values) ?? ""];
}

export function asksAboutVersions(chart: Chart, values: unknown): boolean {
  return textsOf(chart, values).some((text) => text.includes("APIVersions"));
}

/** A chart that goes through the whole list, or puts a name together, may ask about a group that it never names. */
export function asksAbout(chart: Chart, values: unknown, apiVersion: string): boolean {
  const mayAsk = (text: string): boolean =>
    text.includes(groupOf(apiVersion)) || /\.APIVersions(?!\.Has\s+["$.])/.test(text);
  return asksAboutVersions(chart, values) && textsOf(chart, values).some(mayAsk);
}
