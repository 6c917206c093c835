/** Kubewarden as Helm installs it, with its real controller, policy-server and audit scanner, in a cluster with no nodes. */
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { packageRoot } from "../../../host/installation.ts";
import { COMMAND } from "../cli.ts";
import { missingCluster } from "../cluster.ts";
import { missingPrograms } from "../programs.ts";
import { missingRegistry } from "../registry.ts";

const CHARTS = process.env.KUBEWARDEN_CHARTS;
const UNSHARE = ["--user", "--map-root-user", "--net"];

function missingNamespaces() {
  const { status } = spawnSync("unshare", [...UNSHARE, "true"]);
  return status === 0 ? undefined : "unshare cannot make a network namespace";
}

/** Why a test that installs Kubewarden has to skip, or undefined. */
export const missingInstallation =
  missingPrograms("kubewarden-controller", "audit-scanner", "policy-server") ??
  (CHARTS ? undefined : "KUBEWARDEN_CHARTS does not name the folder of Kubewarden's charts") ??
  missingCluster ??
  missingRegistry ??
  missingPrograms("kube-controller-manager", "kubectl", "helm", "nsenter", "ip") ??
  missingNamespaces();

export type Installation = Awaited<ReturnType<typeof startInstallation>>;

export async function startInstallation() {
  const main = [process.execPath, "--import=tsx", join(packageRoot, "test/support/installation/main.ts")];
  const site = spawn("unshare", [...UNSHARE, ...main], { cwd: packageRoot, stdio: ["pipe", "pipe", "inherit"] });
  const ended = once(site, "exit");
  const { value: line } = await createInterface(site.stdout)[Symbol.asyncIterator]().next();
  if (!line) throw new Error("the cluster did not start");
  const { kubeconfig, registry } = JSON.parse(line) as Record<string, string>;

  const folder = mkdtempSync(join(tmpdir(), "wardpack-installation-"));
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  writeFileSync(join(folder, "wardpack"), `#!/bin/sh\nexec '${process.execPath}' '${COMMAND}' "$@"\n`, { mode: 0o755 });
  const env = { PATH: folder + delimiter + process.env.PATH, HOME: folder, KUBECONFIG: kubeconfig, CHARTS };
  const enter = [`--target=${site.pid}`, "--user", "--net", "--preserve-credentials"];

  /** Runs shell commands beside the cluster, in a folder that lasts, until one fails. */
  const run = (script: string, input = "") =>
    new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
      const options = { cwd: folder, env, maxBuffer: 2 ** 28 };
      const child = execFile("nsenter", [...enter, "sh", "-ec", script], options, (_error, stdout, stderr) =>
        resolve({ status: child.exitCode, stdout, stderr }),
      );
      child.stdin.on("error", () => {}).end(input);
    });
  const stop = async () => {
    site.stdin.end();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  };

  const install = (chart: string) => `helm install ${chart} "$CHARTS/${chart}" -n kubewarden --create-namespace`;
  const installed = await run(`
    ${install("kubewarden-crds")} --wait
    ${install("kubewarden-controller")} --wait
    ${install("kubewarden-defaults")} --set 'policyServer.insecureSources={${registry}}'`);
  if (installed.status !== 0) {
    await stop();
    throw new Error(installed.stderr);
  }
  return { registry, run, write, stop };
}
