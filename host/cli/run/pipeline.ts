/** Builds the pipeline that a command's flags ask for, on the disk and with the real programs. */

import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { ClusterConnection } from "../../cluster/context/connection.ts";
import { locationProblem } from "../../config/schema-locations.ts";
import type { Results } from "../../model/results.ts";
import { DiskModules } from "../../modules/loader.ts";
import type { RunOptions, Services, Updates } from "../../pipeline/options.ts";
import { Pipeline } from "../../pipeline/pipeline.ts";
import { PARALLEL_FETCHES } from "../../remote/address/limits.ts";
import { lazyRemote } from "../../remote/lazy.ts";
import type { Remote } from "../../render/remote.ts";
import { RENDERERS } from "../../renderers/index.ts";
import { printNote } from "../../report/output.ts";
import { Progress } from "../../report/progress.ts";
import type { Reports } from "../../report/reports.ts";
import { standardError } from "../../report/streams.ts";
import { causeOfWriting, writeAtomically } from "../../system/atomic-write.ts";
import { Disk } from "../../system/disk.ts";
import { orUserError, UserError } from "../../util/errors.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { baselineOptionsIn } from "../flags/baseline.ts";
import { type Arguments, Exit } from "../flags/command.ts";
import { inputOptionsIn } from "../flags/input.ts";
import { ruleOptionsIn } from "../flags/rules.ts";

interface Extras {
  options?: Partial<RunOptions>;
  services?: Partial<Services>;
  connection?: ClusterConnection;
  ignoresDeployers?: boolean;
  workspace?: Workspace;
  updatesWith?(remote: Remote): Updates & { remote: Remote };
}

function jsonSchemasIn(given: Arguments): Services["jsonSchemas"] {
  const locations = given.all("schema-location").map((template) => {
    const problem = locationProblem(template);
    if (problem) throw new UserError(`--schema-location: ${problem}`);
    return { template, folder: resolve("."), isFromFlag: true };
  });
  return { locations, find: async (...asked) => (await import("../../schemas/finder.ts")).findSchemas(...asked) };
}

export function pipelineFor(
  given: Arguments,
  { options, services, connection, ignoresDeployers, updatesWith, workspace = new Disk() }: Extras = {},
): Pipeline {
  const chosen = { ...inputOptionsIn(given, workspace), ...ruleOptionsIn(given), baseline: baselineOptionsIn(given) };
  Object.assign(chosen.render, { ignoresDeployers });
  if (connection) {
    const { kubernetesVersion, destination } = connection;
    Object.assign(chosen.overrides, { kubernetesVersion });
    Object.assign(chosen.render, { kubernetesVersion, destination });
  }
  // A job that waits for a download needs no core.
  const parallelism = (): number => availableParallelism() + (chosen.render.allowsRemote ? PARALLEL_FETCHES : 0);
  const usual = { modules: new DiskModules(), renderers: RENDERERS, parallelism, schemas: [] };
  const progress = new Progress(standardError);
  const fetching = lazyRemote({ allowsRemote: chosen.render.allowsRemote, progress });
  const updates = updatesWith?.(fetching);
  const remote = updates?.remote ?? fetching;
  const ofRun = {
    cluster: connection?.cache,
    progress,
    remote,
    updates,
    jsonSchemas: jsonSchemasIn(given),
    ...services,
  };
  return new Pipeline(workspace, { ...chosen, ...options }, { ...usual, ...ofRun });
}

/** Writes the baselines and the reports, and gives the exit status. */
export async function finishRun(results: Results, reports: Reports, noticesFail: boolean): Promise<number> {
  for (const { file, text, summary } of results.baselines) {
    if (text !== undefined)
      orUserError(`cannot write the baseline ${file}`, () => writeAtomically(file, [text]), causeOfWriting);
    printNote(summary);
  }
  for (const note of results.notes) printNote(note);
  await reports.write(results);
  return Exit[results.outcome(noticesFail)];
}
