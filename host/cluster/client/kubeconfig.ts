/** Finds the cluster, the user and the namespace as kubectl does, except that it never falls back to localhost:8080. */

import { existsSync, readFileSync } from "node:fs";
import { isIPv6 } from "node:net";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { parseUrl } from "../../net/url.ts";
import { suggestion } from "../../util/nearest.ts";
import { ClusterError } from "./failure.ts";
import { type ClusterEntry, type Kubeconfig, readKubeconfig, type UserEntry } from "./kubeconfig-file.ts";

const POD_ACCOUNT_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount";

export interface TargetOptions {
  kubeconfig?: string;
  context?: string;
  env?: NodeJS.ProcessEnv;
  /** A pod's service account is mounted in this folder. */
  accountFolder?: string;
}

export interface Target {
  /** A pod's own service account has no context. */
  context?: string;
  namespace: string;
  server: URL;
  cluster: ClusterEntry;
  user: UserEntry;
}

export function misconfigured(cause: string): ClusterError {
  return new ClusterError("kubeconfig", cause);
}

function parseAddress(address: string, schemes: string[], what: string): URL {
  const url = parseUrl(address, schemes);
  if (url) return url;
  throw misconfigured(`${what} is not a URL that starts with ${schemes.join(" or ")}`);
}

function filesToRead({ kubeconfig, env = process.env }: TargetOptions): string[] {
  if (kubeconfig) return [kubeconfig];
  if (env.KUBECONFIG) return [...new Set(env.KUBECONFIG.split(delimiter).filter(Boolean))];
  return [join(env.HOME || homedir(), ".kube", "config")];
}

/** The first file to define a name wins, with its whole entry. */
function merged(configs: Kubeconfig[]): Kubeconfig {
  const lastFirst = configs.toReversed();
  return {
    currentContext: configs.find((config) => config.currentContext)?.currentContext,
    clusters: new Map(lastFirst.flatMap((config) => [...config.clusters])),
    users: new Map(lastFirst.flatMap((config) => [...config.users])),
    contexts: new Map(lastFirst.flatMap((config) => [...config.contexts])),
  };
}

function podTarget({ env = process.env, accountFolder = POD_ACCOUNT_FOLDER }: TargetOptions): Target | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = env;
  const [tokenFile, namespaceFile] = [join(accountFolder, "token"), join(accountFolder, "namespace")];
  if (!host || !port || !existsSync(tokenFile)) return undefined;
  const mounted = existsSync(namespaceFile) ? readFileSync(namespaceFile, "utf8").trim() : "";
  return {
    namespace: env.POD_NAMESPACE || mounted || "default",
    server: parseAddress(`https://${isIPv6(host) ? `[${host}]` : host}:${port}`, ["https://"], "the pod's API server"),
    cluster: { "certificate-authority": join(accountFolder, "ca.crt") },
    user: { tokenFile },
  };
}

function refuseConflicts({ cluster, user }: Target, name: string): void {
  const authority = cluster["certificate-authority"] || cluster["certificate-authority-data"];
  const conflicts = {
    "certificate-authority and its -data": cluster["certificate-authority"] && cluster["certificate-authority-data"],
    "client-certificate and its -data": user["client-certificate"] && user["client-certificate-data"],
    "client-key and its -data": user["client-key"] && user["client-key-data"],
    "a certificate authority and insecure-skip-tls-verify": authority && cluster["insecure-skip-tls-verify"],
    "a token and a password": user.token && (user.username || user.password),
    "exec and auth-provider": user.exec && user["auth-provider"],
  };
  for (const [pair, isFound] of Object.entries(conflicts))
    if (isFound) throw misconfigured(`the context "${name}" has both ${pair}; keep one`);
  if (!user.as && (user["as-uid"] || user["as-groups"]?.length || Object.keys(user["as-user-extra"] ?? {}).length))
    throw misconfigured(`the context "${name}" impersonates groups or a uid, but no user; set "as" too`);
}

function contextTarget(config: Kubeconfig, name: string, usualNamespace: string): Target {
  const context = config.contexts.get(name);
  if (!context)
    throw misconfigured(`the kubeconfig has no context "${name}"${suggestion(name, config.contexts.keys())}`);
  const cluster = config.clusters.get(context.cluster ?? "");
  if (!cluster?.server)
    throw misconfigured(`the kubeconfig has no server for the cluster "${context.cluster ?? ""}" of context "${name}"`);
  const what = `the server of the cluster "${context.cluster}"`;
  const server = parseAddress(cluster.server, ["https://", "http://"], what);
  const user = config.users.get(context.user ?? "");
  if (!user && context.user && server.protocol === "https:")
    throw misconfigured(`the kubeconfig has no user "${context.user}", which the context "${name}" names`);
  const target = { context: name, namespace: context.namespace || usualNamespace, server, cluster, user: user ?? {} };
  refuseConflicts(target, name);
  return target;
}

export async function findTarget(options: TargetOptions): Promise<Target> {
  const files = filesToRead(options);
  const configs = (await Promise.all(files.map(readKubeconfig))).filter((config) => config !== undefined);
  if (options.kubeconfig && configs.length === 0) throw misconfigured(`${options.kubeconfig}: no such kubeconfig`);
  const config = merged(configs);
  const name = options.context || config.currentContext;
  const pod = podTarget(options);
  if (name) return contextTarget(config, name, pod?.namespace ?? "default");
  if (pod) return pod;
  if (config.contexts.size > 0) throw misconfigured("the kubeconfig has no current-context; choose one with --context");
  throw misconfigured(`no cluster is configured in ${files.join(", ")}; set KUBECONFIG or give --kubeconfig`);
}
