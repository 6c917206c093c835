/** Asks the renderers for jobs and runs them, until their output calls for no new job. */

import pLimit from "p-limit";
import type { ProgressSink } from "../model/progress.ts";
import type { FoundFile } from "../workspace/find.ts";
import { type Arrivals, type Job, type JobOutput, type RenderContext, type Renderer, RenderPlan } from "./plan.ts";

const PROGRESS_MS = 200;
const MOST_ROUNDS = 200;

export interface QueueOptions {
  renderers: Renderer[];
  /** So many jobs run side by side. */
  parallelism(): number;
  progress?: ProgressSink;
}

interface CompletedJob extends JobOutput {
  job: Job;
}

export function asContext({ set, unseen }: JobOutput): JobOutput {
  return { set: set.map((input) => ({ ...input, isContext: true })), errors: [], used: [], unseen };
}

/** If a job throws, no further one starts, and the error waits for those that are under way. */
export async function runJobs(jobs: Job[], width: number, progress?: ProgressSink): Promise<CompletedJob[]> {
  const running = new Set<Job>();
  let finished = 0;
  const describe = (): string =>
    `Rendering ${finished + 1} of ${jobs.length}: ${[...running].map(({ label }) => label).join(", ")}`;
  const ticker = setInterval(() => progress?.show(describe), PROGRESS_MS);
  const run = async (job: Job): Promise<CompletedJob> => {
    running.add(job);
    const output = await job.run();
    running.delete(job);
    finished++;
    return { ...(job.isContext ? asContext(output) : output), job };
  };
  const errors: unknown[] = [];
  const completed: CompletedJob[] = [];
  const sized = jobs.map((job, index) => ({ job, index, size: (jobs.length > width && job.size?.()) || 0 }));
  await pLimit(width).map(
    sized.sort((a, b) => b.size - a.size),
    async ({ job, index }) => {
      try {
        if (errors.length === 0) completed[index] = await run(job);
      } catch (error) {
        errors.push(error);
      }
    },
  );
  clearInterval(ticker);
  if (errors.length > 0) throw errors[0];
  return completed;
}

export interface Renderings {
  plan: RenderPlan;
  completed: CompletedJob[];
}

/** Renders what the edited files go into. It gives undefined, and the plan is spent, if all has to be planned anew. */
export async function renderEdited(
  plan: RenderPlan,
  edited: string[],
  context: RenderContext,
  queue: QueueOptions,
): Promise<Renderings | undefined> {
  for (const path of edited) context.sources.forget(path);
  for (const renderer of queue.renderers) if (!(await renderer.resume?.(edited, plan, context))) return undefined;
  const renderings = await renderAll([], context, queue, plan);
  return plan.isOutdated ? undefined : renderings;
}

export function renderAll(
  files: FoundFile[],
  context: RenderContext,
  queue: QueueOptions,
  plan: RenderPlan = new RenderPlan(),
): Promise<Renderings> {
  return runRounds(files, context, queue, plan).finally(() => {
    for (const renderer of queue.renderers) renderer.finish?.(context);
  });
}

async function runRounds(
  files: FoundFile[],
  context: RenderContext,
  { renderers, parallelism, progress }: QueueOptions,
  plan: RenderPlan,
): Promise<Renderings> {
  const completed: CompletedJob[] = [];
  const seen = new Set<string>();
  let arrivals: Arrivals = { files, outputs: [] };
  for (let round = 1; ; round++) {
    for (const renderer of renderers) await renderer.discover(arrivals, plan, context);
    const jobs = plan.jobs.splice(0).filter(({ key }) => !seen.has(key) && seen.add(key));
    if (round > MOST_ROUNDS) {
      const message = `renderings lead to further renderings past the limit of ${MOST_ROUNDS} rounds`;
      for (const { label } of jobs) plan.errors.push({ file: label, message });
    }
    if (jobs.length === 0 || round > MOST_ROUNDS) return { plan, completed };
    const outputs = await runJobs(jobs, parallelism(), progress);
    completed.push(...outputs);
    arrivals = { files: [], outputs };
  }
}
