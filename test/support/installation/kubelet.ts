/** Stands in for a node: runs Kubewarden's pods as processes, and forwards their Services. */
import { mkdirSync, writeFileSync } from "node:fs";
import { connect, createServer, type Server } from "node:net";
import { dirname, join } from "node:path";
import type { Cluster } from "../cluster.ts";
import { kubeconfigFor } from "../controller.ts";
import { startProgram } from "../servers.ts";

const NAMESPACE = "/api/v1/namespaces/kubewarden";

type Labels = Record<string, string>;

interface Source {
  name?: string;
  secretName?: string;
  items?: { key: string; path: string }[];
}

interface Pod {
  metadata: { name: string; labels: Labels };
  spec: {
    serviceAccountName: string;
    volumes: { name: string; secret?: Source; configMap?: Source }[];
    containers: {
      image: string;
      command?: string[];
      args?: string[];
      env?: { name: string; value: string }[];
      volumeMounts: { name: string; mountPath: string }[];
      readinessProbe?: { httpGet: { path: string; port: number } };
    }[];
  };
  status: { phase: string };
}

interface Service {
  metadata: { name: string };
  spec: { clusterIP: string; selector: Labels; ports: { port: number; targetPort: number }[] };
}

interface Running {
  pod: Pod;
  /** Each pod has a loopback address of its own, so it keeps the ports that its spec gives. */
  address: string;
  program: ReturnType<typeof startProgram>;
  isReady: boolean;
}

export class Kubelet {
  readonly #running = new Map<string, Running>();
  readonly #forwarders = new Map<string, Server>();
  #started = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly folder: string,
  ) {}

  /** Brings the processes one step nearer to what the API server holds. */
  async sync() {
    const services = (await this.#get<{ items: Service[] }>("services")).items;
    for (const service of services) this.#forward(service);
    const pods = (await this.#get<{ items: Pod[] }>("pods")).items;
    for (const [name, { program }] of this.#running) {
      if (pods.some(({ metadata }) => metadata.name === name)) continue;
      this.#running.delete(name);
      await program.stop();
    }
    for (const pod of pods.filter(({ status }) => status.phase === "Pending")) {
      const running = this.#running.get(pod.metadata.name);
      await (running ? this.#report(running) : this.#start(pod, services));
    }
  }

  async stop() {
    await Promise.all([...this.#running.values()].map(({ program }) => program.stop()));
    for (const forwarder of this.#forwarders.values()) forwarder.close();
  }

  async #get<Body>(path: string) {
    const { status, body } = await this.cluster.request<Body>("GET", `${NAMESPACE}/${path}`);
    if (status !== 200) throw new Error(`${path}: ${JSON.stringify(body)}`);
    return body;
  }

  #forward({ spec: { clusterIP, selector, ports } }: Service) {
    if (this.#forwarders.has(clusterIP)) return;
    const isSelected = ({ pod, isReady }: Running) =>
      isReady && Object.entries(selector).every(([key, value]) => pod.metadata.labels[key] === value);
    const forwarder = createServer((client) => {
      const backend = [...this.#running.values()].findLast(isSelected);
      if (!backend) return client.destroy();
      const upstream = connect(ports[0].targetPort, backend.address).on("error", () => client.destroy());
      client.on("error", () => upstream.destroy());
      client.pipe(upstream).pipe(client);
    });
    this.#forwarders.set(clusterIP, forwarder.listen(ports[0].port, clusterIP));
  }

  async #writeVolumes({ spec }: Pod, root: string) {
    for (const { name, mountPath } of spec.containers[0].volumeMounts) {
      mkdirSync(join(root, mountPath), { recursive: true });
      const { secret, configMap } = spec.volumes.find((volume) => volume.name === name);
      if (!secret && !configMap) continue;
      const path = secret ? `secrets/${secret.secretName}` : `configmaps/${configMap.name}`;
      const { data } = await this.#get<{ data: Labels }>(path);
      for (const item of (secret ?? configMap).items ?? Object.keys(data).map((key) => ({ key, path: key }))) {
        const file = join(root, mountPath, item.path);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, data[item.key], secret ? "base64" : "utf8");
      }
    }
  }

  async #start(pod: Pod, services: Service[]) {
    const root = join(this.folder, pod.metadata.name);
    await this.#writeVolumes(pod, root);
    const token = `${NAMESPACE}/serviceaccounts/${pod.spec.serviceAccountName}/token`;
    const { body } = await this.cluster.request<{ status: { token: string } }>("POST", token, { spec: {} });
    const KUBECONFIG = kubeconfigFor(this.cluster, join(root, "kubeconfig"), () => ({ token: body.status.token }));

    const [{ image, command = [], args = [], env = [] }] = pod.spec.containers;
    const inRoot = (value: string) => (value.startsWith("/") ? join(root, value) : value);
    const address = `127.1.0.${++this.#started}`;
    const [name, ...flags] = programFor(image, address, root, services);
    const variables = Object.fromEntries(env.map(({ name, value }) => [name, inRoot(value)]));
    const program = startProgram(root, name, [...[...command.slice(1), ...args].map(inRoot), ...flags], {
      ...variables,
      ...{ PATH: process.env.PATH, HOME: root, TMPDIR: join(root, "tmp"), KUBECONFIG },
    });
    this.#running.set(pod.metadata.name, { pod, address, program, isReady: false });
  }

  async #report(running: Running) {
    const { pod, address, program } = running;
    const setStatus = (status: object) =>
      this.cluster.request("PATCH", `${NAMESPACE}/pods/${pod.metadata.name}/status`, { status });
    if (program.hasEnded()) {
      if (!program.hasSucceeded()) console.error(program.describe());
      return setStatus({ phase: program.hasSucceeded() ? "Succeeded" : "Failed" });
    }
    const probe = pod.spec.containers[0].readinessProbe?.httpGet;
    if (!probe || !(await fetch(`http://${address}:${probe.port}${probe.path}`).catch(() => undefined))?.ok) return;
    running.isReady = true;
    const ready = { type: "Ready", status: "True", lastTransitionTime: new Date().toISOString() };
    return setStatus({ phase: "Running", conditions: [ready] });
  }
}

/** Gives the program of an image, and the flags that it needs outside a container. */
function programFor(image: string, address: string, root: string, services: Service[]) {
  if (image.includes("/controller:"))
    return ["kubewarden-controller", "--leader-elect=false", `--health-probe-bind-address=${address}:8081`];
  if (image.includes("/audit-scanner:")) {
    // There is no DNS, and the server's certificate names only its Service.
    const { clusterIP, ports } = services.find(({ metadata }) => metadata.name === "policy-server-default").spec;
    return ["audit-scanner", `--policy-server-url=https://${clusterIP}:${ports[0].port}`, "--insecure-ssl"];
  }
  // Without a trust root the server fetches Sigstore's. A busy machine must not turn a verdict into a time-out.
  const trust = join(root, "trust.json");
  writeFileSync(trust, "{}");
  return ["policy-server", `--addr=${address}`, `--sigstore-trust-config=${trust}`, "--policy-timeout=30"];
}
