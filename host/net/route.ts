/** Decides how connections reach a server: directly, or through an HTTP or SOCKS proxy. */
import { setMaxListeners } from "node:events";
import type { LookupFunction } from "node:net";
import { unescape as percentDecoded } from "node:querystring";
import { type ConnectionOptions, checkServerIdentity } from "node:tls";
import { buildConnector, type Dispatcher, Pool, ProxyAgent } from "undici";
import { errorCode } from "../util/errors.ts";
import type { Peer } from "./failure.ts";
import { type ProxyOptions, proxyFor } from "./proxy.ts";
import { bareHost, basicAuthorization } from "./url.ts";

type Connector = buildConnector.connector;

export interface HttpLimits {
  /** The limit holds both before and after the reply is decompressed. */
  bytes: number;
  /** The limit is for the whole exchange, with its redirects. A value of 0 sets none. */
  timeoutMs: number;
  connectTimeoutMs?: number;
  /** No redirect is followed unless this is set. */
  redirects?: number;
}

export interface RouteOptions extends ProxyOptions, HttpLimits {
  tls?: ConnectionOptions;
  /** This looks up the name of a server that is reached without a proxy. */
  lookup?: LookupFunction;
  /** The certificate must have this name instead of the server's host. */
  serverName?: string;
  /** This closes the route's connections, and fails its requests. */
  signal: AbortSignal;
}

export interface Route {
  peer: Peer;
  dispatcher: Dispatcher;
}

/** As in Go, the proxy looks up the server's name. */
function throughSocks(proxy: URL, timeout: number, startTls: Connector): Connector {
  const [userId, password] = [percentDecoded(proxy.username), percentDecoded(proxy.password)];
  const socks = { type: 5, host: bareHost(proxy), port: Number(proxy.port || 1080), userId, password } as const;
  return async (server, done) => {
    const isTls = server.protocol === "https:";
    const destination = { host: server.hostname, port: Number(server.port || (isTls ? 443 : 80)) };
    const { SocksClient } = await import("socks");
    SocksClient.createConnection({ command: "connect", proxy: socks, destination, timeout }).then(
      ({ socket }) => (isTls ? startTls({ ...server, httpSocket: socket }, done) : done(null, socket)),
      (error) => done(error, null),
    );
  };
}

/** undici would reconnect without end to a proxy that hangs up on CONNECT. */
function withoutReconnecting(connect: Connector): Connector {
  return (server, done) =>
    connect(server, (...result) => {
      if (errorCode(result[0]) === "UND_ERR_SOCKET") Object.assign(result[0] as Error, { code: "ECONNRESET" });
      done(...result);
    });
}

function dispatcherFor(server: URL, proxy: URL | undefined, given: RouteOptions): Dispatcher {
  // As in Go, no TLS session is resumed, so every connection checks the certificates.
  const common = { timeout: given.connectTimeoutMs ?? 0, signal: given.signal, maxCachedSessions: 0 };
  const name = given.serverName ?? bareHost(server);
  const tls: ConnectionOptions = {
    ...given.tls,
    ...common,
    checkServerIdentity: (_host, certificate) => checkServerIdentity(name, certificate),
  };
  const pool = (origin: URL | string, { connect }: { connect?: Connector }): Pool =>
    new Pool(origin, {
      ...{ maxResponseSize: given.bytes, headersTimeout: 0, bodyTimeout: 0 },
      connect: withoutReconnecting(connect as Connector),
    });
  const direct = buildConnector({ ...tls, lookup: given.lookup } as buildConnector.BuildOptions);
  if (!proxy) return pool(server.origin, { connect: direct });
  if (proxy.protocol.startsWith("socks"))
    return pool(server.origin, { connect: throughSocks(proxy, common.timeout || given.timeoutMs, direct) });
  return new ProxyAgent({
    uri: proxy.origin,
    token: basicAuthorization(proxy),
    // As in Go, plain HTTP is not tunnelled, since proxies commonly allow CONNECT only to port 443.
    proxyTunnel: false,
    requestTls: tls as buildConnector.BuildOptions,
    proxyTls: common as buildConnector.BuildOptions,
    factory: pool,
  });
}

export function routeTo(server: URL, given: RouteOptions): Route {
  const proxy = proxyFor(server, given);
  const dispatcher = dispatcherFor(server, proxy, given);
  setMaxListeners(0, given.signal);
  given.signal.addEventListener("abort", () => dispatcher.destroy());
  return { peer: { host: server.host, proxy: proxy?.host }, dispatcher };
}
