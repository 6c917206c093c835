/** `audit` of 10,000 linked objects against kubectl listing them. Exits with 1 if it takes over 1.5 times as long. */
import { parseAllDocuments } from "yaml";
import type { Cluster } from "../test/support/cluster.ts";
import { send } from "../test/support/live-objects.ts";
import { collectionOf } from "../test/support/manifests.ts";
import { againstKubectl } from "./against-kubectl.ts";
import { linkedFiles } from "./linked-objects.ts";

const OBJECTS = 10_000;
const WRITERS = 16;

async function fill(cluster: Cluster): Promise<void> {
  await send(cluster, "POST", "/api/v1/namespaces", { metadata: { name: "shop" } });
  const objects = linkedFiles(OBJECTS).flatMap(({ text }) =>
    parseAllDocuments(text).map((document) => document.toJS()),
  );
  const waiting = objects.values();
  const write = async (): Promise<void> => {
    for (const object of waiting) await send(cluster, "POST", collectionOf(object), object);
  };
  await Promise.all(Array.from({ length: WRITERS }, write));
}

function count(ours: string, theirs: string): number {
  const counts = [JSON.parse(ours).summary.objects, theirs.trim().split("\n").length];
  if (counts.some((objects) => objects !== OBJECTS)) throw new Error(`they read ${counts.join(" and ")} objects`);
  return OBJECTS;
}

// Only the four kinds that have objects, and only their names printed: the least that kubectl could be asked.
const theirs = ["get", "deployments,services,serviceaccounts,poddisruptionbudgets", "-n", "shop", "-o", "name"];
await againstKubectl(fill, () => ({ audit: { ours: ["audit", "-n", "shop", "--format", "json"], theirs, count } }));
