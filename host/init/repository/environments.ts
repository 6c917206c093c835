/** Finds the values files that a chart has for its environments, by their names and their keys. */

import { basename, dirname, join, relative, sep } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import type { Sources } from "../../render/sources.ts";
import { isWithin } from "../../util/paths.ts";
import { isMap, type Settings } from "../../util/values.ts";

export interface Environment {
  name: string;
  /** These are real paths, the weakest first. */
  files: string[];
}

const FOLDER = "(?:envs?|environments?|values|stages)";
/** These names say that a file holds values. The paths start at the chart. */
const NAMED = [
  /^values[-._]([^/]+)\.ya?ml$/,
  /^([^/]+)[-._]values\.ya?ml$/,
  new RegExp(`^${FOLDER}/(?:values[-._]([^/]+)|([^/]+)(?:[-._/]values))\\.ya?ml$`),
];
const IN_FOLDER = new RegExp(`^${FOLDER}/([^/]+)\\.ya?ml$`);
/** Every environment lies over such a file. */
const SHARED = /^(?:common|base|shared|globals?|defaults?|all)$/i;
/** Such a file holds a part of an environment's values, or is an example or a test. */
const NO_ENVIRONMENT =
  /(?:^|[-._])(?:ci|lint|unittests?|secrets?|sops|enc|images?|tags?|versions?|examples?|samples?|templates?|tpl|schema|values)(?:$|[-._])/i;

async function valuesIn(file: string, sources: Sources): Promise<Settings> {
  const value = (await sources.read(file)).documents[0]?.value;
  return isMap(value) ? value : {};
}

function nameIn(path: string, forms: RegExp[]): string | undefined {
  return forms.flatMap((form) => form.exec(path)?.slice(1).filter(Boolean) ?? [])[0];
}

/** Outside the chart, a file is the chart's if its path names the chart, or if there is no other chart. */
function nameOutside(file: string, chart: string, isOnlyChart: boolean): string | undefined {
  const steps = file.split(sep).slice(-4);
  const own = steps.findLastIndex((step) => step.replace(/\.ya?ml$/, "") === basename(chart));
  if (own < 0 && !isOnlyChart) return undefined;
  const rest = steps.map((step, index) => (index === own ? step.replace(basename(chart), "") : step));
  const path = rest.filter(Boolean).join("/").replace("/.y", "/values.y");
  const start = path.search(new RegExp(`(?<=^|/)${FOLDER}/`));
  return start < 0 ? undefined : nameIn(path.slice(start), [...NAMED, IN_FOLDER]);
}

/** `charts` are the folders of all charts, and `files` all that the input holds. */
export async function environmentsOf(
  chart: string,
  charts: string[],
  files: string[],
  sources: Sources,
): Promise<Environment[]> {
  const defaults = await valuesIn(join(chart, "values.yaml"), sources);
  const isOnlyChart = charts.every((other) => isWithin(chart, other));
  const byName = new Map<string, string>();
  for (const file of files.toSorted((a, b) => Number(isWithin(chart, b)) - Number(isWithin(chart, a)))) {
    const path = relative(chart, file).replaceAll(sep, "/");
    const isOutside = !charts.some((each) => isWithin(each, file));
    const name = isOutside ? nameOutside(file, chart, isOnlyChart) : nameIn(path, [...NAMED, IN_FOLDER]);
    if (name === undefined || NO_ENVIRONMENT.test(name) || byName.has(name)) continue;
    const values = await valuesIn(file, sources);
    if ("sops" in values || ("apiVersion" in values && "kind" in values)) continue;
    // A folder such as env/ may as well hold an application's own settings.
    const isCertain = !isOutside && nameIn(path, NAMED) !== undefined;
    if (isCertain || Object.keys(values).some((key) => Object.hasOwn(defaults, key))) byName.set(name, file);
  }
  const names = [...byName.keys()].sort();
  const shared = names.filter((name) => SHARED.test(name));
  return names
    .filter((name) => !SHARED.test(name))
    .map((name) => {
      // prod-eu lies over prod.
      const wider = names.filter((other) => name.startsWith(other) && /^[-._]/.test(name.slice(other.length)));
      return { name, files: [...new Set([...shared, ...wider, name])].map((each) => byName.get(each) as string) };
    });
}

/** Gives the folders of the charts that can be installed by themselves. */
export async function installableAmong(charts: string[], sources: Sources): Promise<string[]> {
  const installable: string[] = [];
  for (const chart of charts) {
    const { type, kind } = await valuesIn(join(chart, CHART_FILE), sources);
    const isSubchart = basename(dirname(chart)) === "charts" && charts.includes(dirname(dirname(chart)));
    if (type !== "library" && kind === undefined && !isSubchart) installable.push(chart);
  }
  return installable;
}
