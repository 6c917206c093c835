/** Asks the renderers for jobs and runs them, until their output calls for no new job. */

import type { ProgressSink } from "../model/progress.ts";
import type { FoundFile } from "../workspace/find.ts";
import { type Arrivals, failed, type Job, Plan, type Product, type RenderContext, type Renderer } from "./plan.ts";

const PROGRESS_MS = 200;
const MOST_ROUNDS = 32;

export interface QueueOptions {
  renderers: Renderer[];
  /** So many jobs run side by side. */
  parallelism(): number;
  progress?: ProgressSink;
}

export interface Completed extends Product {
  job: Job;
}

export async function runJobs(jobs: Job[], width: number, progress?: ProgressSink): Promise<Completed[]> {
  const completed: Completed[] = [];
  const running = new Set<Job>();
  let finished = 0;
  const describe = (): string =>
    `Rendering ${finished + 1} of ${jobs.length}: ${[...running].map(({ label }) => label).join(", ")}`;
  const ticker = setInterval(() => progress?.show(describe), PROGRESS_MS);
  const waiting = jobs.entries();
  const work = async (): Promise<void> => {
    for (const [index, job] of waiting) {
      running.add(job);
      const product = await job.run();
      const context = (): Product => ({
        ...failed(),
        set: product.set.map((input) => ({ ...input, isContext: true })),
      });
      completed[index] = { ...(job.isContext ? context() : product), job };
      running.delete(job);
      finished++;
    }
  };
  await Promise.all(Array.from({ length: width }, work)).finally(() => clearInterval(ticker));
  return completed;
}

export async function renderAll(
  files: FoundFile[],
  context: RenderContext,
  { renderers, parallelism, progress }: QueueOptions,
): Promise<{ plan: Plan; completed: Completed[] }> {
  const plan = new Plan();
  const completed: Completed[] = [];
  const seen = new Set<string>();
  let arrivals: Arrivals = { files, outputs: [] };
  for (let round = 1; ; round++) {
    for (const renderer of renderers) await renderer.discover(arrivals, plan, context);
    const jobs = plan.jobs.splice(0).filter(({ key }) => !seen.has(key) && seen.add(key));
    if (round > MOST_ROUNDS) {
      const message = `renderings lead to further renderings past the limit of ${MOST_ROUNDS} levels`;
      for (const { label } of jobs) plan.errors.push({ file: label, message });
    }
    if (jobs.length === 0 || round > MOST_ROUNDS) return { plan, completed };
    const outputs = await runJobs(jobs, parallelism(), progress);
    completed.push(...outputs);
    arrivals = { files: [], outputs };
  }
}
