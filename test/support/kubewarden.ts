/** The real kwctl and policy-server, offline and on loopback. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { packFolder } from "../../host/installation.ts";
import { freePorts, LOOPBACK, startProgram } from "./servers.ts";

export const KUBEWARDEN_CRDS = process.env.KUBEWARDEN_CRDS;
export const missingKubewardenCrds = KUBEWARDEN_CRDS
  ? undefined
  : "KUBEWARDEN_CRDS does not name a folder of Kubewarden's CRDs";

export function moduleFile(name: string) {
  return join(packFolder, `${name}.wasm`);
}

/** A home of their own, and an empty trust root, without which both fetch Sigstore's. */
function sandbox() {
  const folder = mkdtempSync(join(tmpdir(), "wardpack-kubewarden-"));
  writeFileSync(join(folder, "trust.json"), "{}");
  const env = { PATH: process.env.PATH, HOME: folder, KUBECONFIG: join(folder, "absent"), NO_COLOR: "true" };
  return { folder, env, trust: `--sigstore-trust-config=${join(folder, "trust.json")}` };
}

export function kwctl(
  command: "run" | "inspect" | "pull" | "push" | "annotate" | "scaffold",
  args: string[],
  input?: string,
  kubeconfig?: string,
) {
  const { folder, env, trust } = sandbox();
  try {
    return spawnSync("kwctl", [command, ...(command === "run" ? [trust] : []), ...args], {
      env: { ...env, KUBECONFIG: kubeconfig ?? env.KUBECONFIG },
      timeout: 60_000,
      killSignal: "SIGKILL",
      input,
      encoding: "utf8",
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** `policies` is the text of policies.yml, or its value with a file's path or a URL as each `module`. */
export async function startPolicyServer(
  policies: string | Record<string, { module: string }>,
  flags: string[] = [],
  kubeconfig?: string,
) {
  const { folder, env, trust } = sandbox();
  const [port, readinessPort] = await freePorts(2);
  const listed = Object.entries(typeof policies === "string" ? {} : policies).map(([id, policy]) => [
    id,
    { ...policy, module: policy.module.includes("://") ? policy.module : pathToFileURL(policy.module) },
  ]);
  writeFileSync(
    join(folder, "policies.yml"),
    typeof policies === "string" ? policies : JSON.stringify(Object.fromEntries(listed)),
  );
  const args = [
    `--policies=${join(folder, "policies.yml")}`,
    `--policies-download-dir=${folder}`,
    `--addr=${LOOPBACK}`,
    `--port=${port}`,
    `--readiness-probe-port=${readinessPort}`,
    "--ignore-kubernetes-connection-failure",
    trust,
  ];
  const server = startProgram(folder, "policy-server", [...args, ...flags], {
    ...env,
    KUBECONFIG: kubeconfig ?? env.KUBECONFIG,
  });
  const stop = async () => {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  };
  while (!(await fetch(`http://${LOOPBACK}:${readinessPort}/readiness`).catch(() => undefined))?.ok) {
    if (server.hasEnded()) {
      const log = server.describe();
      await stop();
      throw new Error(log);
    }
    await sleep(100);
  }

  const review = async (id: string, request: object, route = "validate") => {
    const body = JSON.stringify({ apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", request });
    const headers = { "content-type": "application/json" };
    const reply = await fetch(`http://${LOOPBACK}:${port}/${route}/${id}`, { method: "POST", headers, body });
    if (!reply.ok) throw new Error(`${reply.status} ${await reply.text()}`);
    return (await reply.json()).response;
  };
  return { port, pid: server.pid, review, stop };
}
