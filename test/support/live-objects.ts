/** Puts objects into a real API server. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "./cluster.ts";

export const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/** Throws unless the server accepts it. */
export async function send(cluster: Cluster, method: string, path: string, object?: object) {
  const { status, body } = await cluster.request<{ metadata: { uid: string } }>(method, path, object);
  if (status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(body)}`);
  return body;
}

/** Defines a namespaced kind that takes any fields, and waits until discovery has it. The first version is stored. */
export async function defineKind(
  cluster: Cluster,
  group: string,
  kind: string,
  { labels = {}, versions = ["v1"], served = true, hasStatus = false } = {},
) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const subresources = hasStatus ? { status: {} } : undefined;
  await send(cluster, "POST", CRDS, {
    metadata: { name: `${plural}.${group}`, labels },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: versions.map((name, index) => ({ name, served, storage: index === 0, schema, subresources })),
    },
  });
  const [path, sign] = served
    ? [`/apis/${group}/${versions[0]}`, `"${plural}"`]
    : [`${CRDS}/${plural}.${group}`, "InitialNamesAccepted"];
  while (!JSON.stringify((await cluster.request("GET", path)).body).includes(sign)) await sleep(50);
}
