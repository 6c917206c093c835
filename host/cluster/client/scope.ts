/** Chooses the kinds that `status` and `audit` read. */

import { suggestion } from "../../util/nearest.ts";
import type { ApiResource, Discovery, DiscoveryFailure } from "./discovery.ts";

const EVENT_GROUPS = ["", "events.k8s.io"];

export interface Scope {
  /** The default is all namespaces. It does not narrow cluster-scoped kinds. */
  namespace?: string;
  namespacedOnly: boolean;
  excludedGroups: string[];
  excludedKinds: string[];
}

export interface ReadableKinds {
  resources: ApiResource[];
  failures: DiscoveryFailure[];
  /** An exclusion that matches nothing gets a note and no error, since one command may serve many clusters. */
  notes: string[];
}

function groupName(group: string): string {
  return group || "core";
}

/** Names a resource as kubectl does, such as `deployments.apps`. */
export function resourceName({ plural, group }: ApiResource): string {
  return group ? `${plural}.${group}` : plural;
}

function namesOf({ kind, plural, group }: ApiResource): string[] {
  return [plural, kind.toLowerCase()].flatMap((name) => [name, `${name}.${groupName(group)}`]);
}

/** What cannot be deleted, such as a metric or a review, is computed and not deployed. */
function canBeDeployed({ verbs, kind, group }: ApiResource): boolean {
  return verbs.includes("list") && verbs.includes("delete") && !(kind === "Event" && EVENT_GROUPS.includes(group));
}

function unmatchedExclusions(flag: string, typed: string[], known: string[]): string[] {
  const unknown = typed.filter((name) => !known.includes(name.toLowerCase()));
  return unknown.map((name) => `${flag} ${name} matches nothing that the cluster serves${suggestion(name, known)}`);
}

export function readableKindsOf({ resources, failures }: Discovery, scope: Scope): ReadableKinds {
  const groups = scope.excludedGroups.map((name) => name.toLowerCase());
  const kinds = scope.excludedKinds.map((name) => name.toLowerCase());
  const isInGroups = ({ group }: { group?: string }): boolean =>
    group === undefined || !groups.includes(groupName(group));
  const isWanted = (resource: ApiResource): boolean =>
    (resource.namespaced || !scope.namespacedOnly) && !namesOf(resource).some((name) => kinds.includes(name));
  const knownGroups = [...resources, ...failures].map(({ group = "" }) => groupName(group));
  return {
    resources: resources.filter(canBeDeployed).filter(isInGroups).filter(isWanted),
    failures: failures.filter(isInGroups),
    notes: [
      ...unmatchedExclusions("--exclude-group", scope.excludedGroups, knownGroups),
      ...unmatchedExclusions("--exclude-kind", scope.excludedKinds, resources.flatMap(namesOf)),
    ],
  };
}
