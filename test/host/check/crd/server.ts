/** Custom resources on a real API server. */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "../../../support/cluster.ts";
import type { Json } from "./table.ts";

interface Spec {
  group: string;
  scope: string;
  names: { plural: string };
  versions: { name: string; served: boolean }[];
}

const ATTEMPTS = 300;

function collectionOf(crd: Json, apiVersion: string): string {
  const { scope, names } = crd.spec as Spec;
  return `/apis/${apiVersion}/${scope === "Cluster" ? "" : "namespaces/default/"}${names.plural}`;
}

async function untilServed(cluster: Cluster, crd: Json): Promise<void> {
  const { group, versions } = crd.spec as Spec;
  const path = collectionOf(crd, `${group}/${versions.find(({ served }) => served)?.name}`);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    if ((await cluster.request("GET", path)).status === 200) return;
    await sleep(200);
  }
  throw new Error(`${path} is not served`);
}

export async function install(cluster: Cluster, crds: Json[]): Promise<void> {
  const refusals: string[] = [];
  for (const crd of crds) {
    const { status, body } = await cluster.request<Json>(
      "POST",
      "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
      crd,
    );
    // Another test may have installed the same CRD in the shared server.
    if (status !== 201 && status !== 409) refusals.push(String(body.message));
  }
  if (refusals.length > 0) throw new Error(refusals.join("\n"));
  await Promise.all(crds.map((crd) => untilServed(cluster, crd)));
}

/** Writes the CRDs into etcd as a later release would have, since a server runs functions before it lets new CRDs use them. */
export async function store(cluster: Cluster & { etcdUrl: string }, crds: Json[]): Promise<void> {
  for (const crd of crds) {
    const metadata = { ...(crd.metadata as { name: string }), uid: randomUUID() };
    const key = `/registry/apiextensions.k8s.io/customresourcedefinitions/${metadata.name}`;
    const body = JSON.stringify({ key: btoa(key), value: btoa(JSON.stringify({ ...crd, metadata })) });
    await fetch(`${cluster.etcdUrl}/v3/kv/put`, { method: "POST", body });
  }
  await Promise.all(crds.map((crd) => untilServed(cluster, crd)));
}

/** Why the server refuses to create the object in the namespace `default`, or undefined. */
export async function dryRun(cluster: Cluster, crd: Json, object: Json): Promise<string | undefined> {
  const path = `${collectionOf(crd, String(object.apiVersion))}?dryRun=All&fieldValidation=Strict`;
  const { status, body } = await cluster.request<Json>("POST", path, object);
  if (status === 201) return undefined;
  if ([400, 404, 422].includes(status)) return String(body.message ?? body);
  throw new Error(`the server answered ${status}: ${JSON.stringify(body)}`);
}

/** A server-side apply in the namespace `default`. More of the query may follow the manager's name. */
export function apply(cluster: Cluster, crd: Json, object: Json, manager = "kubectl") {
  const path = `${collectionOf(crd, String(object.apiVersion))}/${(object.metadata as Json).name}`;
  return cluster.request<Json>("PATCH", `${path}?force=true&fieldManager=${manager}`, object);
}
