/**
 * Runs a cluster and a registry until its standard input ends, and prints where they are. It is started in a network
 * namespace of its own, since Kubewarden's controller listens on every address.
 */
import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startCluster } from "../cluster.ts";
import { startControllerManager } from "../controller.ts";
import { startRegistry } from "../registry.ts";
import { Kubelet } from "./kubelet.ts";

const CONTROLLERS = "deployment replicaset job garbagecollector namespace pvc-protection clusterrole-aggregation";

// Each program has a listener that ends it with this process.
process.setMaxListeners(0);
execFileSync("ip", ["link", "set", "lo", "up"]);
// Every ClusterIP is then a loopback address, on which the kubelet can listen.
const cluster = await startCluster(["--service-cluster-ip-range=127.96.0.0/16"]);
const registry = await startRegistry();
const manager = startControllerManager(cluster, CONTROLLERS.split(" "));
const kubelet = new Kubelet(cluster, dirname(cluster.kubeconfig));
console.log(JSON.stringify({ kubeconfig: cluster.kubeconfig, registry: registry.address }));

process.stdin.resume();
while (!process.stdin.readableEnded) {
  await kubelet.sync().catch((error) => console.error(`the kubelet will try again: ${error.message}`));
  await sleep(300);
}
await kubelet.stop();
await Promise.all([manager.stop(), registry.stop()]);
await cluster.stop();
