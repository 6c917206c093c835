/** Times a command that reads a cluster against kubectl, turn by turn. Needs etcd, kube-apiserver and kubectl on PATH. */
import { dirname } from "node:path";
import { type Cluster, startCluster } from "../test/support/cluster.ts";
import { runProgram, sealedEnv } from "../test/support/sealed.ts";
import { COMMAND } from "./command.ts";
import { median } from "./median.ts";

const SAMPLES = 5;
const HIGHEST_RATIO = 1.5;

export interface Contest {
  ours: string[];
  theirs: string[];
  /** Gives the number of objects, and throws unless both have read them all. */
  count(ours: string, theirs: string): number;
}

/** `contests` is given the kinds that hold objects. kubectl is handed those, and keeps its discovery cache. */
export async function againstKubectl(
  fill: (cluster: Cluster) => Promise<void>,
  contests: (kinds: string[]) => Record<string, Contest>,
): Promise<void> {
  const cluster = await startCluster();
  const env = sealedEnv(dirname(cluster.kubeconfig), { KUBECONFIG: cluster.kubeconfig });
  const timed = async (program: string, args: string[]): Promise<{ ms: number; stdout: string }> => {
    const start = performance.now();
    const { status, stdout, stderr } = await runProgram(program, args, env);
    if (status !== 0) throw new Error(`${program} ended with ${status}\n${stderr}${stdout.slice(0, 1000)}`);
    return { ms: performance.now() - start, stdout };
  };
  try {
    await fill(cluster);
    const { stdout: served } = await timed("kubectl", ["api-resources", "--verbs=list,delete", "-o", "name"]);
    const kinds = served.split("\n").filter((name) => name && !/^events(\.|$)/.test(name));
    const rows: Record<string, object> = {};
    for (const [name, contest] of Object.entries(contests(kinds))) {
      const samples: { ours: number; theirs: number }[] = [];
      let objects = 0;
      for (let round = 0; round <= SAMPLES; round++) {
        const ours = await timed(process.execPath, [COMMAND, ...contest.ours]);
        const theirs = await timed("kubectl", contest.theirs);
        objects = contest.count(ours.stdout, theirs.stdout);
        // The first round fills the server's caches.
        if (round > 0) samples.push({ ours: ours.ms, theirs: theirs.ms });
      }
      const [ours, theirs] = [median(samples.map((s) => s.ours)), median(samples.map((s) => s.theirs))];
      const ratio = Number((ours / theirs).toFixed(2));
      rows[name] = { objects, "wardpack, ms": Math.round(ours), "kubectl, ms": Math.round(theirs), ratio };
      if (ratio > HIGHEST_RATIO) process.exitCode = 1;
    }
    console.table(rows);
  } finally {
    await cluster.stop();
  }
}
