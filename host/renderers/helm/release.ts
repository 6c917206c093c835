/** Renders a chart as a HelmRelease or an Application installs it. */

import { childOf } from "../../document/node.ts";
import type { RenderContext } from "../../render/plan.ts";
import { isMap, type Settings, textAt, valueAt } from "../../util/values.ts";
import { loadChart, templateNamed } from "./chart.ts";
import type { DeployedRelease, ReleaseObject, ReleaseOmission, ReleaseOutput } from "./deployed.ts";
import { safeComplaint } from "./failure.ts";
import { bySource, runHelm } from "./run.ts";

function flattened(value: unknown): Settings[] {
  if (!isMap(value) || Object.keys(value).length === 0) return [];
  const items = childOf(value, "items");
  return String(value.kind).endsWith("List") && Array.isArray(items) ? items.flatMap(flattened) : [value];
}

function omitted(omission: ReleaseOmission): ReleaseOutput {
  return { omissions: [omission], asksAbout: () => true };
}

export async function renderRelease(release: DeployedRelease, context: RenderContext): Promise<ReleaseOutput> {
  const chart = await loadChart(release.chart, context);
  const apiVersions = [...release.apiVersions, ...release.config.apiVersions];
  const result = await runHelm({ ...release, chart, apiVersions, files: [], assignments: [] }, context);
  if (result.status === "missing") return omitted({ cause: "helm is not on PATH", remedy: "install Helm" });
  if (result.status === "failed") {
    const names = { files: [], assignments: [], release: release.name, namespace: release.namespace };
    const detail = await safeComplaint(chart, names, [release.values, release.defaults], result.complaint);
    return omitted({ cause: "helm failed", detail, remedy: "mend the values or the chart", isFault: true });
  }
  const objects: ReleaseObject[] = [];
  for (const [template, bytes] of bySource(result.output)) {
    const { path } = templateNamed(chart, template);
    const file = context.scope.found.has(path) ? context.scope.nameOf(path) : template;
    for (const value of (await context.sources.parse(bytes)).documents.flatMap(({ value }) => flattened(value))) {
      const hook = textAt(valueAt(value, "metadata.annotations"), "helm.sh/hook");
      const isTest = hook?.split(",").every((event) => event.trim().startsWith("test"));
      objects.push({ value, template, isTest, isHook: hook !== undefined, sourceOf: () => ({ template: { file } }) });
    }
  }
  return { objects, omissions: [], asksAbout: () => true };
}
