/** Finds the objects of each stack, in every kind that the cluster serves. */

import { qualifiedKind } from "../../util/api-version.ts";
import { type ClusterClient, isSecretOrConfigMap, type ListQuery, type LiveObject } from "../client/client.ts";
import type { ApiResource } from "../client/discovery.ts";
import { asClusterError, ClusterError } from "../client/failure.ts";
import { controllerOf } from "../client/kinds.ts";
import { readableKindsOf, resourceName, type Scope } from "../client/scope.ts";
import { coversDependants, judge, terminating } from "./health.ts";
import { isBookkeeping, type Match, type ReadFailure, type Stack, stackOf } from "./stack.ts";
import { unknown, type Verdict } from "./verdict.ts";

const NOT_READ = unknown("its status could not be read");

export interface Snapshot {
  stacks: Stack[];
  notes: string[];
}

interface Listing {
  matches: Match[];
  failure?: ReadFailure;
}

/** Nothing else of an object is kept: its annotations can hold a Secret's data. */
function matchOf(object: LiveObject, verdict: Verdict | undefined): Match {
  const { apiVersion, kind, metadata } = object;
  const { name, namespace, uid = `${qualifiedKind(object)}/${namespace}/${name}` } = metadata;
  const ownerUid = controllerOf(object)?.uid;
  return { apiVersion, kind, namespace, name, uid, verdict, ownerUid, isOnlyAboutItself: !coversDependants(object) };
}

/** After a failure, the pages that did arrive still prove that something is there. */
async function listStack(client: ClusterClient, resource: ApiResource, query: ListQuery): Promise<Listing> {
  const seen = new Map<string, Match>();
  const list = async (metadataOnly: boolean, verdictOf: (object: LiveObject) => Verdict | undefined) => {
    const pages = await client.pages(resource, { ...query, metadataOnly }, ({ items }) => {
      const matches = items.map((object) => matchOf(object, verdictOf(object)));
      for (const match of matches) seen.set(match.uid, match);
      return matches;
    });
    return pages.flat();
  };
  try {
    if (isSecretOrConfigMap(resource) || isBookkeeping(resource)) return { matches: await list(true, terminating) };
    const found = await list(true, (object) => terminating(object) ?? NOT_READ);
    const circumstances = { now: Date.now(), hasStatus: resource.hasStatus };
    return { matches: found.length === 0 ? [] : await list(false, (object) => judge(object, circumstances)) };
  } catch (error) {
    const { apiVersion, kind } = resource;
    const failure = { name: resourceName(resource), apiVersion, kind, error: asClusterError(error) };
    return { matches: [...seen.values()], failure };
  }
}

/** Every stack is unknown when not even discovery succeeded. */
export function failedSnapshot(selectors: string[], error: ClusterError): Snapshot {
  return { stacks: selectors.map((selector) => stackOf(selector, [], [{ error }])), notes: [] };
}

export async function takeSnapshot(
  client: ClusterClient,
  selectors: string[],
  scope: Scope,
  onProgress: (done: number, total: number) => void,
): Promise<Snapshot> {
  const discovery = await client.discover().catch(asClusterError);
  if (discovery instanceof ClusterError) return failedSnapshot(selectors, discovery);
  const { resources, failures, notes } = readableKindsOf(discovery, scope);
  if (resources.length === 0 && failures.length === 0)
    return failedSnapshot(selectors, new ClusterError("not-found", "it serves no kind that is not excluded"));

  const undiscovered = failures.map(({ apiVersion, error }) => ({
    name: apiVersion ?? "the API groups",
    apiVersion,
    error,
  }));
  let done = 0;
  const advance = (): void => onProgress(++done, resources.length * selectors.length);
  const readStack = async (selector: string): Promise<Stack> => {
    const query = { selector, namespace: scope.namespace };
    const listings = await Promise.all(resources.map((kind) => listStack(client, kind, query).finally(advance)));
    const matches = listings.flatMap((listing) => listing.matches);
    return stackOf(selector, matches, [...undiscovered, ...listings.flatMap(({ failure }) => failure ?? [])]);
  };
  return { stacks: await Promise.all(selectors.map(readStack)), notes };
}
