/** Sorts objects into waves, each of which needs only those before it. */

import { labelOf } from "../../model/identity.ts";
import { hasName } from "../../pipeline/distinct.ts";
import { type InputObject, placeOf } from "../../pipeline/objects.ts";
import { groupOf } from "../../util/api-version.ts";
import { UserError } from "../../util/errors.ts";
import { groupedBy } from "../../util/lists.ts";
import { counted } from "../../util/words.ts";
import { cyclesOf, type Graph, layersOf } from "./graph.ts";
import { isDefinition, prerequisitesOf } from "./prerequisites.ts";

export type Wave = InputObject[];

export interface Plan {
  waves: Wave[];
  leftOut: InputObject[];
  /** The notes say what the user should know before acting on it. */
  notes: string[];
}

function sorted(objects: InputObject[]): InputObject[] {
  const keyOf = ({ apiVersion, kind, namespace, name }: InputObject) =>
    [groupOf(apiVersion), kind, namespace, name].join("\0");
  const byKey = groupedBy(objects, keyOf);
  return [...byKey.keys()].sort().flatMap((key) => byKey.get(key) ?? []);
}

/** `helm template` also prints hooks that `helm install` would not create, such as a test or a clean-up Job. */
function isIdleHook({ rendering, json }: InputObject): boolean {
  const events = rendering?.tool === "helm" && JSON.parse(json).metadata?.annotations?.["helm.sh/hook"];
  return typeof events === "string" && !/\b(?:pre|post)-install\b/i.test(events);
}

function describeCycle(cycle: InputObject[], graph: Graph<InputObject>): string {
  const members = new Set(cycle);
  const lines = cycle.map((object) => {
    const needs = [...new Set(graph.get(object))].filter((need) => members.has(need));
    return `  ${placeOf(object)}: ${labelOf(object)} needs ${needs.map(labelOf).join(", ")}`;
  });
  return `a dependency cycle leaves no order; remove one of these dependencies\n${lines.join("\n")}`;
}

function wavesOf(graph: Graph<InputObject>): Wave[] {
  const cycles = cyclesOf(graph);
  if (cycles.length > 0) throw new UserError(cycles.map((cycle) => describeCycle(cycle, graph)).join("\nerror: "));
  return layersOf(graph).map(sorted);
}

/** Leaving objects out after the sorting keeps the rest in the same order, whichever way it is read. */
function planWithout(leftOut: InputObject[], graph: Graph<InputObject>, notes: string[]): Plan {
  const hooks = [...graph.keys()].filter(isIdleHook);
  const absent = new Set([...leftOut, ...hooks]);
  const waves = wavesOf(graph).map((wave) => wave.filter((object) => !absent.has(object)));
  const hookNote = `left out ${counted(hooks.length, "Helm hook")} that "helm install" would not create`;
  return {
    waves: waves.filter((wave) => wave.length > 0),
    leftOut: sorted([...absent]),
    notes: hooks.length > 0 ? [...notes, hookNote] : notes,
  };
}

export function planCreation(objects: InputObject[], isOneStream: boolean): Plan {
  const graph = prerequisitesOf(objects);
  const notes = objects
    .filter((object) => !hasName(object))
    .map((object) => `${placeOf(object)}: this ${object.kind} has no name, which "kubectl apply" needs`);
  if (isOneStream && [...graph.values()].some((needs) => needs.some(isDefinition))) {
    notes.push("kubectl cannot create a CRD and its objects from one stream; on a new cluster, use --waves");
  }
  return planWithout([], graph, notes);
}

export function planDestruction(objects: InputObject[], includesDefinitions: boolean): Plan {
  const definitions = includesDefinitions ? [] : objects.filter(isDefinition);
  const nameless = objects.filter((object) => !hasName(object));
  const notes = nameless.map((object) => `${placeOf(object)}: left out this ${object.kind}, which has no name`);
  if (definitions.length > 0) {
    notes.push(
      `left out ${counted(definitions.length, "CRD")}, since deleting one deletes every object of its kind in the cluster; ` +
        "--include-crds adds them",
    );
  }
  const plan = planWithout([...definitions, ...nameless], prerequisitesOf(objects), notes);
  return { ...plan, waves: plan.waves.map((wave) => wave.toReversed()).reverse() };
}
