/** Chooses the fixes of one document that can be made together. */

import { isMap } from "../util/values.ts";
import type { EditableDocument, PlannedPatch } from "./document.ts";
import type { FixRequest, Revision } from "./file.ts";
import { operationsOn } from "./object.ts";
import { Obstacle, orObstacle } from "./obstacle.ts";
import { ClaimedPaths, type PatchOperation } from "./patch.ts";

export type PlannedFix = PlannedPatch & { requests: FixRequest[] };

/** Gives undefined if both set one field. */
function mergedMaps(first: unknown, second: unknown): unknown {
  if (!isMap(first) || !isMap(second)) return undefined;
  const merged = new Map(Object.entries(first));
  for (const [key, value] of Object.entries(second))
    merged.set(key, merged.has(key) ? mergedMaps(merged.get(key), value) : value);
  return [...merged.values()].includes(undefined) ? undefined : Object.fromEntries(merged);
}

/** Gives the plan's operation if all that it does is to write a field that a map lacks. */
function additionOf({ operations, changes: [change] }: PlannedPatch): PatchOperation | undefined {
  return operations.length === 1 && change?.kind === "add" && change.holder.value.kind === "map" && !operations[0]?.from
    ? operations[0]
    : undefined;
}

/**
 * Leaves out a request that collides with an earlier one. Requests that add the same missing map, each for fields of its
 * own, share a plan, which saves a round of checking.
 */
export function plansFor(
  document: EditableDocument,
  requests: FixRequest[],
  refused: Revision["refused"],
): PlannedFix[] {
  const claims = new ClaimedPaths();
  const additions = new Map<string, PlannedFix>();
  const plans: PlannedFix[] = [];
  for (const request of requests) {
    const plan = orObstacle(() => document.plan(operationsOn(document, request)));
    if (plan instanceof Obstacle) {
      refused.set(request, plan.message);
      continue;
    }
    const addition = additionOf(plan);
    const path = addition && JSON.stringify(addition.path);
    const earlier = path === undefined ? undefined : additions.get(path);
    const value = earlier && mergedMaps(earlier.operations[0]?.value, addition?.value);
    if (earlier && addition && value)
      Object.assign(earlier, document.plan([{ ...addition, value }])).requests.push(request);
    else if (claims.take(plan.operations)) {
      const own = { operations: plan.operations, changes: plan.changes, requests: [request] };
      plans.push(own);
      if (path !== undefined) additions.set(path, own);
    }
  }
  return plans;
}
