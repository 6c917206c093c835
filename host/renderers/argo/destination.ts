/** Tells which cluster an Application deploys to. */

import type { Deployed, Site } from "../gitops/controller.ts";
import { dataOf } from "../gitops/data.ts";

export const IN_CLUSTER = { name: "in-cluster", server: "https://kubernetes.default.svc" };

/** Gives undefined for the cluster that runs Argo CD. One cluster has the same text by its name and by its server. */
export function targetOf({ node }: Deployed, site: Site): string | undefined {
  const [name, server] = [node.field("spec.destination.name").text, node.field("spec.destination.server").text];
  const secrets = name && !server && name !== IN_CLUSTER.name ? site.all("Secret") : [];
  const known = secrets
    .filter((secret) => secret.node.field("metadata.labels").get("argocd.argoproj.io/secret-type").text === "cluster")
    .map(dataOf)
    .find((data) => data.get("name")?.text === name);
  const target = (server || known?.get("server")?.text || name).replace(/\/+$/, "");
  return [IN_CLUSTER.name, IN_CLUSTER.server, ""].includes(target) ? undefined : target;
}
