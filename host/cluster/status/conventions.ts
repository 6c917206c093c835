/** Judges a status by the conventions that operators share. Whatever speaks against health outweighs the rest. */

import { isMap, numberAt, type Settings, textAt } from "../../util/values.ts";
import type { LiveObject } from "../client/client.ts";
import { explanation } from "../client/fields.ts";
import { byConditionsOfParts, byPartialConditions, byPrincipalConditions, conditionsOf, holds } from "./conditions.ts";
import { byCounts, byReplicas } from "./counts.ts";
import { CURRENT, failed, inProgress, unknown, type Verdict, worstOf } from "./verdict.ts";
import { meaningOf, wordsOf } from "./vocabulary.ts";

const STATE_FIELDS = ["phase", "state", "status", "health"];
const FLAG_FIELDS = ["ready", "readyToUse", "healthy", "available", "synced", "valid"];
const ERROR_FIELD = /^(err|error|errors|(err|error|failure)(Msg|Message|Reason|Description))$/;
/** These record what was, or hold a copy of a spec. */
const PAST_FIELD = /history|^last|^previous/i;
/** An object of such a kind runs to an end, so it is not done while it is running. */
const FINITE_KIND = /(Job|Run|Task|Workflow|Backup|Restore|Migration|Experiment)$/;
const DEEPEST_PART = 2;

/** A spec or a status does so with a flag such as `suspend`, or with a state such as `Paused`. */
function speaksOfRest(holder: unknown): boolean {
  const entries = isMap(holder) ? [holder, ...partsOf(holder, 1)].flatMap((part) => Object.entries(part)) : [];
  return entries.some(([field, value]) =>
    value === true
      ? /^(suspend|pause|hibernate|stop)/.test(field)
      : isStateField(field) && typeof value === "string" && meaningOf(value) === "resting",
  );
}

function isStateField(field: string): boolean {
  return STATE_FIELDS.includes(wordsOf(field).at(-1) ?? "");
}

function byWord(object: LiveObject, holder: Settings, field: string): Verdict | undefined {
  const word = textAt(holder, field);
  if (word === undefined) return undefined;
  const detail = explanation(holder, "");
  const reason = explanation({ reason: `its ${field} is ${word}`, message: detail }, "");
  const meaning = meaningOf(word);
  if (meaning === undefined) return unknown(explanation({ reason: `its ${field} "${word}" is not understood` }, ""));
  if (meaning === "bad") return failed(reason);
  const isUnfinished = FINITE_KIND.test(object.kind) && /^(running|active|created)$/i.test(word);
  return meaning !== "good" || isUnfinished ? inProgress(reason) : CURRENT;
}

function byStates(object: LiveObject, holder: Settings): Verdict | undefined {
  const flags = FLAG_FIELDS.filter((field) => typeof holder[field] === "boolean");
  return worstOf([
    ...STATE_FIELDS.map((field) => byWord(object, holder, field)),
    ...flags.map((field) => (holder[field] ? CURRENT : inProgress(`${field} is false`))),
  ]);
}

/** Judges fields such as `updateStatus` and `connectorState`. */
function byQualifiedStates(object: LiveObject, holder: Settings): Verdict | undefined {
  const fields = Object.keys(holder).filter(isStateField);
  return worstOf(fields.map((field) => understood(byWord(object, holder, field))));
}

function byErrors(status: Settings): Verdict | undefined {
  const field = Object.keys(status).find((key) => {
    const value = status[key];
    return ERROR_FIELD.test(key) && (typeof value === "string" || typeof value === "object") && !isEmpty(value);
  });
  if (field === undefined) return undefined;
  const [first] = [status[field]].flat();
  return failed(explanation(isMap(first) ? first : { message: first }, `its status has ${field}`));
}

/** Lists the maps inside a status, such as a route's `parents` or a Gateway's `listeners`. */
function partsOf(holder: Settings, depth = DEEPEST_PART): Settings[] {
  if (depth === 0) return [];
  return Object.entries(holder)
    .filter(([field]) => field !== "conditions" && !PAST_FIELD.test(field))
    .flatMap(([, value]) => [value].flat().filter(isMap))
    .flatMap((part) => [part, ...partsOf(part, depth - 1)]);
}

function understood(verdict: Verdict | undefined): Verdict | undefined {
  return verdict?.status === "Unknown" ? undefined : verdict;
}

function onlyFailure(verdict: Verdict | undefined): Verdict | undefined {
  return verdict?.status === "Failed" ? verdict : undefined;
}

export function isEmpty(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).every(isEmpty);
  return value === undefined || value === null || value === "";
}

function byStatus(object: LiveObject, status: Settings): Verdict | undefined {
  const generation = numberAt(object, "metadata.generation");
  const isScaledToZero = numberAt(object, "spec.replicas") === 0 && !numberAt(status, "replicas");
  const conditions = conditionsOf(status).filter(({ type }) => !isScaledToZero || type !== "Available");
  const parts = partsOf(status);
  const principal = byPrincipalConditions(conditions, generation);
  const states = byStates(object, status);
  const health = worstOf([
    isMap(status.health) ? byStates(object, status.health) : undefined,
    ...parts.map((part) => understood(byWord(object, part, "health"))),
  ]);
  if (holds(conditions, "Ready")) return worstOf([principal, understood(states), understood(health)]);

  const stated = worstOf([
    principal,
    principal ? understood(states) : states,
    health,
    byErrors(status),
    holds(conditions, "Available") ? undefined : byPartialConditions(conditions),
    byConditionsOfParts(parts, generation),
  ]);
  const qualified = byQualifiedStates(object, status);
  const told = worstOf([stated, stated ? onlyFailure(qualified) : qualified]);
  const counted = byReplicas(object, told?.status === "Current") ?? byCounts(status);
  const ofParts = parts.flatMap((part) => [understood(byStates(object, part)), byCounts(part)]);
  return worstOf([told, counted]) ?? worstOf(ofParts);
}

/** Returns undefined if the status follows none of the conventions. */
export function byConventions(object: LiveObject): Verdict | undefined {
  const { spec, status } = object;
  if (!isMap(status)) return undefined;
  const verdict = byStatus(object, status);
  // What rests because its spec says so will never be ready.
  return verdict?.status !== "Failed" && speaksOfRest(spec) && speaksOfRest(status) ? CURRENT : verdict;
}

/** A phase says less than a Ready condition or a count of replicas does: it may be Running while the pods crash. */
export function reportsReadiness(object: LiveObject): boolean {
  const conditions = conditionsOf(object.status);
  const hasCount = ["readyReplicas", "availableReplicas"].some((name) => numberAt(object.status, name) !== undefined);
  return hasCount || conditions.some(({ type }) => type === "Ready" || type === "Available");
}
