/** Loopback stand-ins for what the real registry does not do by itself: tokens, redirects and faults. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { LOOPBACK } from "../../../support/servers.ts";

export interface Seen {
  method: string;
  url: string;
  authorization?: string;
  body: string;
}

export interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: unknown;
}

/** An open registry that holds nothing. */
export function accepting({ method }: Seen): Answer {
  if (method === "POST") return { status: 202, headers: { location: "/upload?state=a%2Bb~" } };
  return { status: method === "PUT" ? 201 : 404 };
}

export function demanding(authorization: string, challenge: string, then = accepting) {
  return (seen: Seen): Answer =>
    seen.authorization === authorization ? then(seen) : { status: 401, headers: { "www-authenticate": challenge } };
}

export async function mockServer(answer: (seen: Seen) => Answer | "silence", tls?: { key: Buffer; cert: Buffer }) {
  const requests: Seen[] = [];
  const handle = async (request: IncomingMessage, response: ServerResponse) => {
    const { method = "", url = "", headers } = request;
    const seen = { method, url, authorization: headers.authorization, body: await text(request) };
    requests.push(seen);
    const reply = answer(seen);
    if (reply !== "silence") response.writeHead(reply.status, reply.headers).end(JSON.stringify(reply.body));
  };
  const server = (tls ? createTlsServer(tls, handle) : createServer(handle)).listen(0, LOOPBACK);
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return { host, url: `${tls ? "https" : "http"}://${host}`, requests };
}
