/** Lets Helm validate a chart's values with no network, against all of its schemas that is at hand. */
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import { temporaryFolder } from "../../system/cleanup.ts";
import { type Chart, withSubcharts } from "./chart.ts";
import { refersOutside, withoutRemoteParts } from "./remote-refs.ts";

const SCHEMA_FILE = "values.schema.json";
/** These decide the values that Helm validates. */
const VALUE_FILES = [CHART_FILE, "requirements.yaml", "values.yaml", ".helmignore"];

/** Gives undefined if Helm can take the schema as it is. */
function localSchemaOf({ read }: Chart): string | undefined {
  const text = read(SCHEMA_FILE)
    ?.toString()
    .replace(/^\ufeff/, "");
  if (text === undefined) return undefined;
  try {
    const schema: unknown = JSON.parse(text);
    return refersOutside(schema) ? JSON.stringify(withoutRemoteParts(schema)) : undefined;
  } catch {
    // Helm is left to say what is wrong with it, but can find no reference in it.
    return text.replace(/\$|\\u0024/g, "_");
  }
}

export function hasRemoteSchema(chart: Chart): boolean {
  return withSubcharts(chart).some((each) => localSchemaOf(each) !== undefined);
}

function copyWithoutTemplates(chart: Chart, folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const name of [...VALUE_FILES, SCHEMA_FILE]) {
    const content = (name === SCHEMA_FILE ? localSchemaOf(chart) : undefined) ?? chart.read(name);
    if (content !== undefined) writeFileSync(join(folder, name), content);
  }
  // The number keeps namesakes apart, and keeps Helm from taking the folder for an archive.
  for (const [index, subchart] of chart.subcharts.entries())
    copyWithoutTemplates(subchart, join(folder, "charts", `${basename(subchart.path)}-${index}`));
}

/** Gives `use` the folder of a chart that has the same values and no templates, and that refers to nothing remote. */
export async function withLocalSchemas<T>(chart: Chart, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = temporaryFolder();
  try {
    copyWithoutTemplates(chart, folder.path);
    return await use(folder.path);
  } finally {
    await folder.remove();
  }
}
