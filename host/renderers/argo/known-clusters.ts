/** Lists the clusters that Argo CD has, from the input's Secrets, the live ones and the setting `clusters`. */

import type { SourceNode } from "../../document/node.ts";
import { type ArgoCluster, clusterIn, SECRET_TYPE, textsIn } from "../../model/argo-cluster.ts";
import type { Deployed, Site } from "../gitops/controller.ts";
import { dataOf } from "../gitops/data.ts";
import { ENCRYPTED, unknownsIn } from "../gitops/unknowns.ts";

export const IN_CLUSTER = { name: "in-cluster", server: "https://kubernetes.default.svc" };

/** Each kind is or makes a Secret, whose metadata it has here. */
const METADATA: Record<string, (object: SourceNode) => SourceNode> = {
  Secret: (object) => object.get("metadata"),
  "bitnami.com/SealedSecret": (object) => object.field("spec.template.metadata"),
  "external-secrets.io/ExternalSecret": (object) =>
    (object.select("spec.target.template")[0] ?? object).get("metadata"),
};

export interface KnownClusters {
  /** One that is declared comes from the setting. */
  clusters: (ArgoCluster & { askedFile?: string; isDeclared?: boolean })[];
  /** Each stands for a cluster whose name or server cannot be read. The value of an open label cannot be either. */
  untold: { object: Deployed; labels: Record<string, string>; isOpen(label: string): boolean }[];
  /** The setting or the live cluster vouches that there are no others. */
  isComplete: boolean;
  /** This says why the live Secrets could not be listed. */
  refusal?: string;
}

function isUnreadable(text: string, object: Deployed): boolean {
  return text.includes("{{") || text.includes(ENCRYPTED) || unknownsIn(text, object).length > 0;
}

/** `namespace` is that of the object that asks, which is mostly Argo CD's own. Live Secrets are read only for need. */
export async function knownClusters(namespace: string, site: Site, readsLive = true): Promise<KnownClusters> {
  const { config, context } = site;
  const all = Object.entries(METADATA).flatMap(([kind, metadataOf]) => {
    const labelsOf = ({ node }: Deployed) => textsIn(metadataOf(node).get("labels").value);
    const objects = site.all(kind, (object) => labelsOf(object)[SECRET_TYPE] === "cluster");
    return objects.map((object) => ({ object, labels: labelsOf(object) }));
  });
  const beside = all.filter(({ object }) => [namespace, ""].includes(object.name.namespace));
  const [written, untold]: [KnownClusters["clusters"], KnownClusters["untold"]] = [[], []];
  for (const { object, labels } of beside.length > 0 ? beside : all) {
    const data = dataOf(object);
    const cluster = clusterIn(object.node.get("metadata").value, (key) => data.get(key)?.text ?? "");
    const isOpen = (label: string): boolean => Object.hasOwn(labels, label) && isUnreadable(`${labels[label]}`, object);
    const isRead = object.name.kind === "Secret" && cluster.server !== "";
    if (isRead && !isUnreadable(JSON.stringify([cluster.name, cluster.server, labels]), object))
      written.push({ ...cluster, askedFile: object.isAsked ? object.node.document.path : undefined });
    else untold.push({ object, labels, isOpen });
  }
  const live = readsLive ? await context.options.destination?.argoClusters?.(namespace) : undefined;
  const declared = (config.clusters ?? []).map((cluster) => ({ ...cluster, isDeclared: true }));
  // Of those with one name the last counts, and the input's nearest Secret comes last.
  const listed = [...declared, ...(Array.isArray(live) ? live : []), ...written.toReversed()];
  const clusters = [...new Map(listed.map((cluster) => [cluster.name, cluster])).values()];
  return {
    clusters: clusters.sort((a, b) => (a.name < b.name ? -1 : 1)),
    untold,
    isComplete: config.clusters !== undefined || Array.isArray(live),
    refusal: live && "refusal" in live ? live.refusal : undefined,
  };
}
