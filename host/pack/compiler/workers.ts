/** Compiles several modules side by side, each in a thread of worker.ts. */
import { once } from "node:events";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packageRoot } from "../../installation.ts";
import { UserError } from "../../util/errors.ts";
import type { PolicyDefinition } from "./pack.ts";

/** A thread takes seconds to warm the compiler up, which pays only if it then has several modules to compile. */
const MODULES_A_THREAD = 2;
const MEMORY_A_THREAD = 1.5 * 2 ** 30;

export const WORKER_FILE: string = join(packageRoot, "dist/compiler-worker.cjs");

/** A module without custom sections comes with what it was compiled from. */
export interface Compilation {
  wasm: Uint8Array;
  favoursSize?: boolean;
  texts: Map<string, string | null>;
}

export type WorkerReply = Compilation | { refusal: string };

function threadsFor(modules: number): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const threads = Math.floor(Math.min(availableParallelism(), modules / MODULES_A_THREAD, memory / MEMORY_A_THREAD));
  return Math.max(threads, 1);
}

/** Gives the modules, or the first error, in the order of `policies`, as one thread would. */
export async function* compileInThreads(root: string, policies: PolicyDefinition[]): AsyncGenerator<Compilation> {
  const start = () => new Worker(WORKER_FILE, { workerData: root });
  const workers = Array.from({ length: threadsFor(policies.length) }, start);
  const jobs = policies.map((policy) => {
    let finish = (_outcome: WorkerReply | Error): void => {};
    const outcome = new Promise<WorkerReply | Error>((resolve) => (finish = resolve));
    return { policy, outcome, finish };
  });
  const waiting = jobs.toSorted((a, b) => b.policy.rules.length - a.policy.rules.length);
  const keepBusy = async (worker: Worker): Promise<void> => {
    for (let job = waiting.shift(); job; job = waiting.shift()) {
      worker.postMessage(job.policy.name);
      job.finish((await once(worker, "message"))[0]);
    }
  };
  const failAll = (error: Error): void => {
    for (const { finish } of jobs) finish(error);
  };
  for (const worker of workers) keepBusy(worker).catch(failAll);
  try {
    for (const job of jobs) {
      const outcome = await job.outcome;
      if (outcome instanceof Error) throw outcome;
      if ("refusal" in outcome) throw new UserError(outcome.refusal);
      yield outcome;
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
