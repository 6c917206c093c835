/** Knows which values a chart's templates read, also through the named templates that they include. */

import { groupedBy } from "../../util/lists.ts";
import { getOrSet } from "../../util/once.ts";
import { type Action, type Actions, actionsOf, joined, type Reading, type ValuePath } from "./actions.ts";
import { type Chart, type Template, withSubcharts } from "./chart.ts";
import { type OutlineNode, outlineOf } from "./outline.ts";
import { templateTextsOf } from "./template-texts.ts";

const NO_ACTIONS: Actions = { actions: [], branches: [] };
const actions = new WeakMap<Chart["read"], Map<string, Actions>>();
const outlines = new WeakMap<Chart["read"], Map<string, OutlineNode[]>>();
const helpers = new WeakMap<Chart, Map<string | undefined, Reading>>();

/** The keys are the paths of the chart's own files. */
export function actionsByFile(chart: Chart): Map<string, Actions> {
  const parse = () => new Map(Array.from(templateTextsOf(chart), ([file, text]) => [file, actionsOf(text)]));
  return getOrSet(actions, chart.read, parse);
}

export function allActionsOf(chart: Chart): Action[] {
  return [...actionsByFile(chart).values()].flatMap((each) => each.actions);
}

export function actionsIn({ chart, file }: Template): Actions {
  return actionsByFile(chart).get(file) ?? NO_ACTIONS;
}

export function outlineIn({ chart, file, read }: Template): OutlineNode[] {
  const byFile = getOrSet(outlines, chart.read, () => new Map<string, OutlineNode[]>());
  return getOrSet(byFile, file, () => outlineOf(read()?.toString() ?? ""));
}

/** Adds what the included templates read. All charts below `root` share one set of names. */
export function throughHelpers(root: Chart, reading: Reading): Reading {
  const byName = getOrSet(helpers, root, () => {
    const bodies = groupedBy(withSubcharts(root).flatMap(allActionsOf), ({ helper }) => helper);
    return new Map(Array.from(bodies, ([name, body]) => [name, joined(body)]));
  });
  const names = new Set(reading.helpers);
  for (const name of names) for (const inner of byName.get(name)?.helpers ?? []) names.add(inner);
  return joined([reading, ...[...names].flatMap((name) => byName.get(name) ?? [])]);
}

/** Gives the paths among the release's values. A subchart gets its own values, and `global` from the top as well. */
export function pathsFromTop({ scope }: Pick<Template, "scope">, { paths }: Pick<Reading, "paths">): ValuePath[] {
  return paths.flatMap((path) => [[...scope, ...path], ...(scope.length > 0 && path[0] === "global" ? [path] : [])]);
}
