/**
 * A real, throwaway etcd and kube-apiserver on loopback. There are no nodes and no controllers:
 * objects are validated, admitted and stored, and nothing runs.
 */
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { Agent, request as httpsRequest } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { missingPrograms } from "./programs.ts";
import { freePorts, LOOPBACK, startProgram } from "./servers.ts";

const START_TIMEOUT_MS = 90_000;

/** Why a test that needs a cluster has to skip, or undefined. */
export const missingCluster = missingPrograms("etcd", "kube-apiserver");

export interface Cluster {
  /** The path of an administrator's kubeconfig. */
  kubeconfig: string;
  /** Sends JSON as the administrator. A PATCH is a merge patch, or with `fieldManager` an apply. The reply's body is parsed if it is JSON. */
  request<Body = unknown>(
    method: string,
    path: string,
    body?: unknown,
  ): Promise<{ status: number; body: Body; warning?: string }>;
  stop(): Promise<void>;
}

/** `flags` are added to kube-apiserver's. */
export async function startCluster(flags: string[] = []): Promise<Cluster & { etcdUrl: string }> {
  const [clientPort, peerPort, apiPort] = await freePorts(3);
  const clientUrl = `http://${LOOPBACK}:${clientPort}`;
  const peerUrl = `http://${LOOPBACK}:${peerPort}`;
  const server = `https://${LOOPBACK}:${apiPort}`;
  const folder = mkdtempSync(join(tmpdir(), "wardpack-cluster-"));
  const { tokenFile, keyFile, kubeconfig } = writeCredentials(folder, server);

  const programs = [
    startProgram(folder, "etcd", [
      `--data-dir=${join(folder, "etcd")}`,
      `--listen-client-urls=${clientUrl}`,
      `--advertise-client-urls=${clientUrl}`,
      `--listen-peer-urls=${peerUrl}`,
      `--initial-advertise-peer-urls=${peerUrl}`,
      `--initial-cluster=default=${peerUrl}`,
      "--unsafe-no-fsync",
    ]),
    startProgram(folder, "kube-apiserver", [
      `--etcd-servers=${clientUrl}`,
      `--bind-address=${LOOPBACK}`,
      `--advertise-address=${LOOPBACK}`,
      `--secure-port=${apiPort}`,
      `--cert-dir=${folder}`,
      `--token-auth-file=${tokenFile}`,
      `--service-account-key-file=${keyFile}`,
      `--service-account-signing-key-file=${keyFile}`,
      `--service-account-issuer=${server}`,
      "--service-cluster-ip-range=10.96.0.0/16",
      "--authorization-mode=RBAC",
      "--allow-privileged",
      // The reconciler refuses a loopback address, and no controller makes the accounts that the plugin wants.
      "--endpoint-reconciler-type=none",
      "--disable-admission-plugins=ServiceAccount",
      ...flags,
    ]),
  ];
  const { request, stop: disconnect } = connectTo(kubeconfig);
  const stop = async () => {
    await disconnect();
    await Promise.all(programs.map((program) => program.stop()));
    rmSync(folder, { recursive: true, force: true });
  };

  try {
    await untilReady(request, programs);
  } catch (error) {
    await stop();
    throw error;
  }
  return { kubeconfig, request, stop, etcdUrl: clientUrl };
}

function writeCredentials(folder: string, server: string) {
  const write = (name: string, contents: string | Buffer) => {
    writeFileSync(join(folder, name), contents, { mode: 0o600 });
    return join(folder, name);
  };
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  // The server signs this one itself as it starts.
  const certificate = join(folder, "apiserver.crt");
  const config = {
    apiVersion: "v1",
    kind: "Config",
    "current-context": "test",
    contexts: [{ name: "test", context: { cluster: "test", user: "admin" } }],
    clusters: [{ name: "test", cluster: { server, "certificate-authority": certificate } }],
    users: [{ name: "admin", user: { token } }],
  };
  return {
    tokenFile: write("tokens.csv", `${token},admin,admin,system:masters\n`),
    keyFile: write("accounts.key", privateKey.export({ type: "pkcs1", format: "pem" })),
    kubeconfig: write("kubeconfig", JSON.stringify(config)),
  };
}

/**
 * Takes a kubeconfig that `startCluster` wrote, and perhaps another name for its administrator. Its `stop` closes the
 * connections and leaves the server running.
 */
export function connectTo(kubeconfig: string, user?: string): Cluster {
  const { clusters, users } = JSON.parse(readFileSync(kubeconfig, "utf8"));
  const { server, "certificate-authority": certificate } = clusters[0].cluster;
  const agent = new Agent({ keepAlive: true });
  const request: Cluster["request"] = async (method, path, body) => {
    const patch = path.includes("fieldManager=") ? "apply-patch+yaml" : "merge-patch+json";
    const headers = {
      authorization: `Bearer ${users[0].user.token}`,
      "content-type": method === "PATCH" ? `application/${patch}` : "application/json",
      ...(user && { "impersonate-user": user, "impersonate-group": "system:masters" }),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      httpsRequest(server, { method, path, headers, agent, ca: readFileSync(certificate) }, resolve)
        .on("error", reject)
        .end(JSON.stringify(body));
    });
    const reply = await text(response);
    const isJson = response.headers["content-type"]?.startsWith("application/json");
    return {
      status: response.statusCode ?? 0,
      body: isJson ? JSON.parse(reply) : reply,
      warning: response.headers.warning,
    };
  };
  return { kubeconfig, request, stop: async () => agent.destroy() };
}

async function untilReady(request: Cluster["request"], programs: ReturnType<typeof startProgram>[]) {
  const answers = async (path: string) => (await request("GET", path).catch(() => undefined))?.status === 200;
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (Date.now() < deadline && !programs.some((program) => program.hasEnded())) {
    // The namespace `default` is made a moment after the server calls itself ready.
    if ((await answers("/readyz")) && (await answers("/api/v1/namespaces/default"))) return;
    await sleep(200);
  }
  throw new Error(`the cluster did not start\n${programs.map((program) => program.describe()).join("\n")}`);
}
