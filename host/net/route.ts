/** Decides how connections reach a server: directly, through a tunnel, or by a proxy that forwards plain HTTP. */
import { Agent, type OutgoingHttpHeaders } from "node:http";
import { type AgentOptions, type RequestOptions, Agent as TlsAgent } from "node:https";
import { isIP } from "node:net";
import { unescape as percentDecoded } from "node:querystring";
import { checkServerIdentity } from "node:tls";
import type { Peer } from "./failure.ts";
import { bareHost, type ProxyOptions, proxyFor } from "./proxy.ts";

export interface RouteOptions extends ProxyOptions {
  tls?: AgentOptions;
  /** The certificate must have this name instead of the server's host. */
  serverName?: string;
  /** A value of 0 sets no limit. */
  timeoutMs: number;
  /** This closes the route's connections, and a tunnel that is still opening. */
  signal: AbortSignal;
}

export interface Route {
  peer: Peer;
  /** Every request takes these options. Its own path is appended to `path`. */
  options: RequestOptions & { path?: string; headers?: OutgoingHttpHeaders };
}

/** Gives the header for the user and password in a URL, if it has any. */
export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64")}`;
}

function directTo(url: URL, options: AgentOptions): Route["options"] {
  const agent = url.protocol === "https:" ? new TlsAgent(options) : new Agent(options);
  return { protocol: url.protocol, host: bareHost(url), port: url.port, agent };
}

/** As in Go, plain HTTP is not tunnelled, since proxies commonly allow CONNECT only to port 443. */
function forwardedBy(proxy: URL, server: URL): Route["options"] {
  const login = basicAuthorization(proxy);
  return {
    ...directTo(proxy, { keepAlive: true }),
    // Node would check a proxy's certificate against the Host header.
    servername: isIP(bareHost(proxy)) ? "" : proxy.hostname,
    path: server.origin,
    headers: { host: server.host, ...(login && { "proxy-authorization": login }) },
  };
}

async function connectionOptions(server: URL, proxy: URL | undefined, given: RouteOptions): Promise<Route["options"]> {
  const { protocol, hostname } = server;
  const name = given.serverName ?? bareHost(server);
  const options: AgentOptions = {
    ...given.tls,
    keepAlive: true,
    // Node would check a server behind SOCKS against the name "localhost".
    checkServerIdentity: (_host, certificate) => checkServerIdentity(name, certificate),
  };
  if (!proxy) return directTo(server, options);
  const port = server.port || (protocol === "https:" ? 443 : 80);
  if (proxy.protocol.startsWith("socks")) {
    const { SocksProxyAgent } = await import("socks-proxy-agent");
    // Go leaves it to the proxy to look up the name. This agent takes no signal, so it needs the time limit.
    const address = proxy.href.replace(/^socks5:/, "socks5h:");
    const agent = new SocksProxyAgent(address, { ...options, timeout: given.timeoutMs || undefined });
    return { protocol, host: bareHost(server), port, agent };
  }
  if (protocol === "http:") return forwardedBy(proxy, server);
  const { HttpsProxyAgent } = await import("hpagent");
  const tunnel = { ...options, proxy, proxyRequestOptions: { signal: given.signal } as object };
  // CONNECT needs the brackets of an IPv6 address.
  return { protocol, host: hostname, port, agent: new HttpsProxyAgent(tunnel) };
}

export async function routeTo(server: URL, given: RouteOptions): Promise<Route> {
  const proxy = proxyFor(server, given);
  const options = await connectionOptions(server, proxy, given);
  given.signal.addEventListener("abort", () => (options.agent as Agent).destroy());
  return { peer: { host: server.host, proxy: proxy?.host }, options };
}
