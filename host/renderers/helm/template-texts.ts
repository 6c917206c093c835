/** Finds the texts of a chart that Helm may run as templates. */

import { getOrSet } from "../../util/once.ts";
import { type Chart, filesIn, VALUES_FILE } from "./chart.ts";

/** A chart's altered forms share its `read`. */
const texts = new WeakMap<Chart["read"], Map<string, string>>();

/** Besides templates/, `tpl` may be given a default value or any other file. Subcharts are left out. */
export function templateTextsOf(chart: Chart): Map<string, string> {
  return getOrSet(texts, chart.read, () => {
    const entryOf = (file: string): [string, string] => [file, chart.read(file)?.toString() ?? ""];
    const found = [...filesIn(chart, "templates"), VALUES_FILE].map(entryOf);
    if (!found.some(([, text]) => text.includes(".Files"))) return new Map(found);
    const others = filesIn(chart, "", (path) => /^(?:templates|crds|ci|tests?)$|\.md(?:\.gotmpl)?$/.test(path));
    return new Map([...found, ...others.filter((file) => chart.read(file)?.includes("{{")).map(entryOf)]);
  });
}
