/** Turns a kubeconfig's user into what the library takes, renewing what expires. */

import { existsSync, readFileSync } from "node:fs";
import type { User } from "@kubernetes/client-node";
import { loadBundle } from "../../installation.ts";
import { orElse } from "../../util/errors.ts";
import { type PluginLimits, runPlugin } from "./exec-plugin.ts";
import { ClusterError } from "./failure.ts";
import type { Target } from "./kubeconfig.ts";
import type { UserEntry } from "./kubeconfig-file.ts";

/** The kubelet replaces a pod's token long before it expires. */
const TOKEN_FILE_LIFE_MS = 60_000;

export interface Credentials {
  user: Omit<User, "name">;
  renewAt: number;
}

export function loadLibrary(): typeof import("./library.ts") {
  return loadBundle("cluster");
}

export function unusable(cause: string): ClusterError {
  return new ClusterError("credentials", cause);
}

/** We never refresh the token: an issuer may replace the refresh token, leaving kubectl with a spent one. */
function providedToken({ name, config }: NonNullable<UserEntry["auth-provider"]>): Credentials {
  if (name !== "oidc") throw unusable(`kubectl no longer has the auth-provider "${name}"; use its exec plugin`);
  const token = config?.["id-token"] ?? "";
  const renewAt = orElse(() => loadLibrary().OpenIDConnectAuth.expirationFromToken(token) * 1000, 0);
  if (renewAt > Date.now()) return { user: { token }, renewAt };
  throw unusable("the kubeconfig's OIDC id-token is missing or has expired; any kubectl command renews it");
}

async function pluginCredentials({ user, cluster }: Target, limits: PluginLimits): Promise<Credentials> {
  const { token, certificate, key, expiresAt } = await runPlugin(user.exec ?? {}, cluster, limits);
  const [certData, keyData] = [certificate, key].map((pem) => pem && Buffer.from(pem).toString("base64"));
  // With a clock that runs ahead, every request would start the plugin again.
  return { user: { token, certData, keyData }, renewAt: expiresAt > Date.now() ? expiresAt : Number.POSITIVE_INFINITY };
}

export async function credentialsFor(target: Target, limits: PluginLimits): Promise<Credentials> {
  // As in kubectl, no credential is sent without TLS.
  const user = target.server.protocol === "https:" ? target.user : {};
  const written = {
    token: user.token,
    username: user.username,
    password: user.password ?? "",
    certFile: user["client-certificate"],
    certData: user["client-certificate-data"],
    keyFile: user["client-key"],
    keyData: user["client-key-data"],
  };
  const hasCertificate = Boolean(written.certFile || written.certData);
  if (hasCertificate && !written.keyFile && !written.keyData)
    throw unusable("the kubeconfig has a client certificate without its key");
  if (user.tokenFile && (!user.token || existsSync(user.tokenFile))) {
    const token = readFileSync(user.tokenFile, "utf8").trim();
    if (token === "") throw unusable(`${user.tokenFile}: the token file is empty`);
    return { user: { ...written, token }, renewAt: Date.now() + TOKEN_FILE_LIFE_MS };
  }
  if (user["auth-provider"] && !user.token) {
    const provided = providedToken(user["auth-provider"]);
    return { ...provided, user: { ...written, ...provided.user } };
  }
  if (user.exec && !user.token && !user.username && !hasCertificate) return pluginCredentials(target, limits);
  return { user: written, renewAt: Number.POSITIVE_INFINITY };
}
