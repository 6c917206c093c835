/** Does on loopback what Kubewarden's controller does in a cluster: starts the policy servers and makes the webhooks. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { vi } from "vitest";
import type { Cluster } from "./cluster.ts";
import { startPolicyServer } from "./kubewarden.ts";
import { isPolicy, type PolicyResource, type Scaffolded } from "./scaffold.ts";
import { LOOPBACK, startProgram } from "./servers.ts";

const KUBEWARDEN_NAMESPACE = "kubewarden";
export const PATIENCE = { timeout: 60_000, interval: 200 };

const NAME_LABEL = "kubernetes.io/metadata.name";
const WEBHOOKS = "/apis/admissionregistration.k8s.io/v1";
const TYPES = ["mutating", "validating"];
const LEASES = `/apis/coordination.k8s.io/v1/namespaces/${KUBEWARDEN_NAMESPACE}/leases`;

/** Creates an object, and throws unless it is there afterwards. */
export async function ensure(cluster: Cluster, path: string, object: object) {
  const { status, body } = await cluster.request("POST", path, object);
  if (status !== 201 && status !== 409) throw new Error(`${path}: ${JSON.stringify(body)}`);
}

/** A kubeconfig for the same cluster, in which `changed` gives the user from the administrator's. */
export function kubeconfigFor(cluster: Cluster, file: string, changed: (admin: object) => object) {
  const config = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
  config.users[0].user = changed(config.users[0].user);
  writeFileSync(file, JSON.stringify(config), { mode: 0o600 });
  return file;
}

/** Each controller uses its own service account, as in a cluster made by kubeadm. */
export function startControllerManager(cluster: Cluster, controllers: string[]) {
  const folder = dirname(cluster.kubeconfig);
  const impersonating = (admin: object) => ({ ...admin, as: "system:kube-controller-manager" });
  const args = [
    `--kubeconfig=${kubeconfigFor(cluster, join(folder, "manager"), impersonating)}`,
    `--controllers=${controllers}`,
    "--use-service-account-credentials",
    "--leader-elect=false",
    "--secure-port=0",
  ];
  return startProgram(folder, "kube-controller-manager", args, { PATH: process.env.PATH, HOME: folder });
}

function idOf({ metadata: { name, namespace } }: PolicyResource) {
  return namespace ? `namespaced-${namespace}-${name}` : `clusterwide-${name}`;
}

function entryOf({ spec: { module, mode, mutating, settings, contextAwareResources } }: PolicyResource) {
  return {
    module,
    policyMode: mode,
    allowedToMutate: mutating,
    settings,
    contextAwareResources,
    hostCapabilities: ["*"],
  };
}

function webhookOf(policy: PolicyResource, clientConfig: object) {
  const { namespace } = policy.metadata;
  const { rules, failurePolicy, matchConditions, timeoutSeconds, namespaceSelector } = policy.spec;
  const matchExpressions = namespace
    ? [{ key: NAME_LABEL, operator: "In", values: [namespace] }]
    : [{ key: NAME_LABEL, operator: "NotIn", values: [KUBEWARDEN_NAMESPACE] }, ...namespaceSelector.matchExpressions];
  return {
    name: `${idOf(policy)}.kubewarden.admission`,
    rules: namespace ? rules.map((rule) => ({ ...rule, scope: "Namespaced" })) : rules,
    namespaceSelector: { matchExpressions },
    ...{ clientConfig, failurePolicy, matchConditions, timeoutSeconds },
  };
}

function writeCertificate(folder: string) {
  const [certificate, key] = [join(folder, "tls.crt"), join(folder, "tls.key")];
  const subject = ["-subj", "/CN=policy-server", "-addext", `subjectAltName=IP:${LOOPBACK}`];
  const args = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate, ...subject];
  execFileSync("openssl", args, { stdio: "ignore" });
  return { flags: [`--cert-file=${certificate}`, `--key-file=${key}`], caBundle: readFileSync(certificate, "base64") };
}

async function createAccess(cluster: Cluster, resources: Scaffolded[]) {
  for (const resource of resources) {
    const { kind, metadata } = resource;
    if (kind === "ServiceAccount")
      await ensure(cluster, `/api/v1/namespaces/${metadata.namespace}/serviceaccounts`, resource);
    if (kind.startsWith("ClusterRole"))
      await ensure(cluster, `/apis/${resource.apiVersion}/${kind.toLowerCase()}s`, resource);
  }
}

/** A server that scaffold asks for runs as its service account. The default one needs no access. */
async function serverKubeconfig(cluster: Cluster, folder: string, server: Scaffolded | undefined) {
  if (!server) return undefined;
  const path = `/api/v1/namespaces/${KUBEWARDEN_NAMESPACE}/serviceaccounts/${server.spec.serviceAccountName}/token`;
  const { body } = await cluster.request<{ status: { token: string } }>("POST", path, { spec: {} });
  return kubeconfigFor(cluster, join(folder, server.metadata.name), () => ({ token: body.status.token }));
}

function register(cluster: Cluster, type: string, name: string, webhook: object) {
  const webhooks = [{ ...webhook, admissionReviewVersions: ["v1"], sideEffects: "None" }];
  return ensure(cluster, `${WEBHOOKS}/${type}webhookconfigurations`, { metadata: { name }, webhooks });
}

/** The API server learns of changes in order, so it knows all earlier ones once a last webhook, which always fails, is called. */
async function untilWebhooksSettle(cluster: Cluster, clientConfig: object) {
  const rules = [
    { apiGroups: ["coordination.k8s.io"], apiVersions: ["v1"], resources: ["leases"], operations: ["CREATE"] },
  ];
  for (const type of TYPES) {
    const marker = crypto.randomUUID();
    const labels = { marker };
    await register(cluster, type, marker, {
      name: "marker.example.com",
      clientConfig,
      rules,
      objectSelector: { matchLabels: labels },
    });
    const create = () => cluster.request("POST", `${LEASES}?dryRun=All`, { metadata: { name: "marker", labels } });
    await vi.waitUntil(async () => (await create()).status === 500, PATIENCE);
    await cluster.request("DELETE", `${WEBHOOKS}/${type}webhookconfigurations/${marker}`);
  }
}

async function registerAll(
  cluster: Cluster,
  policies: PolicyResource[],
  clientConfigOf: (policy: PolicyResource) => object,
) {
  for (const policy of policies) {
    const webhook = webhookOf(policy, clientConfigOf(policy));
    await register(cluster, policy.spec.mutating ? "mutating" : "validating", idOf(policy), webhook);
  }
}

async function unregisterAll(cluster: Cluster) {
  for (const type of TYPES) await cluster.request("DELETE", `${WEBHOOKS}/${type}webhookconfigurations`);
}

/** Makes the webhooks, with a listener that hangs up in place of the policy server. Gives a function that undoes it. */
export async function enforceInOutage(cluster: Cluster, resources: Scaffolded[]) {
  const listener = createServer((socket) => socket.destroy()).listen(0, LOOPBACK);
  await once(listener, "listening");
  const clientConfig = { url: `https://${LOOPBACK}:${(listener.address() as AddressInfo).port}/` };
  await ensure(cluster, "/api/v1/namespaces", { metadata: { name: KUBEWARDEN_NAMESPACE } });
  await registerAll(cluster, resources.filter(isPolicy), () => clientConfig);
  await untilWebhooksSettle(cluster, clientConfig);
  return async () => {
    await unregisterAll(cluster);
    await untilWebhooksSettle(cluster, clientConfig);
    listener.close();
  };
}

/** `sourcesFile` lets the servers pull from a registry without TLS. */
export async function enforce(cluster: Cluster, resources: Scaffolded[], sourcesFile: string) {
  const folder = mkdtempSync(join(tmpdir(), "wardpack-controller-"));
  const { flags, caBundle } = writeCertificate(folder);
  const servers = new Map<string, Awaited<ReturnType<typeof startPolicyServer>>>();
  const clientConfigOf = (server: string, id: string) => {
    return { url: `https://${LOOPBACK}:${servers.get(server).port}/validate/${id}`, caBundle };
  };
  const policies = resources.filter(isPolicy);
  const settle = () => untilWebhooksSettle(cluster, clientConfigOf(policies[0].spec.policyServer, "absent"));

  await ensure(cluster, "/api/v1/namespaces", { metadata: { name: KUBEWARDEN_NAMESPACE } });
  await createAccess(cluster, resources);
  for (const name of new Set(policies.map(({ spec }) => spec.policyServer))) {
    const own = policies.filter(({ spec }) => spec.policyServer === name);
    const declared = resources.find(({ kind, metadata }) => kind === "PolicyServer" && metadata.name === name);
    const server = await startPolicyServer(
      Object.fromEntries(own.map((policy) => [idOf(policy), entryOf(policy)])),
      // No test here measures speed, so a busy machine must not turn a verdict into a time-out.
      [...flags, `--sources-path=${sourcesFile}`, "--policy-timeout=30"],
      await serverKubeconfig(cluster, folder, declared),
    );
    servers.set(name, server);
  }
  await registerAll(cluster, policies, (policy) => clientConfigOf(policy.spec.policyServer, idOf(policy)));
  await settle();

  const stopServers = () => Promise.all([...servers.values()].map((server) => server.stop()));
  return {
    stopServers,
    async stop() {
      await unregisterAll(cluster);
      await settle();
      await stopServers();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
