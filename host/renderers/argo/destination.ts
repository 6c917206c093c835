/** Tells which cluster an Application deploys to. */

import type { Deployed, Site } from "../gitops/controller.ts";
import { IN_CLUSTER, knownClusters } from "./known-clusters.ts";

/** Gives undefined for the cluster that runs Argo CD. One cluster has the same text by its name and by its server. */
export async function targetOf({ node, name: { namespace } }: Deployed, site: Site): Promise<string | undefined> {
  const [name, server] = [node.field("spec.destination.name").text, node.field("spec.destination.server").text];
  const needsServer = name && !server && name !== IN_CLUSTER.name;
  const known = needsServer ? (await knownClusters(namespace, site, false)).clusters : [];
  const target = (server || known.find((cluster) => cluster.name === name)?.server || name).replace(/\/+$/, "");
  return [IN_CLUSTER.name, IN_CLUSTER.server, ""].includes(target) ? undefined : target;
}
