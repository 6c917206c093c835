/** Small servers for the tests of cluster access. They stay on loopback, and end with the test. */
import { once } from "node:events";
import { type AddressInfo, connect, type Server, type Socket } from "node:net";
import { onTestFinished } from "vitest";
import { LOOPBACK } from "./servers.ts";

/** Gives the port. */
export async function listen(server: Server) {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  await once(server.listen(0, LOOPBACK), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return (server.address() as AddressInfo).port;
}

/** Joins a proxy's client to a port on loopback, whatever host it asked for. */
export function tunnel(client: Socket, port: number) {
  const upstream = connect(port, LOOPBACK).on("error", () => client.destroy());
  client.on("close", () => upstream.destroy());
  client.pipe(upstream).pipe(client);
}

/** A kubeconfig with one context. */
export function kubeconfig(cluster: object, user: object = {}, context: object = {}) {
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    "current-context": "test",
    contexts: [{ name: "test", context: { cluster: "test", user: "test", ...context } }],
    clusters: [{ name: "test", cluster }],
    users: [{ name: "test", user }],
  });
}
