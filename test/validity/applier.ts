/** Makes updates on a real API server. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Cluster, startCluster } from "../support/cluster.ts";
import type { Manifest } from "./corpus.ts";
import { STORAGE_CLASSES } from "./updates.ts";

const TRIES = 500;

export interface Outcome {
  /** This is the old version as the server stored it. */
  live: Manifest;
  /** This is the server's message, if it has refused the new version. */
  refusal?: string;
}

export class Applier {
  readonly #resources = new Map<string, Manifest[]>();

  private constructor(readonly cluster: Cluster) {}

  static async start(): Promise<Applier> {
    // No controller would remove the finalizers that this plugin adds, so the names would stay taken.
    const applier = new Applier(await startCluster(["--disable-admission-plugins=StorageObjectInUseProtection"]));
    for (const each of STORAGE_CLASSES) await applier.apply(each);
    return applier;
  }

  async pathOf({ apiVersion, kind, metadata }: Manifest): Promise<string> {
    const root = `${apiVersion.includes("/") ? "/apis" : "/api"}/${apiVersion}`;
    if (!this.#resources.has(root))
      this.#resources.set(root, (await this.cluster.request<Manifest>("GET", root)).body.resources);
    const served = this.#resources.get(root)?.find((each) => each.kind === kind && !each.name.includes("/"));
    return `${root}${served?.namespaced ? "/namespaces/default" : ""}/${served?.name}/${metadata.name}`;
  }

  async apply(object: Manifest, manager = "kubectl") {
    const path = `${await this.pathOf(object)}?fieldManager=${manager}&force=true&fieldValidation=Strict`;
    return this.cluster.request<Manifest>("PATCH", path, object);
  }

  /** Applies one version over the other on the server's side, and deletes the object again. */
  async update(old: Manifest, object: Manifest): Promise<Outcome> {
    const path = await this.pathOf(old);
    const created = await this.apply(old);
    if (created.status !== 201) throw new Error(`the old version is refused: ${created.body.message}`);
    const live = await this.settle(path, created.body);
    const { status, body } = await this.apply(object);
    await this.remove(path);
    return { live, refusal: status === 200 ? undefined : body.message };
  }

  /** Brings a new object to the state that it has in a working cluster: a claim is bound, and a CRD established. */
  async settle(path: string, created: Manifest): Promise<Manifest> {
    if (created.kind === "CustomResourceDefinition")
      return this.#until(path, ({ status }) => status.conditions?.some(isEstablished));
    if (created.kind !== "PersistentVolumeClaim") return created;
    const { resources, volumeAttributesClassName } = created.spec;
    const status = {
      phase: "Bound",
      capacity: resources.requests,
      currentVolumeAttributesClassName: volumeAttributesClassName || undefined,
    };
    return (await this.cluster.request<Manifest>("PATCH", `${path}/status`, { status })).body;
  }

  async remove(path: string): Promise<void> {
    await this.cluster.request("DELETE", `${path}?propagationPolicy=Background&gracePeriodSeconds=0`);
    await this.#until(path, ({ code }) => code === 404);
  }

  async #until(path: string, holds: (body: Manifest) => boolean): Promise<Manifest> {
    for (let tries = 0; tries < TRIES; tries++) {
      const { body } = await this.cluster.request<Manifest>("GET", path);
      if (holds(body)) return body;
      await sleep(20);
    }
    throw new Error(`${path} did not settle`);
  }
}

function isEstablished({ type, status }: Manifest): boolean {
  return type === "Established" && status === "True";
}
