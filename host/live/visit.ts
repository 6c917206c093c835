/** From a command's flags to a cluster that is ready to be asked. */
import { connectOptionsIn, namespaceIn } from "../cli/cluster-flags.ts";
import type { Arguments } from "../cli/command.ts";
import { type ClusterClient, connect } from "../cluster/client.ts";
import { type Reach, reachOf } from "../cluster/scope.ts";
import { printNote } from "../report/output.ts";
import { Knowledge } from "./knowledge.ts";

export interface Visit {
  client: ClusterClient;
  /** The flags, with the cluster's version as the target unless they name one. */
  given: Arguments;
  reach: Reach;
  knowledge: Knowledge;
  readsSecrets: boolean;
}

/** `isLive` says that the objects to check are the cluster's own. */
export async function visiting<T>(given: Arguments, isLive: boolean, work: (visit: Visit) => Promise<T>): Promise<T> {
  const typedNamespace = namespaceIn(given);
  const client = await connect(connectOptionsIn(given));
  try {
    const [{ major, minor }, discovery] = await Promise.all([client.version(), client.discover()]);
    const exclusions = { excludedGroups: given.list("exclude-group"), excludedKinds: given.list("exclude-kind") };
    const reach = reachOf(discovery, { ...exclusions, namespacedOnly: false });
    for (const note of reach.notes) printNote(note);
    const readsSecrets = given.has("read-secrets");
    const namespace = isLive || given.has("all-namespaces") ? "" : (typedNamespace ?? client.namespace);
    const knowledge = new Knowledge(client, discovery, reach, { isLive, readsSecrets, namespace });
    const targeted = given.withDefault("kubernetes-version", `${major}.${minor}`);
    return await work({ client, given: targeted, reach, knowledge, readsSecrets });
  } finally {
    client.close();
  }
}
