/** From a command's flags to a cluster that is ready to be asked. */

import { connectOptionsIn, namespaceIn } from "../../cli/cluster-flags.ts";
import type { Arguments } from "../../cli/command.ts";
import type { Destination } from "../../input/gather.ts";
import { printNote } from "../../report/output.ts";
import { inWords } from "../../report/terminal.ts";
import { type ClusterClient, connect } from "../client/client.ts";
import { type ReadableKinds, readableKindsOf } from "../client/scope.ts";
import { adviceOn } from "./failures.ts";
import { Knowledge } from "./knowledge.ts";

/** As in assembly/kubernetes/version.ts. */
const OLDEST_MINOR = 25;

export interface Visit {
  client: ClusterClient;
  /** The flags, with the cluster's version as the target unless they name one. */
  given: Arguments;
  reach: ReadableKinds;
  knowledge: Knowledge;
  readsSecrets: boolean;
  destination: Destination;
}

async function targetOf(client: ClusterClient): Promise<string> {
  const { major, minor } = await client.version();
  if (major > 1 || minor >= OLDEST_MINOR) return `${major}.${minor}`;
  printNote(
    `the cluster's version is ${major}.${minor}, so it is judged as 1.${OLDEST_MINOR}, the oldest that is known`,
  );
  return `1.${OLDEST_MINOR}`;
}

/** `isLive` says that the objects to check are the cluster's own. */
export async function visiting<T>(given: Arguments, isLive: boolean, work: (visit: Visit) => Promise<T>): Promise<T> {
  const typedNamespace = namespaceIn(given);
  const client = await connect(connectOptionsIn(given));
  try {
    const [target, discovery] = await Promise.all([
      given.get("kubernetes-version") ?? targetOf(client),
      client.discover(),
    ]);
    const exclusions = { excludedGroups: given.list("exclude-group"), excludedKinds: given.list("exclude-kind") };
    const reach = readableKindsOf(discovery, { ...exclusions, namespacedOnly: false });
    for (const note of reach.notes) printNote(note);
    const readsSecrets = given.has("read-secrets");
    const namespace = isLive || given.has("all-namespaces") ? "" : (typedNamespace ?? client.namespace);
    const knowledge = new Knowledge(client, discovery, reach, { isLive, readsSecrets, namespace });
    const targeted = given.withDefault("kubernetes-version", target);
    const apiVersions = discovery.served.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]);
    const destination = { namespace: namespace || undefined, apiVersions: [...new Set(apiVersions)] };
    const outcome = await work({ client, given: targeted, reach, knowledge, readsSecrets, destination });
    const advice = adviceOn(knowledge.failures);
    if (advice) printNote(advice);
    if (knowledge.undefinedKinds.length > 0)
      printNote(
        `the cluster does not serve ${inWords(knowledge.undefinedKinds.sort())}, and the files have no such CRD`,
      );
    return outcome;
  } finally {
    client.close();
  }
}
