/** Asks a real API server whether it would create an object. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "../support/cluster.ts";
import { sharedCluster } from "../support/shared-cluster.ts";
import type { Manifest, Sample } from "./corpus.ts";
import { createdByKubeRay } from "./kuberay.ts";

const REQUESTS_AT_ONCE = 8;
const DISCOVERY_TRIES = 300;
const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/** Refusals that another cluster would not give, since they rest on this one's contents or flags. */
const CLUSTER_STATE: Record<string, RegExp> = {
  "the address or node port is outside the cluster's range":
    /not in the valid range|failed to allocate|already allocated/,
  "the cluster lacks the IP family": /not configured on this cluster/,
};

export interface Verdict {
  outcome: "accepted" | "rejected" | "left out";
  reason: string;
  /** The Warning headers that came with an acceptance. */
  warning?: string;
  /** Whether it was the operator's Pod or Job that the server refused. */
  isForPod?: boolean;
}

export type Judged<T extends Sample = Sample> = T & Verdict;

interface Served {
  name: string;
  kind: string;
  namespaced: boolean;
}

export class Oracle {
  readonly #served = new Map<string, Promise<Served[]>>();
  readonly #created = new Map<string, Promise<number>>();
  readonly #installed = new Set<string>();

  private constructor(readonly cluster: Cluster) {}

  static async start(crds: Manifest[]): Promise<Oracle> {
    const oracle = new Oracle(await sharedCluster());
    try {
      for (const crd of crds) await oracle.#install(crd);
    } catch (error) {
      await oracle.cluster.stop();
      throw error;
    }
    return oracle;
  }

  async judgeAll<T extends Sample>(samples: T[]): Promise<Judged<T>[]> {
    const judged: Judged<T>[] = [];
    const queue = samples.entries();
    const work = async (): Promise<void> => {
      for (const [index, sample] of queue) judged[index] = { ...sample, ...(await this.#judge(sample.object)) };
    };
    await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));
    return judged;
  }

  async #judge(object: Manifest): Promise<Verdict> {
    const { stored, ...verdict } = await this.#dryRun(object, "Strict");
    // An operator's client does not ask for strictness.
    for (const child of stored ? createdByKubeRay(stored) : []) {
      const { outcome, reason } = await this.#dryRun(child, "Ignore");
      if (outcome !== "accepted") return { outcome, reason, isForPod: true };
    }
    return verdict;
  }

  async #dryRun(object: Manifest, validation: string): Promise<Verdict & { stored?: Manifest }> {
    const served = (await this.#discover(object.apiVersion)).find(({ kind }) => kind === object.kind);
    if (!served) return { outcome: "left out", reason: "the server does not serve the kind" };
    const written = object.metadata?.namespace;
    const namespace = typeof written === "string" && written !== "" ? written : "default";
    if (served.namespaced && (await this.#create("/api/v1/namespaces", namespace)) === 422) {
      return { outcome: "rejected", reason: `no namespace can be called "${namespace}"` };
    }
    if (object.kind === "Pod") await this.#createClasses(object.spec ?? {});

    const path = `${rootOf(object.apiVersion)}${served.namespaced ? `/namespaces/${namespace}` : ""}/${served.name}`;
    // Only a real creation allocates node ports. One that is no port makes it fail, so nothing is stored.
    const isReal = object.kind === "Service" && hasImpossibleNodePort(object);
    const query = `${isReal ? "" : "dryRun=All&"}fieldValidation=${validation}`;
    const { status, body, warning } = await this.cluster.request<Manifest>("POST", `${path}?${query}`, object);
    if (status === 201) return { outcome: "accepted", reason: "", warning, stored: body };
    // Only a valid object gets as far as a conflict, as with a Namespace that others needed.
    if (status === 409) return { outcome: "accepted", reason: "" };
    if (status === 429 || status > 500) throw new Error(`the server is overloaded: ${body.message}`);
    const state = Object.entries(CLUSTER_STATE).find(([, words]) => words.test(body.message));
    return state && !isReal ? { outcome: "left out", reason: state[0] } : { outcome: "rejected", reason: body.message };
  }

  async #createClasses({ priorityClassName, runtimeClassName }: Manifest): Promise<void> {
    if (priorityClassName) await this.#create("/apis/scheduling.k8s.io/v1/priorityclasses", priorityClassName);
    if (runtimeClassName)
      await this.#create("/apis/node.k8s.io/v1/runtimeclasses", runtimeClassName, { handler: "runc" });
  }

  /** Once for each name. Gives the status. */
  #create(path: string, name: string, fields: object = {}): Promise<number> {
    const key = `${path}/${name}`;
    const request = () => this.cluster.request("POST", path, { metadata: { name }, ...fields });
    const status = this.#created.get(key) ?? request().then((reply) => reply.status);
    this.#created.set(key, status);
    return status;
  }

  #discover(apiVersion: string): Promise<Served[]> {
    const served = this.#served.get(apiVersion) ?? this.#ownResourcesOf(apiVersion);
    this.#served.set(apiVersion, served);
    return served;
  }

  /** Leaves out the CRDs that other tests have installed, so that no verdict depends on the order of the tests. */
  async #ownResourcesOf(apiVersion: string): Promise<Served[]> {
    const own: Served[] = [];
    for (const served of await this.#resourcesOf(apiVersion)) {
      const name = `${served.name}.${apiVersion.split("/")[0]}`;
      if (this.#installed.has(name) || (await this.cluster.request("GET", `${CRDS}/${name}`)).status === 404)
        own.push(served);
    }
    return own;
  }

  async #resourcesOf(apiVersion: string): Promise<Served[]> {
    const { body } = await this.cluster.request<{ resources?: Served[] }>("GET", encodeURI(rootOf(apiVersion)));
    return (body.resources ?? []).filter(({ name }) => !name.includes("/"));
  }

  async #install(crd: Manifest): Promise<void> {
    const { status, body } = await this.cluster.request<Manifest>("POST", CRDS, crd);
    if (status !== 201 && status !== 409) throw new Error(body.message);
    this.#installed.add(crd.metadata.name);
    const { group, names, versions } = crd.spec;
    const apiVersion = `${group}/${versions.find(({ served }: Manifest) => served).name}`;
    for (let tries = 0; tries < DISCOVERY_TRIES; tries++) {
      if ((await this.#resourcesOf(apiVersion)).some(({ kind }) => kind === names.kind)) return;
      await sleep(100);
    }
    throw new Error(`the server does not serve ${crd.metadata.name}`);
  }
}

function hasImpossibleNodePort({ spec }: Manifest): boolean {
  const ports = Array.isArray(spec?.ports) ? spec.ports : [];
  const numbers = [spec?.healthCheckNodePort, ...ports.map((port?: Manifest) => port?.nodePort)];
  return spec?.type !== "ExternalName" && numbers.some((number) => number < 0 || number > 65535);
}

function rootOf(apiVersion: string): string {
  return `${apiVersion.includes("/") ? "/apis" : "/api"}/${apiVersion}`;
}
