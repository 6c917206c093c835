/** One API server for all the tests that only send dry runs. Vitest loads this file as a global setup. */
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Cluster, connectTo, startCluster } from "./cluster.ts";
import { LOOPBACK } from "./servers.ts";

/** The server starts when a test first asks for its kubeconfig, so that other runs do not wait for it. */
export async function setup() {
  let cluster: Promise<Cluster> | undefined;
  const starter = createServer(async (_request, response) => {
    cluster ??= startCluster();
    try {
      response.end((await cluster).kubeconfig);
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  });
  await once(starter.listen(0, LOOPBACK), "listening");
  process.env.SHARED_CLUSTER_STARTER = `http://${LOOPBACK}:${(starter.address() as AddressInfo).port}`;
  return async () => {
    starter.close();
    await (await cluster?.catch(() => undefined))?.stop();
  };
}

/**
 * Other tests add namespaces and CRDs meanwhile, so a test that stores or lists objects calls `startCluster` instead.
 * Outside Vitest, the caller gets a server of its own.
 */
export async function sharedCluster(): Promise<Cluster> {
  const starter = process.env.SHARED_CLUSTER_STARTER;
  if (!starter) return startCluster();
  const response = await fetch(starter);
  if (!response.ok) throw new Error(await response.text());
  return connectTo(await response.text());
}
