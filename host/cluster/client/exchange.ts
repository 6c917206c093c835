/** One GET and its whole reply. No other method is ever sent to a cluster. */
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { version } from "../../../package.json";
import type { Access } from "./access.ts";
import { formatDuration } from "./duration.ts";
import { ClusterError, networkFailure } from "./failure.ts";

/** An address that drops packets is given up long before a slow list would be. */
const CONNECT_TIMEOUT_MS = 5000;
const LARGEST_REPLY = 500 * 2 ** 20;

export interface Route {
  server: URL;
  /** An IPv6 address keeps its brackets only for an HTTP proxy. */
  host: string;
  /** The server and any proxy, as errors name them. */
  peer: string;
  isCompressed: boolean;
  /** 0 for none. */
  timeoutMs: number;
  signal: AbortSignal;
}

export interface Reply {
  status: number;
  retryAfter?: string;
  body: Buffer;
}

async function replyOf(response: IncomingMessage): Promise<Reply> {
  const tooLarge = (): ClusterError => new ClusterError("bad-reply", "a reply is larger than the limit of 500 MiB");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LARGEST_REPLY) throw tooLarge();
  }
  let body: Buffer = Buffer.concat(chunks);
  if (response.headers["content-encoding"] === "gzip") {
    body = await promisify(gunzip)(body, { maxOutputLength: LARGEST_REPLY, chunkSize: 2 ** 18 }).catch((error) => {
      throw error instanceof RangeError ? tooLarge() : error;
    });
  }
  return { status: response.statusCode ?? 0, retryAfter: response.headers["retry-after"], body };
}

export function exchange(route: Route, access: Access, path: string, accept: string): Promise<Reply> {
  const { server, peer, timeoutMs, signal } = route;
  const isTls = server.protocol === "https:";
  return new Promise((resolve, reject) => {
    const request = (isTls ? httpsRequest : httpRequest)({
      method: "GET",
      host: route.host,
      port: server.port || (isTls ? 443 : 80),
      path: server.pathname.replace(/\/+$/, "") + path,
      agent: access.agent,
      headers: {
        ...access.headers,
        accept,
        "user-agent": `wardpack/${version}`,
        ...(route.isCompressed && { "accept-encoding": "gzip" }),
      },
    });
    const settle = (): void => {
      clearTimeout(connecting);
      clearTimeout(answering);
      signal.removeEventListener("abort", abandon);
    };
    const fail = (error: unknown): void => {
      settle();
      reject(error instanceof ClusterError ? error : networkFailure(peer, error));
      request.destroy();
    };
    const abandon = (): void => fail(abandoned());
    const unreachable = (): void =>
      fail(
        new ClusterError("unreachable", `cannot reach ${peer}: no connection in ${formatDuration(CONNECT_TIMEOUT_MS)}`),
      );
    const late = (): void =>
      fail(
        new ClusterError(
          "timeout",
          `${peer} did not answer in ${formatDuration(timeoutMs)}; --request-timeout allows longer`,
        ),
      );
    const connecting = setTimeout(unreachable, CONNECT_TIMEOUT_MS);
    const answering = timeoutMs > 0 ? setTimeout(late, timeoutMs) : undefined;
    signal.addEventListener("abort", abandon);
    // The request is written only once the connection and its handshake are through.
    request.on("finish", () => clearTimeout(connecting));
    request.on("response", (response) => replyOf(response).then(resolve, fail).then(settle));
    request.on("error", fail).end();
  });
}

export function abandoned(): ClusterError {
  return new ClusterError("timeout", "the time ran out before the server had answered");
}
