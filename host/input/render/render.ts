/** Plans the renderings, runs them side by side, and leaves the other files as they are. */
import { availableParallelism } from "node:os";
import type { Skipped } from "../../check/results.ts";
import { UserError } from "../../errors.ts";
import type { Progress } from "../../report/progress.ts";
import { printable } from "../../report/terminal.ts";
import { fileInput } from "../file-input.ts";
import type { FoundFile } from "../find.ts";
import { type Gathered, type GatherOptions, VALUES_WITHOUT_CHART } from "../gather.ts";
import type { Input } from "../inputs.ts";
import { isChartMarker } from "../markers.ts";
import { planKustomizations } from "./kustomize/plan.ts";
import { type Job, Plan, type Product } from "./plan.ts";
import { Scope } from "./scope.ts";
import { Sources } from "./sources.ts";

const PROGRESS_MS = 200;
const BESIDE_TEMPLATES = "a template in a chart, checked only as far as the chart renders it";

export async function runJobs(jobs: Job[], width: number, progress?: Progress): Promise<Product[]> {
  const products: Product[] = [];
  const running = new Set<Job>();
  let finished = 0;
  const describe = (): string => {
    const labels = [...running].map(({ label }) => printable(label));
    return `Rendering ${finished + 1} of ${jobs.length}: ${labels.join(", ")}`;
  };
  const ticker = setInterval(() => progress?.show(describe), PROGRESS_MS);
  const waiting = jobs.entries();
  const work = async (): Promise<void> => {
    for (const [index, job] of waiting) {
      running.add(job);
      products[index] = await job.run();
      running.delete(job);
      finished++;
    }
  };
  await Promise.all(Array.from({ length: width }, work)).finally(() => clearInterval(ticker));
  return products;
}

export async function renderSets(
  files: FoundFile[],
  markers: string[],
  options: GatherOptions,
): Promise<Omit<Gathered, "found">> {
  const scope = new Scope(files, options.excludes);
  const context = { options, scope, sources: new Sources(options.module, scope) };
  const plan = new Plan();
  if (options.renders) await (await import("./helm/plan.ts")).planCharts(markers.filter(isChartMarker), plan, context);
  if (options.flagValues && plan.jobs.length + plan.errors.length === 0) throw new UserError(VALUES_WITHOUT_CHART);
  await planKustomizations(
    markers.filter((marker) => !isChartMarker(marker)),
    plan,
    context,
  );

  const products = await runJobs(plan.jobs, availableParallelism(), options.progress);
  const used = new Set(products.flatMap((product) => product.used));
  const plain: Input[] = [];
  const skipped: Skipped[] = [];
  let mayBeEmpty = false;
  for (const [path, file] of scope.found) {
    const reason = plan.withheld.get(path);
    if (reason === undefined) {
      used.delete(path);
      plain.push({ ...fileInput(file), templateExcuse: plan.besideTemplates.has(path) ? BESIDE_TEMPLATES : undefined });
    } else {
      if (!used.has(path)) skipped.push({ file: file.path, reason });
      mayBeEmpty ||= file.isNamed;
    }
  }
  // Every overlay of a broken base has the same complaint.
  const errors = [...plan.errors, ...products.flatMap((product) => product.errors)];
  return {
    sets: [plain, ...products.map(({ set }) => set).filter((set) => set.length > 0)],
    errors: [...new Map(errors.map((error) => [JSON.stringify(error), error])).values()],
    skipped,
    files: used.size + skipped.length,
    mayBeEmpty,
  };
}
