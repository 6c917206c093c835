/** Takes apart what Helm says when it fails. The pieces still quote values. */

import type { Key } from "../../document/node.ts";
import { keysOf } from "../../util/json-pointer.ts";
import { groupedBy } from "../../util/lists.ts";
import { type Action, joined, type Reading } from "./actions.ts";
import { type Chart, subchartsByKey, templateNamed, withSubcharts } from "./chart.ts";
import { actionsIn, allActionsOf, pathsFromTop, throughHelpers } from "./readings.ts";

const TEMPLATE_LINE = /([^\s"(]+\/templates\/[^:"\n]+):(\d+)(?::(\d+))?/g;
const BAD_OUTPUT = /YAML parse error on (.+?): (?:error converting YAML to JSON: )?(?:yaml: )?(?:line \d+: )?(.*)/s;
/** The second form is that of Helm 3 before 3.18. */
const REFUSAL = /^( *)- (?:at '(.*?)': (.*)|(\S+): (.*))$/;
const RAISES = /\b(?:required|fail)\b/;

export interface Complaint {
  /** This is Helm's name of the template. */
  source?: string;
  line?: number;
  column?: number;
  /** The template ran, and what it printed is no YAML. */
  isBadOutput?: boolean;
  cause: string;
}

export function complaintIn(printed: string): Complaint {
  const text = printed.replace(/^[\s\S]*?^Error: /m, "").replace(/\s*Use --debug flag.*/, "");
  const [, badSource, syntax = ""] = BAD_OUTPUT.exec(text) ?? [];
  // Helm's line number counts in the output, not in the template.
  if (badSource) return { source: badSource, isBadOutput: true, cause: syntax };
  const [[location, source, line, column] = []] = text.matchAll(TEMPLATE_LINE);
  if (!location) return { cause: text };
  const cause = text.slice(text.indexOf(location) + location.length).replace(/^[):\s]*(?:executing "[^"]*" )?/, "");
  // Go counts columns from 0.
  return { source, line: Number(line), column: column === undefined ? undefined : Number(column) + 1, cause };
}

export interface Refusal {
  keys: Key[];
  reason: string;
}

function keysOfChart(chart: Chart, name: string): string[] | undefined {
  for (const [key, subchart] of subchartsByKey(chart)) {
    const inner = key === name ? [] : keysOfChart(subchart, name);
    if (inner) return [key, ...inner];
  }
  return undefined;
}

/** Gives each value that a schema refuses. Where no alternative fits a value, the deepest fault is the likeliest. */
export function refusalsIn(printed: string, chart: Chart): Refusal[] {
  const [, list = ""] = printed.split(/values don't meet the specifications of the schema.*\n/);
  const all: (Refusal & { indent: number })[] = [];
  let scope: string[] = [];
  for (const line of list.split("\n")) {
    const [isRefusal, spaces = "", pointer, newer, dotted = "", older = ""] = REFUSAL.exec(line) ?? [];
    if (!isRefusal && line.endsWith(":")) scope = keysOfChart(chart, line.slice(0, -1)) ?? [];
    const keys = pointer === undefined ? dotted.replace("(root)", "").split(".").filter(Boolean) : keysOf(pointer);
    if (isRefusal) all.push({ keys: [...scope, ...keys], reason: newer ?? older, indent: spaces.length });
  }
  const read = (indent: number): Refusal[] => {
    const found: Refusal[] = [];
    while ((all[0]?.indent ?? -1) >= indent) {
      const { keys, reason, indent: own } = all.shift() as (typeof all)[number];
      const inner = read(own + 1);
      const depth = /^'(?:one|any)Of'/.test(reason) ? Math.max(...inner.map((each) => each.keys.length)) : 0;
      const extra = /^additional propert(?:ies '(.*)'|y (.*) is) not allowed/i.exec(reason);
      const names = (extra?.[1] ?? extra?.[2])?.split("', '") ?? [];
      const direct = names.map((name) => ({ keys: [...keys, name], reason: "the key is not allowed" }));
      if (inner.length > 0) found.push(...inner.filter((each) => each.keys.length >= depth));
      else found.push(...(extra ? direct : [{ keys, reason }]));
    }
    return found;
  };
  return Array.from(groupedBy(read(0), ({ keys }) => keys.join("\0")).values(), (same) => ({
    keys: same[0]?.keys ?? [],
    reason: [...new Set(same.map(({ reason }) => reason))].join("; "),
  }));
}

/** Helm gives the outermost line for `required` and `fail`, so the action itself is found by its message. */
function actionsThatSay(message: string, chart: Chart): Action[] {
  const says = ({ text }: Action): boolean =>
    RAISES.test(text) &&
    [...text.matchAll(/["`]([^"`%\\]{4,})/g)].some(
      ([, start = ""]) => message.startsWith(start.trim()) && /\w/.test(start),
    );
  return withSubcharts(chart).flatMap(allActionsOf).filter(says);
}

/** Gives what the failing action reads, and then what the conditions around it do. The paths start at the top. */
export function readingsBehind(printed: string, chart: Chart): { own: Reading; around: Reading } {
  const { cause, source: outermost = "" } = complaintIn(printed);
  const [, source = outermost, line] = [...printed.matchAll(TEMPLATE_LINE)].at(-1) ?? [];
  const onLine = actionsIn(templateNamed(chart, source)).actions.filter((each) => each.line === Number(line));
  const saying = /execution error at/.test(printed) ? actionsThatSay(cause, chart) : [];
  const both = saying.filter((action) => onLine.includes(action));
  const expression = [...printed.matchAll(/ at <([$.][\w.]*)>/g)].at(-1)?.[1];
  const named = onLine.filter(({ text }) => (expression ? text.includes(expression) : RAISES.test(text)));
  const actions = [both, saying, named].find(({ length }) => length > 0) ?? onLine;
  const fromTop = (reading: Reading): Reading => ({
    ...reading,
    paths: pathsFromTop(templateNamed(chart, outermost), reading),
    looksUp: throughHelpers(chart, reading).looksUp,
  });
  const own = joined(actions);
  const quoted = own.paths.filter((path) => expression?.endsWith(`.${path.at(-1)}`));
  return {
    own: fromTop(quoted.length > 0 ? { ...own, paths: quoted } : own),
    around: fromTop(joined(actions.flatMap(({ branch }) => branch?.conditions ?? []))),
  };
}
