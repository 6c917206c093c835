/** The renderers that start real programs. Each loads its code only once the input calls for it. */

import { dirname } from "node:path";
import { CHART_FILE } from "../config/charts.ts";
import { findMarkers, holdsDeployers, KUSTOMIZATION_NAMES } from "../render/markers.ts";
import type { Renderer, RenderPlan } from "../render/plan.ts";
import { UserError } from "../util/errors.ts";
import { isWithin } from "../util/paths.ts";
import type { Planner } from "./gitops/planner.ts";
import { dropSharedCopies } from "./programs/shared-copies.ts";

const helm: Renderer = {
  async discover({ files }, plan, context) {
    const { workspace, options, configs } = context;
    if (!options.renders || files.length === 0) return;
    const markers = findMarkers(workspace, files, [CHART_FILE]);
    plan.charts.push(...markers.map((marker) => workspace.realPath(dirname(marker))));
    const mayNameValues = configs.all.some(({ charts }) => charts.size > 0) && files.some(({ isNamed }) => isNamed);
    if (markers.length > 0 || mayNameValues) await (await import("./helm/plan.ts")).planCharts(markers, plan, context);
    if (options.values && plan.jobs.length === 0)
      throw new UserError("--values and --set are for Helm charts, and the input has none to render");
  },
  async resume(edited, { charts }, context) {
    const ofCharts = edited.filter((file) => charts.some((chart) => isWithin(chart, file)));
    return ofCharts.length === 0 || (await import("./helm/plan.ts")).reloadCharts(ofCharts, context);
  },
  finish: dropSharedCopies,
};

const kustomize: Renderer = {
  async discover({ files }, plan, context) {
    const markers = findMarkers(context.workspace, files, KUSTOMIZATION_NAMES);
    if (markers.length > 0) await (await import("./kustomize/plan.ts")).planKustomizations(markers, plan, context);
    if (files.length > 0) for (const path of context.sources.paths) plan.restsOn.add(path);
  },
  resume: async (edited, { restsOn }) => !edited.some((file) => restsOn.has(file)),
};

const planners = new WeakMap<RenderPlan, Planner>();

const gitOps: Renderer = {
  async discover({ files }, plan, context) {
    const { workspace, options } = context;
    if (!options.renders || options.ignoresDeployers) return;
    // A chart may make deployers that no file spells out.
    if (
      files.length > 0 &&
      (plan.jobs.length > 0 || files.some(({ realPath }) => holdsDeployers(workspace, realPath)))
    ) {
      const { Planner } = await import("./gitops/planner.ts");
      const [{ FLUX }, { ARGO_CD }] = [await import("./flux/controllers.ts"), await import("./argo/controllers.ts")];
      const { APPLICATION_SET } = await import("./argo/application-set/controller.ts");
      planners.set(plan, await Planner.over([...FLUX, ...ARGO_CD, APPLICATION_SET], plan, context));
    }
    await planners.get(plan)?.advance();
  },
  async resume(edited, plan, { workspace }) {
    return planners.get(plan)?.resume(edited) ?? !edited.some((file) => holdsDeployers(workspace, file));
  },
};

/**
 * Helm comes first, since a kustomization among a chart's templates is only a template. Deployers come last, since they
 * decide which of the others' jobs are still needed.
 */
export const RENDERERS: Renderer[] = [helm, kustomize, gitOps];
