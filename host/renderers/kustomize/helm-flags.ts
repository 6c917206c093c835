/** Tells the charts in `helmCharts` which cluster they are rendered for. */

import type { Config } from "../../config/config.ts";
import type { RenderContext } from "../../render/plan.ts";
import { targetMinor } from "../helm/run.ts";
import type { Kustomization } from "./kustomization.ts";

export function targetFlags(config: Config, context: RenderContext): string[] {
  const minor = targetMinor(config, context);
  return minor === undefined ? [] : [`--helm-kube-version=1.${minor}.0`];
}

/** The flag would override an entry's own `kubeVersion`, which a plain `kustomize build` keeps. */
export function helmFlagsFor(root: Kustomization, config: Config, context: RenderContext): string[] {
  const isPinned = root.closure().some((node) => node.root?.select("helmCharts[].kubeVersion").length);
  return isPinned ? [] : targetFlags(config, context);
}
