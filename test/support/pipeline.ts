import { DiskModules } from "../../host/modules/loader.ts";
import { DEFAULT_OPTIONS, type RunOptions, type Services } from "../../host/pipeline/options.ts";
import { Pipeline } from "../../host/pipeline/pipeline.ts";
import type { Workspace } from "../../host/workspace/workspace.ts";

/** A pipeline with the built modules and no renderer, unless the test passes some. */
export function pipelineOver(
  workspace: Workspace,
  options: Partial<RunOptions> = {},
  services: Partial<Services> = {},
) {
  const usual = { modules: new DiskModules(), renderers: [], schemas: [], parallelism: () => 2 };
  return new Pipeline(workspace, { ...DEFAULT_OPTIONS, ...options }, { ...usual, ...services });
}
