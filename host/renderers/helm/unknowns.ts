/** Renders a release with stand-ins for the values that cannot be known. */

import { type Key, valueAtKeys } from "../../document/node.ts";
import type { ProgramResult } from "../../system/run-program.ts";
import { isString, type Settings } from "../../util/values.ts";
import { ANY, isAtOrBelow } from "./actions.ts";
import type { Chart } from "./chart.ts";
import { complaintIn, type Refusal, readingsBehind, refusalsIn } from "./complaint.ts";
import { isScalar, nodesIn, type ReleaseValues, withValueAt } from "./values.ts";

/** So many values that a chart asks for are filled in. */
const MOST_FILLED = 12;
/** So many unknowns are varied one by one, where the chart fails if all are varied at once. */
const MOST_VARIED = 8;
// biome-ignore lint/suspicious/noTemplateCurlyInString: It looks like the unknowns that a release brings.
const FILLER = "${UNKNOWN}";

export interface Unknown {
  keys: Key[];
  /** This is the text that holds it. */
  text: string;
  isWhole: boolean;
  /** The chart has this there by default, which tells its type. */
  usual: unknown;
}

export interface Trial {
  result: ProgramResult;
  unknowns: Unknown[];
  /** These are the outputs with other stand-ins. */
  variants: Buffer[];
  /** The schema refuses these values, whatever the unknown ones are. */
  refusals: Refusal[];
  /** It failed, and might not with the real values. */
  isOwedToUnknown?: boolean;
}

export type Render = (values: Settings, skipsSchema: boolean) => Promise<ProgramResult>;
type StandIn = (unknown: Unknown) => unknown;

/** Gives stand-ins of the type that the chart expects. Those for two values of `n` differ. */
function typed(n: number, names: string[]): StandIn {
  return ({ text, isWhole, usual }) => {
    if (!isWhole) return names.reduce((rest, name) => rest.replaceAll(name, String(n)), text);
    return typeof usual === "number" ? n : typeof usual === "boolean" ? n % 2 === 1 : String(n);
  };
}

function emptied({ text, isWhole, usual }: Unknown): unknown {
  return !isWhole ? text : typeof usual === "number" ? 0 : isString(usual) ? "" : false;
}

function withStandIns(values: Settings, unknowns: Unknown[], standIn: StandIn): Settings {
  return unknowns.reduce((tree, unknown) => withValueAt(tree, unknown.keys, standIn(unknown)) as Settings, values);
}

function unknownsIn({ release, defaults }: ReleaseValues): Unknown[] {
  return nodesIn(release.values).flatMap(({ keys, value }) => {
    if (!isString(value) || !release.unknowns.some((name) => value.includes(name))) return [];
    return [{ keys, text: value, isWhole: release.unknowns.includes(value), usual: valueAtKeys(defaults, keys) }];
  });
}

/** Gives the first value that the failing action reads and finds empty. */
function askedFor(complaint: string, chart: Chart, { merged }: ReleaseValues, filled: Unknown[]): Unknown | undefined {
  const { own, around } = readingsBehind(complaint, chart);
  const isEmpty = (keys: string[]): boolean => [undefined, null, ""].includes(valueAtKeys(merged, keys) as string);
  const isNew = (path: string[]): boolean => !filled.some(({ keys }) => isAtOrBelow(path, keys));
  const keys = [...own.paths, ...around.paths].find((path) => !path.includes(ANY) && isEmpty(path) && isNew(path));
  return keys && { keys, text: FILLER, isWhole: true, usual: valueAtKeys(merged, keys) };
}

/** A chart's own checks often name the key in their message, far from the line that reads it. */
function isNamedIn(complaint: string, chart: Chart, unknowns: Unknown[]): boolean {
  const { own, around } = readingsBehind(complaint, chart);
  const paths = [...own.paths, ...around.paths].filter((path) => path.length > 0);
  const { cause } = complaintIn(complaint);
  return unknowns.some(
    ({ keys }) =>
      paths.some((path) => path.length === keys.length && isAtOrBelow(path, keys)) || cause.includes(keys.join(".")),
  );
}

/** Unknowns are varied together, since one rendering then serves for all. */
async function variantsOf(base: Settings, unknowns: Unknown[], standIns: StandIn[], render: Render): Promise<Buffer[]> {
  const outputs: Buffer[] = [];
  const attempt = async (some: Unknown[], standIn: StandIn): Promise<boolean> => {
    const result = await render(withStandIns(base, some, standIn), true);
    return result.status === "done" && outputs.push(result.output) > 0;
  };
  for (const standIn of standIns) {
    if ((await attempt(unknowns, standIn)) || unknowns.length === 1) continue;
    for (const unknown of unknowns.slice(0, MOST_VARIED)) await attempt([unknown], standIn);
  }
  return outputs;
}

export async function renderPastUnknowns(chart: Chart, values: ReleaseValues, render: Render): Promise<Trial> {
  const { release } = values;
  const unknowns = unknownsIn(values);
  let given = release.values;
  let result = await render(given, release.skipsSchema || release.lacksValues);

  const refused = result.status === "failed" ? refusalsIn(result.complaint, chart) : [];
  // A missing or a surplus key is one whatever the values beside it or below it are.
  const isExcused = ({ keys, reason }: Refusal): boolean =>
    !/missing propert|is required|key is not allowed/.test(reason) &&
    unknowns.some(
      (unknown) =>
        isAtOrBelow(keys.map(String), unknown.keys) &&
        (unknown.keys.length === keys.length || !/^got \w+, want|^Invalid type/.test(reason)),
    );
  const refusals = refused.filter(
    (refusal) => !isExcused(refusal) && !release.unknowns.some((name) => refusal.keys.join().includes(name)),
  );
  if (refused.length > 0) result = await render(given, true);

  for (let count = 0; release.lacksValues && result.status === "failed" && count < MOST_FILLED; count++) {
    const asked = askedFor(result.complaint, chart, values, unknowns);
    if (!asked) break;
    unknowns.push(asked);
    given = withStandIns(given, [asked], () => FILLER);
    result = await render(given, true);
  }
  if (unknowns.length === 0 || result.status === "missing")
    return { result, unknowns, variants: [], refusals, isOwedToUnknown: release.lacksValues };

  const [odd, even] = [typed(7, release.unknowns), typed(8, release.unknowns)];
  if (result.status === "done") {
    const whole = unknowns.filter(({ isWhole, text }) => isWhole && text !== FILLER);
    const variants = whole.length > 0 ? await variantsOf(given, whole, [odd, emptied], render) : [];
    return { result, unknowns, variants, refusals };
  }

  const usual: StandIn = (unknown) => (unknown.isWhole && isScalar(unknown.usual) ? unknown.usual : odd(unknown));
  const number: StandIn = (unknown) => (unknown.isWhole && unknown.usual === undefined ? 7 : odd(unknown));
  let isOwedToUnknown = release.lacksValues || isNamedIn(result.complaint, chart, unknowns);
  for (const standIn of [odd, number, usual, emptied]) {
    const base = withStandIns(given, unknowns, standIn);
    const other = await render(base, true);
    if (other.status === "done") {
      const next: StandIn = (unknown) => (typeof standIn(unknown) === "number" ? 8 : even(unknown));
      return { result: other, unknowns, variants: await variantsOf(base, unknowns, [next, emptied], render), refusals };
    }
    // A failure that changes with the stand-in rests on it. An empty one may well cause a failure of its own.
    isOwedToUnknown ||= standIn !== emptied && other.status === "failed" && other.complaint !== result.complaint;
  }
  return { result, unknowns, variants: [], refusals, isOwedToUnknown };
}
