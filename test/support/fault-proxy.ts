/** Stands between a client and a real API server, and spoils the replies that a test picks. */
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { Agent, request as httpsRequest } from "node:https";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { folderWith } from "./cli.ts";
import type { Cluster } from "./cluster.ts";
import { kubeconfig, listen } from "./loopback.ts";
import { sealedEnv } from "./sealed.ts";
import { LOOPBACK } from "./servers.ts";

class Passage {
  readonly url: URL;
  readonly time = Date.now();

  constructor(
    readonly request: IncomingMessage,
    readonly response: ServerResponse,
    private readonly upstream: (request: IncomingMessage) => Promise<IncomingMessage>,
  ) {
    this.url = new URL(request.url ?? "", `http://${LOOPBACK}`);
  }

  get isMetadataOnly() {
    return this.request.headers.accept?.includes("PartialObjectMetadata");
  }

  isFor(plural: string) {
    return this.url.pathname.endsWith(`/${plural}`);
  }

  /** The real server's reply, or the first half of it and then a cut connection. */
  async forward({ cut = false } = {}) {
    const reply = await this.upstream(this.request);
    const body = await buffer(reply);
    this.response.writeHead(reply.statusCode ?? 0, reply.headers);
    if (cut) this.response.write(body.subarray(0, body.length >> 1), () => this.response.destroy());
    else this.response.end(body);
  }

  answer(status: number, body: unknown, headers = {}) {
    this.response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  }

  refuse(code: number, headers = {}) {
    this.answer(code, { kind: "Status", code, message: "the proxy says no" }, headers);
  }
}

/** A request that `fault` neither answers nor cuts is forwarded, as the administrator's. */
export async function startFaultProxy(cluster: Cluster, fault: (passage: Passage) => unknown = () => {}) {
  const { clusters, users } = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
  const { server, "certificate-authority": authority } = clusters[0].cluster;
  const agent = new Agent({ keepAlive: true, ca: readFileSync(authority) });
  onTestFinished(() => agent.destroy());
  const upstream = ({ method, url: path, headers: sent }: IncomingMessage) =>
    new Promise<IncomingMessage>((resolve, reject) => {
      const headers = { ...sent, authorization: `Bearer ${users[0].user.token}` };
      httpsRequest(server, { method, path, headers, agent }, resolve).on("error", reject).end();
    });

  const passages: Passage[] = [];
  const proxy = createServer(async (request, response) => {
    const passage = new Passage(request, response, upstream);
    passages.push(passage);
    await fault(passage);
    if (!response.headersSent && !response.destroyed) await passage.forward().catch(() => response.destroy());
  });
  const port = await listen(proxy);
  return { passages, env: sealedEnv(folderWith({ config: kubeconfig({ server: `http://${LOOPBACK}:${port}` }) })) };
}
