/**
 * The HTTP client of the cluster commands, `push` and `--crd URL`, and the entry of dist/net.cjs. It calls node:https
 * itself, because got and undici each take over twice the CPU time for the hundreds of requests that `status` sends.
 */
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { version } from "../../package.json";
import { NetworkError, networkError, type Peer } from "./failure.ts";
import { type Route, routeTo } from "./route.ts";

export { basicAuthorization } from "./route.ts";
export { NetworkError, routeTo };

const REDIRECTS = [301, 302, 303, 307, 308];

export interface HttpRequest {
  method: "GET" | "HEAD" | "POST" | "PUT";
  /** A user and password in it are not sent. */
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
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface HttpLimits {
  /** The limit holds both before and after the reply is decompressed. */
  bytes: number;
  /** The limit is for the whole exchange. A value of 0 sets none. */
  timeoutMs: number;
  connectTimeoutMs?: number;
  /** An abort is reported as a timeout. */
  signal?: AbortSignal;
}

async function bodyOf(response: IncomingMessage, limit: number, peer: Peer): Promise<Buffer> {
  const tooLarge = (): NetworkError => new NetworkError("too-large", "the reply is too large", peer);
  if (Number(response.headers["content-length"]) > limit) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) throw tooLarge();
  }
  const body = Buffer.concat(chunks);
  if (size === 0 || response.headers["content-encoding"] !== "gzip") return body;
  return promisify(gunzip)(body, { maxOutputLength: limit, chunkSize: 2 ** 18 });
}

/** Sends one request, and follows no redirect. Every failure is a NetworkError. */
export function send(given: HttpRequest, limits: HttpLimits, { peer, options }: Route): Promise<HttpReply> {
  const { method, url, authorization } = given;
  const { timeoutMs, connectTimeoutMs = 0, signal } = limits;
  let cleanUp = (): void => {};
  return new Promise<HttpReply>((resolve, reject) => {
    const request = (options.protocol === "https:" ? httpsRequest : httpRequest)({
      ...options,
      method,
      path: (options.path ?? "") + url.pathname + url.search,
      headers: {
        "user-agent": `wardpack/${version}`,
        ...options.headers,
        ...given.headers,
        ...(authorization?.origin === url.origin && { authorization: authorization.value }),
      },
    });
    const fail = (error: unknown): void => {
      reject(error);
      request.destroy();
    };
    const late = (): void => fail(new NetworkError("timeout", "it did not answer in time", peer));
    const unreachable = (): void =>
      fail(new NetworkError("unreachable", `no connection in ${connectTimeoutMs / 1000}s`, peer));
    const connecting = connectTimeoutMs > 0 ? setTimeout(unreachable, connectTimeoutMs) : undefined;
    const answering = timeoutMs > 0 ? setTimeout(late, timeoutMs) : undefined;
    signal?.addEventListener("abort", late);
    cleanUp = () => {
      clearTimeout(connecting);
      clearTimeout(answering);
      signal?.removeEventListener("abort", late);
    };
    // The request is written only once the connection and its handshake are through.
    request.on("finish", () => clearTimeout(connecting));
    request.on("response", (response) => {
      const { statusCode: status = 0, headers } = response;
      // A reply to HEAD announces a length and has no body.
      const limit = method === "HEAD" ? Number.POSITIVE_INFINITY : limits.bytes;
      bodyOf(response, limit, peer).then((body) => resolve({ url, status, headers, body }), fail);
    });
    request.on("error", fail).end(given.body);
    if (signal?.aborted) late();
  })
    .catch((error) => Promise.reject(networkError(peer, error)))
    .finally(() => cleanUp());
}

/** Sends one request over a connection of its own, by the environment's proxy if there is one. */
export async function sendOnce(request: HttpRequest, limits: HttpLimits): Promise<HttpReply> {
  const closing = new AbortController();
  const route = await routeTo(request.url, { env: process.env, timeoutMs: limits.timeoutMs, signal: closing.signal });
  return send(request, limits, route).finally(() => closing.abort());
}

/** Resolves an address that a server gave. The error leaves it out, since its query may be signed. */
export function urlFrom({ url }: HttpReply, given: string | undefined, purpose: string): URL {
  const target = given && URL.canParse(given, url.href) ? new URL(given, url) : undefined;
  if (target && /^https?:$/.test(target.protocol)) return target;
  throw new NetworkError("bad-address", `it gave no usable address for ${purpose}`, { host: url.host });
}

/** `guard` sees each address before it is contacted, the first too, and throws to refuse it. */
export async function sendFollowing(
  request: HttpRequest,
  limits: HttpLimits & { redirects: number },
  guard: (url: URL, previous?: URL) => void,
): Promise<HttpReply> {
  let reply: HttpReply | undefined;
  for (let redirects = 0; redirects <= limits.redirects; redirects++) {
    const url = reply ? urlFrom(reply, reply.headers.location, "a redirect") : request.url;
    guard(url, reply?.url);
    reply = await sendOnce({ ...request, url }, limits);
    if (!REDIRECTS.includes(reply.status)) return reply;
  }
  throw new NetworkError("bad-address", `it redirects more than ${limits.redirects} times`, { host: request.url.host });
}
