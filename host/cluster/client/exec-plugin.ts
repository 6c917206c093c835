/**
 * Runs a credential plugin. The library's own runner gives it neither KUBERNETES_EXEC_INFO nor the terminal, cannot stop
 * it, and quotes its output in errors.
 */

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { standardError } from "../../report/streams.ts";
import { killOnInterrupt } from "../../system/cleanup.ts";
import { causeOf, errorCode } from "../../util/errors.ts";
import { jsonMapIn, textAt } from "../../util/values.ts";
import { formatDuration } from "./duration.ts";
import { ClusterError } from "./failure.ts";
import type { ClusterEntry, ExecEntry } from "./kubeconfig-file.ts";

const VERSIONS = ["client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1"];
const MODES = ["Never", "IfAvailable", "Always"];
const CLUSTER_EXTENSION = "client.authentication.k8s.io/exec";
const LARGEST_OUTPUT = 2 ** 20;

export interface ExecCredential {
  token?: string;
  certificate?: string;
  key?: string;
  /** The time is NaN for a credential that does not expire. */
  expiresAt: number;
}

export interface PluginLimits {
  env: NodeJS.ProcessEnv;
  /** A value of 0 sets no limit. On a terminal there is none, since the plugin may wait for a person in a browser. */
  timeoutMs: number;
  signal: AbortSignal;
}

function failed({ command }: ExecEntry, cause: string): ClusterError {
  return new ClusterError("credentials", `the credential plugin "${command ?? ""}" ${cause}`);
}

function mayPrompt(exec: ExecEntry): boolean {
  const mode = exec.interactiveMode || (exec.apiVersion?.endsWith("beta1") ? "IfAvailable" : "");
  if (!MODES.includes(mode)) throw failed(exec, `needs an interactiveMode in the kubeconfig: ${MODES.join(", ")}`);
  if (mode === "Always" && !process.stdin.isTTY) throw failed(exec, "has to prompt, but standard input is no terminal");
  return mode !== "Never" && process.stdin.isTTY === true;
}

function clusterInfo(cluster: ClusterEntry): object {
  const { "certificate-authority": file, extensions, ...rest } = cluster;
  return {
    ...rest,
    ...(file && { "certificate-authority-data": readFileSync(file, "base64") }),
    config: extensions?.find(({ name }) => name === CLUSTER_EXTENSION)?.extension ?? null,
  };
}

function outputOf(exec: ExecEntry, isInteractive: boolean, { env, timeoutMs, signal }: PluginLimits): Promise<string> {
  return new Promise((resolve, reject) => {
    // Off a terminal its errors pass through us, or a child that it leaves behind would hold our caller's pipe open.
    const child = spawn(exec.command ?? "", exec.args ?? [], {
      env,
      stdio: [isInteractive ? "inherit" : "ignore", "pipe", standardError.isTTY ? "inherit" : "pipe"],
    });
    killOnInterrupt(child);
    child.stderr?.on("data", (bytes) => standardError.write(bytes));
    let output = "";
    const finish = (cause?: string): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", abandon);
      if (cause === undefined) resolve(output);
      else reject(failed(exec, cause));
      child.kill("SIGKILL");
      child.stdout?.destroy();
      child.stderr?.destroy();
    };
    const abandon = (): void => finish("was stopped");
    const late = (): void => finish(`did not finish in ${formatDuration(timeoutMs)}; --request-timeout allows longer`);
    const timer = process.stdin.isTTY || timeoutMs === 0 ? undefined : setTimeout(late, timeoutMs);
    signal.addEventListener("abort", abandon);
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (output.length > LARGEST_OUTPUT) finish("printed over 1 MiB");
    });
    child.on("error", (error) => {
      const hint = exec.installHint ? `. ${exec.installHint.trim().replace(/\s+/g, " ")}` : "";
      finish(errorCode(error) === "ENOENT" ? `is not installed${hint}` : `cannot be started: ${causeOf(error)}`);
    });
    child.on("close", (status, ending) => finish(status === 0 ? undefined : `failed with status ${status ?? ending}`));
  });
}

function credentialIn(output: string, exec: ExecEntry): ExecCredential {
  const reply = jsonMapIn(output);
  if (reply?.kind !== "ExecCredential") throw failed(exec, "did not print an ExecCredential in JSON");
  if (reply.apiVersion !== exec.apiVersion) throw failed(exec, `did not answer in ${exec.apiVersion}, as configured`);
  const token = textAt(reply.status, "token");
  const [certificate, key] = [textAt(reply.status, "clientCertificateData"), textAt(reply.status, "clientKeyData")];
  if (!token && !(certificate && key)) throw failed(exec, "gave neither a token nor a certificate with its key");
  return { token, certificate, key, expiresAt: Date.parse(textAt(reply.status, "expirationTimestamp") ?? "") };
}

export async function runPlugin(exec: ExecEntry, cluster: ClusterEntry, limits: PluginLimits): Promise<ExecCredential> {
  if (!exec.command) throw failed(exec, "needs a command in the kubeconfig");
  if (!VERSIONS.includes(exec.apiVersion ?? ""))
    throw failed(exec, `needs an apiVersion in the kubeconfig: ${VERSIONS.join(" or ")}`);
  const interactive = mayPrompt(exec);
  const spec = { interactive, ...(exec.provideClusterInfo && { cluster: clusterInfo(cluster) }) };
  const env = {
    ...limits.env,
    ...Object.fromEntries((exec.env ?? []).map(({ name = "", value = "" }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify({ kind: "ExecCredential", apiVersion: exec.apiVersion, spec }),
  };
  // Node's own complaint would quote the argument.
  if ([exec.command, ...(exec.args ?? []), ...Object.entries(env).flat()].some((text) => text?.includes("\0")))
    throw failed(exec, "has a NUL character in its arguments or environment");
  return credentialIn(await outputOf(exec, interactive, { ...limits, env }), exec);
}
