/** Prepares what every request carries: the TLS options, the proxy, and the headers that say who asks. */

import { validateHeaderValue } from "node:http";
import type { RequestOptions } from "node:https";
import { isIP } from "node:net";
import { createSecureContext, type SecureContext } from "node:tls";
import { loadHttp } from "../../net/load.ts";
import type { HttpLimits, Route } from "../../net/route.ts";
import { basicAuthorization } from "../../net/url.ts";
import { causeOf } from "../../util/errors.ts";
import { credentialsFor, loadLibrary, unusable } from "./credentials.ts";
import type { PluginLimits } from "./exec-plugin.ts";
import { networkFailure } from "./failure.ts";
import { misconfigured, type Target } from "./kubeconfig.ts";
import type { UserEntry } from "./kubeconfig-file.ts";

type Headers = Record<string, string | string[]>;

export interface Access {
  route: Route;
  headers: Headers;
  renewAt: number;
}

function impersonation(user: UserEntry): Headers {
  // Node writes a header's characters as single bytes.
  const bytesOf = (text: string): string => Buffer.from(text).toString("latin1");
  const fields = Object.entries({
    User: user.as ? [user.as] : [],
    Uid: user["as-uid"] ? [user["as-uid"]] : [],
    Group: user["as-groups"] ?? [],
  });
  for (const [key, values = []] of Object.entries(user["as-user-extra"] ?? {}))
    fields.push([`Extra-${encodeURIComponent(key).replace(/[()]/g, escape)}`, values]);
  return Object.fromEntries(
    fields
      .filter(([, values]) => values.length > 0)
      .map(([name, values]) => [`Impersonate-${name}`, values.map(bytesOf)]),
  );
}

function headersFor({ server, user }: Target, options: RequestOptions): Headers {
  const headers = { ...(options.headers as Headers), ...impersonation(user) };
  const basic = basicAuthorization(server) ?? (options.auth && `Basic ${Buffer.from(options.auth).toString("base64")}`);
  if (basic) headers.Authorization = basic;
  for (const [name, values] of Object.entries(headers)) {
    try {
      for (const value of [values].flat()) validateHeaderValue(name, value);
    } catch {
      throw unusable(`the credentials have a character that the ${name} header cannot hold, such as a line break`);
    }
  }
  return headers;
}

/** All connections share this context. As in Go, an intermediate authority can be the one that is trusted. */
function secureContextFor({ ca, cert, key }: RequestOptions): SecureContext {
  if (ca && !ca.toString().includes("-----BEGIN CERTIFICATE-----"))
    throw misconfigured("the kubeconfig's certificate authority is not a certificate in PEM");
  try {
    return createSecureContext({ ca, cert, key, allowPartialTrustChain: true });
  } catch {
    throw unusable("the client certificate and key are not a matching pair in PEM");
  }
}

async function libraryOptions(target: Target, limits: PluginLimits) {
  const { server, cluster } = target;
  const isPlain = server.protocol === "http:";
  const { user, renewAt } = await credentialsFor(target, limits);
  const serverName = cluster["tls-server-name"] || undefined;
  const config = new (loadLibrary().KubeConfig)();
  config.loadFromClusterAndUser(
    {
      name: "cluster",
      server: server.origin,
      caFile: isPlain ? undefined : cluster["certificate-authority"],
      caData: isPlain ? undefined : cluster["certificate-authority-data"],
      // Without it the library refuses HTTP, which is what "kubectl proxy" serves.
      skipTLSVerify: isPlain || cluster["insecure-skip-tls-verify"] === true,
      tlsServerName: isIP(serverName ?? "") ? undefined : serverName,
    },
    { name: "user", ...user },
  );
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  return { options, renewAt };
}

export async function accessFor(target: Target, limits: PluginLimits & HttpLimits): Promise<Access> {
  const { options, renewAt } = await libraryOptions(target, limits).catch((error) => {
    const { path } = error as NodeJS.ErrnoException;
    if (!("syscall" in error)) throw error;
    throw misconfigured(`cannot read ${path ?? "a file"}, which the kubeconfig names: ${causeOf(error)}`);
  });
  const { server, cluster } = target;
  const { servername, rejectUnauthorized } = options;
  const tls = {
    secureContext: secureContextFor(options),
    // A key that is undefined would override Node's default.
    ...(servername && { servername }),
    ...(rejectUnauthorized === false && { rejectUnauthorized }),
  };
  const serverName = cluster["tls-server-name"] || undefined;
  try {
    const route = loadHttp().routeTo(server, { ...limits, tls, serverName, proxyUrl: cluster["proxy-url"] });
    return { route, headers: headersFor(target, options), renewAt };
  } catch (error) {
    throw networkFailure(error);
  }
}
