/** `status` over 200 CRDs against kubectl listing the same objects. Exits with 1 if it takes over 1.5 times as long. */
import type { Cluster } from "../test/support/cluster.ts";
import { defineKind, send } from "../test/support/live-objects.ts";
import { againstKubectl, type Contest } from "./against-kubectl.ts";

const CRDS = 200;
const CRDS_IN_A_GROUP = 10;
const OBJECTS_OF_A_KIND = 5;

async function fill(cluster: Cluster): Promise<void> {
  for (let first = 0; first < CRDS; first += CRDS_IN_A_GROUP) {
    const group = `g${first}.bench.test`;
    const labels = { bench: "", stack: `group${Math.floor(first / 20)}` };
    const kinds = Array.from({ length: CRDS_IN_A_GROUP }, (_, index) => `Thing${first + index}x`);
    await Promise.all(kinds.map((kind) => defineKind(cluster, group, kind)));
    await Promise.all(
      kinds.map(async (kind) => {
        for (let index = 0; index < OBJECTS_OF_A_KIND; index++) {
          await send(cluster, "POST", `/apis/${group}/v1/namespaces/default/${kind.toLowerCase()}s`, {
            apiVersion: `${group}/v1`,
            kind,
            metadata: { name: `o${index}`, labels },
            status: { conditions: [{ type: "Ready", status: "True" }] },
          });
        }
      }),
    );
  }
}

function contestOver(kinds: string[], selector: string): Contest {
  return {
    ours: ["status", "-l", selector, "--format", "json"],
    theirs: ["get", kinds.join(","), "-A", "-l", selector, "-o", "name"],
    count(ours, theirs) {
      const objects = JSON.parse(ours).stacks[0].objects.length;
      if (objects !== theirs.trim().split("\n").length) throw new Error("the two found different objects");
      return objects;
    },
  };
}

await againstKubectl(fill, (kinds) => ({
  "20 kinds match": contestOver(kinds, "stack=group0"),
  // Where a kind matches, `status` lists it twice, so this is its worst case.
  "all 200 match": contestOver(kinds, "bench"),
}));
