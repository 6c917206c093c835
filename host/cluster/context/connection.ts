/** Connects to a cluster, and learns its version and its kinds. */

import type { Destination } from "../../render/plan.ts";
import { joinWithAnd } from "../../util/words.ts";
import { type ClusterClient, type ConnectOptions, connect } from "../client/client.ts";
import { type ReadableKinds, readableKindsOf } from "../client/scope.ts";
import { argoClustersIn } from "./argo-clusters.ts";
import { ClusterCache } from "./cache.ts";
import { adviceOn } from "./failures.ts";

/** assembly/kubernetes/version.ts has the same limit. */
const OLDEST_MINOR = 25;

export interface ConnectionOptions {
  connect: ConnectOptions;
  /** The objects to check are the cluster's own. */
  isLive: boolean;
  /** Objects without a namespace go here. It is empty for any, and absent for the context's. */
  namespace?: string;
  /** This replaces the cluster's version. */
  kubernetesVersion?: string;
  excludedGroups: string[];
  excludedKinds: string[];
  readsSecrets: boolean;
  onNote(note: string): void;
}

export interface ClusterConnection {
  client: ClusterClient;
  kubernetesVersion: string;
  kinds: ReadableKinds;
  cache: ClusterCache;
  readsSecrets: boolean;
  destination: Destination;
}

async function versionOf(client: ClusterClient, onNote: ConnectionOptions["onNote"]): Promise<string> {
  const { major, minor } = await client.version();
  if (major > 1 || minor >= OLDEST_MINOR) return `${major}.${minor}`;
  onNote(`the cluster's version is ${major}.${minor}, so it is judged as 1.${OLDEST_MINOR}, the oldest that is known`);
  return `1.${OLDEST_MINOR}`;
}

export async function withCluster<T>(
  options: ConnectionOptions,
  work: (connection: ClusterConnection) => Promise<T>,
): Promise<T> {
  const { isLive, readsSecrets, onNote } = options;
  const client = await connect(options.connect);
  try {
    const [kubernetesVersion, discovery] = await Promise.all([
      options.kubernetesVersion ?? versionOf(client, onNote),
      client.discover(),
    ]);
    const kinds = readableKindsOf(discovery, { ...options, namespacedOnly: false });
    for (const note of kinds.notes) onNote(note);
    const namespace = isLive ? "" : (options.namespace ?? client.namespace);
    const cache = new ClusterCache(client, discovery, kinds, { isLive, readsSecrets, namespace });
    const apiVersions = discovery.served.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]);
    const secrets = cache.readable("Secret");
    const argoClusters = secrets && argoClustersIn(client, secrets, namespace || client.namespace);
    const destination = { namespace: namespace || undefined, apiVersions: [...new Set(apiVersions)], argoClusters };
    const outcome = await work({ client, kubernetesVersion, kinds, cache, readsSecrets, destination });
    const advice = adviceOn(cache.failures);
    if (advice) onNote(advice);
    if (cache.undefinedKinds.length > 0)
      onNote(`the cluster does not serve ${joinWithAnd(cache.undefinedKinds.sort())}, and the files have no such CRD`);
    return outcome;
  } finally {
    client.close();
  }
}
