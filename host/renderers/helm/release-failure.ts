/** Words why a release was not rendered, and finds the values that are to blame. */

import { childOf, type Key, valueAtKeys } from "../../document/node.ts";
import type { RenderContext } from "../../render/plan.ts";
import { ANY } from "./actions.ts";
import { type Absence, type Chart, VALUES_FILE } from "./chart.ts";
import { complaintIn, readingsBehind } from "./complaint.ts";
import { absencesBehind } from "./dependencies.ts";
import type { DeployedRelease, ReleaseOmission } from "./deployed.ts";
import { badOutput, HELM_FAILS, LOOKS_UP, NO_HELM, redactorFor, restsOnLookup, versionOmission } from "./failure.ts";
import type { Trial } from "./unknowns.ts";
import { nodesIn } from "./values.ts";

const REFUSED = { cause: "its chart's schema refuses a value", remedy: "correct the value", isFault: true };
const FAILED = { cause: HELM_FAILS, remedy: "mend its values or its chart", isFault: true };
const LACKING = {
  cause: "its chart needs a document of values that cannot be read",
  outside: "live" as const,
  remedy: 'accept it under "unrendered"',
};
const UNKNOWN = { cause: "its chart needs a value that cannot be known", remedy: 'give it under "variables"' };

export function omissionOf({ file: _file, index: _index, ...omission }: Absence): ReleaseOmission {
  return omission;
}

/** Gives as many of the keys as the user wrote, with those of a list as numbers. */
function written(value: unknown, [key, ...rest]: Key[]): Key[] {
  if (key === undefined || childOf(value, key) === undefined) return [];
  return [Array.isArray(value) ? Number(key) : key, ...written(childOf(value, key), rest)];
}

/** The failing action reads the value, or the author's message names it. A missing one is put down to its parent. */
function keysBehind(complaint: string, chart: Chart, { values }: DeployedRelease): Key[] {
  const { own, around } = readingsBehind(complaint, chart);
  const words = complaintIn(complaint)
    .cause.split(/[^\w.-]+/)
    .map((word) => word.replace(/^\.?Values\.|\.$/g, ""));
  const named = nodesIn(values).flatMap(({ keys }) =>
    keys.length > 1 && words.includes(keys.join(".")) ? [keys] : [],
  );
  const usable = (paths: string[][]): Key[][] => paths.filter((path) => path.length > 0 && !path.includes(ANY));
  const isGiven = (keys: Key[]): boolean => valueAtKeys(values, keys) !== undefined;
  const choices = [usable(own.paths).filter(isGiven), named, usable(own.paths), usable(around.paths).filter(isGiven)];
  const [keys = [], second] = choices.find(({ length }) => length > 0) ?? [];
  return second ? [] : written(values, keys);
}

export async function omissionsOf(
  { result, refusals, isOwedToUnknown }: Trial,
  chart: Chart,
  release: DeployedRelease,
  context: RenderContext,
): Promise<ReleaseOmission[]> {
  if (result.status === "missing") return [NO_HELM];
  if (result.status === "done" && refusals.length === 0) return [];
  const names = { files: [], assignments: [], release: release.name, namespace: release.namespace };
  const defaults = (await chart.parse(VALUES_FILE)) ?? {};
  const safe = await redactorFor(chart, names, [[release.values, release.defaults], [defaults]], context);
  const blaming = (keys: Key[]) => (keys.length > 0 ? { keys } : {});
  const refused = refusals.map(({ keys, reason }) => {
    const path = keys.map((key) => (/^\d+$/.test(String(key)) ? key : safe(String(key)))).join(".");
    return { ...REFUSED, detail: `${path || "values"}: ${safe(reason)}`, ...blaming(written(release.values, keys)) };
  });
  // A template that fails on a refused value has nothing to add.
  if (result.status === "done" || refused.length > 0) return refused;

  const { complaint } = result;
  const absences = absencesBehind(complaint, chart);
  if (absences.length > 0) return absences.map(omissionOf);
  const { source, line, isBadOutput, cause } = complaintIn(complaint);
  const place = [source, line].filter(Boolean).join(":");
  const detail = [place, isBadOutput ? badOutput(safe(cause)) : safe(cause)].filter(Boolean).join(": ");
  const unknown = release.unknowns.length > 0 ? UNKNOWN : LACKING;
  const excuse =
    versionOmission(complaint, release.config, context) ??
    (!release.isOffline && restsOnLookup(complaint, chart) ? LOOKS_UP : isOwedToUnknown && source ? unknown : FAILED);
  return [{ ...excuse, detail, ...blaming(keysBehind(complaint, chart, release)) }];
}
