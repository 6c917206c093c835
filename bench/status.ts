/**
 * `status` over 200 CRDs against kubectl listing the same objects. Exits with 1 if it takes over 1.5 times as long.
 * Needs etcd, kube-apiserver and kubectl on PATH.
 */
import { dirname, join } from "node:path";
import { packageRoot } from "../host/installation.ts";
import { type Cluster, startCluster } from "../test/support/cluster.ts";
import { defineKind, send } from "../test/support/live-objects.ts";
import { runProgram, sealedEnv } from "../test/support/sealed.ts";

const COMMAND = join(packageRoot, "dist/wardpack.cjs");
const CRDS = 200;
const CRDS_IN_A_GROUP = 10;
const OBJECTS_OF_A_KIND = 5;
const SAMPLES = 5;
const HIGHEST_RATIO = 1.5;

/** Where a kind matches, `status` lists it twice, so the second is its worst case. */
const SELECTORS = { "20 kinds match": "stack=group0", "all 200 match": "bench" };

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

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

const cluster = await startCluster();
const env = sealedEnv(dirname(cluster.kubeconfig), { KUBECONFIG: cluster.kubeconfig });

async function timed(program: string, args: string[]): Promise<{ ms: number; stdout: string }> {
  const start = performance.now();
  const { status, stdout, stderr } = await runProgram(program, args, env);
  if (status !== 0) throw new Error(`${program} ended with ${status}\n${stderr}${stdout.slice(0, 1000)}`);
  return { ms: performance.now() - start, stdout };
}

try {
  await fill(cluster);
  // kubectl is handed the kinds and keeps its discovery cache; status finds them each time.
  const { stdout: served } = await timed("kubectl", ["api-resources", "--verbs=list,delete", "-o", "name"]);
  const kinds = served.split("\n").filter((name) => name && !/^events(\.|$)/.test(name));
  const rows: Record<string, object> = {};
  for (const [name, selector] of Object.entries(SELECTORS)) {
    const samples: { ours: number; theirs: number }[] = [];
    let objects = 0;
    for (let round = 0; round <= SAMPLES; round++) {
      const ours = await timed(process.execPath, [COMMAND, "status", "-l", selector, "--format", "json"]);
      const theirs = await timed("kubectl", ["get", kinds.join(","), "-A", "-l", selector, "-o", "name"]);
      objects = JSON.parse(ours.stdout).stacks[0].objects.length;
      if (objects !== theirs.stdout.trim().split("\n").length) throw new Error("the two found different objects");
      // The first round fills the server's caches.
      if (round > 0) samples.push({ ours: ours.ms, theirs: theirs.ms });
    }
    const [ours, theirs] = [median(samples.map((s) => s.ours)), median(samples.map((s) => s.theirs))];
    const ratio = Number((ours / theirs).toFixed(2));
    rows[name] = {
      kinds: kinds.length,
      objects,
      "status, ms": Math.round(ours),
      "kubectl, ms": Math.round(theirs),
      ratio,
    };
    if (ratio > HIGHEST_RATIO) process.exitCode = 1;
  }
  console.table(rows);
} finally {
  await cluster.stop();
}
