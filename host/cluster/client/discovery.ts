/** Asks which kinds a cluster serves. */

import { getOrSet } from "../../util/once.ts";
import { listAt, textAt } from "../../util/values.ts";
import { asClusterError, ClusterError } from "./failure.ts";
import { type Fields, mapsIn, parseReply, unexpected } from "./replies.ts";
import type { Transport } from "./transport.ts";

const AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";
const DISCOVERY = "a list of APIs";

/** An address is enough to read a kind without discovery. */
export interface ResourceAddress {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
}

export interface ApiResource extends ResourceAddress {
  /** The name is "" for the core group. */
  group: string;
  verbs: string[];
  /** A controller reports through the status subresource, if the kind has one. */
  hasStatus: boolean;
}

export interface DiscoveryFailure {
  /** Both are undefined if it is the list of all named groups that failed. */
  group?: string;
  apiVersion?: string;
  error: ClusterError;
}

export interface Discovery {
  /** Each resource appears once, at the most preferred version that serves it. Subresources are left out. */
  resources: ApiResource[];
  /** Each resource appears here at every version. */
  served: ApiResource[];
  /** After any failure, a kind that is missing above may still exist. */
  failures: DiscoveryFailure[];
}

type ResourceOrFailure = ApiResource | DiscoveryFailure;

export function apiPath(apiVersion: string): string {
  return `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion.split("/").map(encodeURIComponent).join("/")}`;
}

function apiVersionOf(group: string, version: unknown): string {
  if (typeof version !== "string") throw unexpected(DISCOVERY);
  return group ? `${group}/${version}` : version;
}

function fromAggregated(entry: Fields): ResourceOrFailure[] {
  const group = textAt(entry.metadata, "name") ?? "";
  return mapsIn(entry.versions, DISCOVERY).flatMap(({ version, freshness, resources }): ResourceOrFailure[] => {
    const apiVersion = apiVersionOf(group, version);
    if (freshness === "Stale")
      return [{ group, apiVersion, error: new ClusterError("unavailable", "the API server cannot reach this API") }];
    return mapsIn(resources, DISCOVERY).map((resource) => ({
      group,
      apiVersion,
      kind: textAt(resource.responseKind, "kind") ?? "",
      plural: textAt(resource, "resource") ?? "",
      namespaced: resource.scope === "Namespaced",
      verbs: listAt(resource, "verbs") as string[],
      hasStatus: mapsIn(resource.subresources, DISCOVERY).some(({ subresource }) => subresource === "status"),
    }));
  });
}

async function fetchVersion(transport: Transport, group: string, apiVersion: string): Promise<ResourceOrFailure[]> {
  try {
    const reply = parseReply(await transport.get(apiPath(apiVersion)));
    if (!("resources" in reply)) throw unexpected(DISCOVERY);
    const resources = mapsIn(reply.resources, DISCOVERY);
    return resources.map((resource) => ({
      group,
      apiVersion,
      kind: textAt(resource, "kind") ?? "",
      plural: textAt(resource, "name") ?? "",
      namespaced: resource.namespaced === true,
      verbs: listAt(resource, "verbs") as string[],
      hasStatus: resources.some(({ name }) => name === `${resource.name}/status`),
    }));
  } catch (error) {
    return [{ group, apiVersion, error: asClusterError(error) }];
  }
}

/** Lists the groups and versions of a server older than 1.30, each group's preferred version first. */
function legacyVersions(reply: Fields): [group: string, version: unknown][] {
  if (Array.isArray(reply.versions)) return reply.versions.map((version) => ["", version]);
  if (reply.kind !== "APIGroupList") throw unexpected(DISCOVERY);
  return mapsIn(reply.groups, DISCOVERY).flatMap((entry) => {
    const versions = [entry.preferredVersion, ...mapsIn(entry.versions, DISCOVERY)].map((v) => textAt(v, "version"));
    return [...new Set(versions)].filter(Boolean).map((version): [string, unknown] => [String(entry.name), version]);
  });
}

async function fetchRoot(transport: Transport, path: string): Promise<ResourceOrFailure[]> {
  const reply = parseReply(await transport.get(path, AGGREGATED));
  if (reply.kind === "APIGroupDiscoveryList") return mapsIn(reply.items, DISCOVERY).flatMap(fromAggregated);
  const versions = legacyVersions(reply).map(([group, version]) => [group, apiVersionOf(group, version)] as const);
  return (await Promise.all(versions.map(([group, apiVersion]) => fetchVersion(transport, group, apiVersion)))).flat();
}

/** Throws only if nothing at all could be learnt. */
export async function discover(transport: Transport): Promise<Discovery> {
  const [core, named] = await Promise.all([
    fetchRoot(transport, "/api").catch(asClusterError),
    fetchRoot(transport, "/apis").catch(asClusterError),
  ]);
  if (core instanceof ClusterError && named instanceof ClusterError) throw core;
  const found: ResourceOrFailure[] = [
    ...(core instanceof ClusterError ? [{ group: "", apiVersion: "v1", error: core }] : core),
    ...(named instanceof ClusterError ? [{ error: named }] : named),
  ];
  const served = found.filter((item) => "plural" in item).filter(({ kind, plural }) => kind && !plural.includes("/"));
  const preferred = new Map<string, ApiResource>();
  for (const resource of served) getOrSet(preferred, `${resource.plural}.${resource.group}`, () => resource);
  return { resources: [...preferred.values()], served, failures: found.filter((item) => "error" in item) };
}
