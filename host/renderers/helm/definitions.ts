/** Finds the API versions of the CRDs at hand, which a chart in the input is taken to be installed after. */

import type { Config } from "../../config/config.ts";
import type { RenderContext } from "../../render/plan.ts";
import { orElse } from "../../util/errors.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { getOrSet } from "../../util/once.ts";
import { readText } from "../../workspace/text.ts";
import { type Chart, filesIn, withSubcharts } from "./chart.ts";
import { versionsDefinedBy } from "./served.ts";

const parsed = new WeakMap<Buffer, Promise<string[]>>();

/** What cannot be read or parsed is reported where it is checked. */
function versionsIn(bytes: Buffer | undefined, { sources }: RenderContext): Promise<string[]> {
  if (!bytes?.includes("CustomResourceDefinition")) return Promise.resolve([]);
  const parse = async () => (await sources.parse(bytes)).documents.flatMap(({ value }) => versionsDefinedBy(value));
  return getOrSet(parsed, bytes, parse);
}

/** Helm installs a chart's crds/ before it asks the cluster what it serves. This leaves out those of the subcharts. */
export function versionsInCrdsOf(chart: Chart, context: RenderContext): Promise<string[]> {
  const files = filesIn(chart, "crds").filter((file) => /\.(?:ya?ml|json)$/i.test(file));
  return flatMapAsync(files, (file) => versionsIn(chart.read(file), context));
}

/** `charts` are all in the input. The CRDs of `own` count only as far as it installs them. */
export async function versionsAtHand(
  own: Chart,
  charts: Chart[],
  config: Config,
  context: RenderContext,
): Promise<string[]> {
  const { workspace, scope } = context;
  const isInChart = (file: string): boolean =>
    charts.some(({ path }) => file.startsWith(path) && /[/\\](?:crds|templates)[/\\]/.test(file.slice(path.length)));
  const plain = [...scope.found].filter(([file]) => !isInChart(file));
  const reads = plain.map(
    ([, file]) =>
      () =>
        readText(workspace, file.path),
  );
  reads.push(...(await context.definitions(config)).map((input) => () => input.read()));
  const others = charts.filter(({ path }) => path !== own.path).flatMap(withSubcharts);
  return [
    ...(await flatMapAsync(reads, (read) => versionsIn(orElse(read, undefined), context))),
    ...(await flatMapAsync(others, (chart) => versionsInCrdsOf(chart, context))),
  ];
}
