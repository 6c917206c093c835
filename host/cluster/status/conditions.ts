/** Reads a list of conditions by the meaning of their types. */

import { isMap, listAt, numberAt, textAt } from "../../util/values.ts";
import { explanation } from "../client/fields.ts";
import { CURRENT, failed, inProgress, type Verdict, worstOf } from "./verdict.ts";
import { meaningOf, meaningOfType } from "./vocabulary.ts";

/** Each of these is about the whole object, so it has to be True wherever it appears. */
const PRINCIPAL = new Set([
  ...["Ready", "Available", "Healthy", "Succeeded", "Synced", "Reconciled", "Established", "Valid", "Installed"],
  ...["Accepted", "Admitted", "Programmed", "ResolvedRefs"],
]);

export interface Condition {
  type: string;
  status: string;
  source: unknown;
}

/** Some operators append to the list, so the last entry of a type stands. */
export function conditionsOf(holder: unknown): Condition[] {
  const entries = listAt(holder, "conditions")
    .filter(isMap)
    .map((source) => {
      const stated = typeof source.status === "boolean" ? `${source.status}` : (textAt(source, "status") ?? "Unknown");
      const status = stated.replace(/^true$/, "True").replace(/^false$/, "False");
      return { type: textAt(source, "type") ?? "", status, source };
    });
  return [...new Map(entries.map((entry) => [entry.type, entry])).values()];
}

export function holds(conditions: Condition[], wanted: string): boolean {
  return conditions.some(({ type, status }) => type === wanted && status === "True");
}

function described({ type, status, source }: Condition): string {
  return explanation(source, status === "True" ? `${type} is True` : `${type} is not True`);
}

function isOutdated({ source }: Condition, generation = 0): boolean {
  const observed = numberAt(source, "observedGeneration") ?? 0;
  return observed > 0 && observed < generation;
}

function principal(entry: Condition, generation: number | undefined): Verdict {
  if (isOutdated(entry, generation)) return inProgress(`its controller has not seen generation ${generation} yet`);
  if (entry.status === "True") return CURRENT;
  // Knative and Tekton end a run with this, and keep it Unknown until then.
  return (entry.type === "Succeeded" && entry.status === "False" ? failed : inProgress)(described(entry));
}

/** As in a Deployment, Progressing may stay True after a roll-out, and only its reason tells. */
function progress(entry: Condition, isReady: boolean): Verdict | undefined {
  const reason = meaningOf(textAt(entry.source, "reason")?.replace(/^New/, "") ?? "");
  if (entry.status === "False") return reason === "bad" ? failed(described(entry)) : undefined;
  return entry.status === "True" && !isReady && reason !== "good" ? inProgress(described(entry)) : undefined;
}

/** Judges the conditions that are about the whole object, and those that report a fault. */
export function byPrincipalConditions(conditions: Condition[], generation: number | undefined): Verdict | undefined {
  const isReady = holds(conditions, "Ready");
  return worstOf(
    conditions.map((entry) => {
      if (PRINCIPAL.has(entry.type)) return principal(entry, generation);
      if (entry.type === "Progressing") return progress(entry, isReady);
      const meaning = entry.status === "True" ? meaningOfType(entry.type) : undefined;
      if (meaning === "bad") return failed(described(entry));
      return meaning === "waiting" && !isReady && !holds(conditions, "Available")
        ? inProgress(described(entry))
        : undefined;
    }),
  );
}

/** Judges the conditions that are about a part or a step, such as `ResourcesApplied`. */
export function byPartialConditions(conditions: Condition[]): Verdict | undefined {
  const end = conditions.find(({ type, status }) => /^Completed?$/.test(type) && status === "True");
  if (end) return meaningOf(textAt(end.source, "reason") ?? "") === "bad" ? failed(described(end)) : CURRENT;
  // An object that is idle is not active, and nothing is wrong with it.
  const isMet = ({ type, status }: Condition): boolean => status === "True" || type === "Active";
  return worstOf(
    conditions
      .filter(({ type }) => meaningOfType(type) === "good")
      .map((entry) => (isMet(entry) ? CURRENT : inProgress(described(entry)))),
  );
}

/** A route keeps the entry of a parent that it no longer names, so outdated entries count only if all are outdated. */
export function byConditionsOfParts(parts: unknown[], generation: number | undefined): Verdict | undefined {
  const lists = parts.map(conditionsOf).filter((list) => list.length > 0);
  const fresh = lists.filter((list) => !list.every((entry) => isOutdated(entry, generation)));
  return worstOf((fresh.length > 0 ? fresh : lists).map((list) => byPrincipalConditions(list, generation)));
}
