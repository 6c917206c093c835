/** This is the HTTP client of the cluster commands, `push` and all that is fetched, and the entry of dist/net.cjs. */
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Dispatcher, errors, interceptors } from "undici";
import { version } from "../../package.json";
import { NetworkError, networkError, type Peer } from "./failure.ts";
import { type HttpLimits, type Route, type RouteOptions, routeTo } from "./route.ts";

export { type HttpLimits, NetworkError, routeTo };

export interface HttpRequest {
  method: "GET" | "HEAD" | "POST" | "PUT";
  /** A user and password in the URL are not sent. */
  url: URL;
  headers?: Record<string, string | string[]>;
  body?: Uint8Array;
  /** The Authorization header goes only to this origin, wherever redirects lead. */
  authorization?: { origin: string; value: string };
}

export interface HttpReply {
  /** This is the address that answered, after any redirects. */
  url: URL;
  status: number;
  /** The values of a repeated header are joined by commas. */
  headers: Record<string, string | undefined>;
  body: Buffer;
}

async function exchange(dispatcher: Dispatcher, request: HttpRequest, largest: number, signal: AbortSignal) {
  const { method, url, authorization } = request;
  const login = authorization?.origin === url.origin && { authorization: authorization.value };
  const response = await dispatcher.request({
    ...{ method, origin: url.origin, path: url.pathname + url.search, body: request.body, signal },
    headers: { "user-agent": `wardpack/${version}`, ...request.headers, ...login },
  });
  const headers = Object.fromEntries(Object.entries(response.headers).map(([name, value]) => [name, String(value)]));
  // A reply to HEAD announces a length and has no body.
  if (method !== "HEAD" && Number(headers["content-length"]) > largest) throw new errors.ResponseExceededMaxSizeError();
  let body = Buffer.from(await response.body.arrayBuffer());
  if (body.length > 0 && headers["content-encoding"] === "gzip")
    body = await promisify(gunzip)(body, { maxOutputLength: largest, chunkSize: 2 ** 18 });
  // undici frees the connection a turn later, and a request that came sooner would open another.
  await setImmediate();
  return { status: response.statusCode, headers, body };
}

/**
 * Returns a reply of any status. `routeFor` sees each address before it is contacted, and may throw to refuse it.
 * Every other failure is a NetworkError.
 */
export function send(request: HttpRequest, limits: HttpLimits, routeFor: (url: URL) => Route): Promise<HttpReply> {
  const { redirects = 0, timeoutMs } = limits;
  const ending = new AbortController();
  let { url } = request;
  let peer: Peer = { host: url.host };
  let hops = 0;
  let timer: NodeJS.Timeout | undefined;
  return new Promise<HttpReply>((resolve, reject) => {
    const dispatch: Dispatcher["dispatch"] = (options, handler) => {
      try {
        url = new URL(options.origin + options.path);
        if (hops++ > redirects)
          throw new NetworkError("bad-address", `it redirects more than ${redirects} times`, peer);
        const route = routeFor(url);
        peer = route.peer;
        return route.dispatcher.dispatch(options, handler);
      } catch (error) {
        reject(error);
        return false;
      }
    };
    // At its own limit undici would return the last redirect as a reply.
    const following = interceptors.redirect({ maxRedirections: redirects && redirects + 1 });
    const dispatcher = new Dispatcher().compose(() => dispatch, following);
    // undici limits only the pauses in a reply, and ignores a signal while it connects.
    const late = (): void => reject(new NetworkError("timeout", "it did not answer in time", peer));
    if (timeoutMs > 0) timer = setTimeout(late, timeoutMs);
    exchange(dispatcher, request, limits.bytes, ending.signal).then(
      (reply) => resolve({ ...reply, url }),
      (error) => reject(networkError(peer, error, limits.connectTimeoutMs)),
    );
  })
    .catch((error) => {
      ending.abort();
      throw error;
    })
    .finally(() => clearTimeout(timer));
}

/**
 * Sends a request over connections of its own, through the environment's proxy. `guard` may refuse each address, and
 * `connectionTo` gives the settings for it.
 */
export function sendOnce(
  request: HttpRequest,
  limits: HttpLimits,
  guard?: (url: URL) => void,
  connectionTo?: (url: URL) => Pick<RouteOptions, "tls" | "lookup">,
): Promise<HttpReply> {
  const closing = new AbortController();
  return send(request, limits, (url) => {
    guard?.(url);
    return routeTo(url, { ...limits, ...connectionTo?.(url), env: process.env, signal: closing.signal });
  }).finally(() => closing.abort());
}
