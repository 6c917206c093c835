import type { ClusterConnection } from "../../cluster/context/connection.ts";
import type { Results } from "../../model/results.ts";
import { type DefinitionSource, type SchemaSource, schemasAt } from "../../pipeline/definitions.ts";
import { FORMATS } from "../../report/formats.ts";
import { Reports } from "../../report/reports.ts";
import { Disk } from "../../system/disk.ts";
import { UserError } from "../../util/errors.ts";
import { once } from "../../util/once.ts";
import { isUrl } from "../../util/url.ts";
import { STANDARD_INPUT } from "../../workspace/workspace.ts";
import { BASELINE_FLAGS } from "../flags/baseline.ts";
import { CLUSTER_FLAGS, connectionOptionsIn, READING_FLAGS, SCOPE_FLAGS } from "../flags/cluster.ts";
import type { Arguments, Command } from "../flags/command.ts";
import { INPUT_FLAGS, targetIn } from "../flags/input.ts";
import { reportFlags, reportOptionsIn } from "../flags/report.ts";
import { RULE_FLAGS } from "../flags/rules.ts";
import { finishRun, pipelineFor } from "../run/pipeline.ts";

const WITH_CLUSTER = {
  namespace: { ...SCOPE_FLAGS.namespace, description: "Where objects without a namespace go (default: the context's)" },
  "all-namespaces": { ...SCOPE_FLAGS["all-namespaces"], description: "Objects without a namespace may go anywhere" },
  ...READING_FLAGS,
  ...CLUSTER_FLAGS,
};

function schemaSourcesIn(given: Arguments): SchemaSource[] {
  const places = [...new Set(given.all("crd"))];
  if (places.includes(STANDARD_INPUT) && given.positionals.includes(STANDARD_INPUT))
    throw new UserError("standard input cannot hold both the CRDs and the objects to check");
  const download = async (url: string): Promise<DefinitionSource> =>
    (await import("../../schemas/download.ts")).download(url);
  return places.map((place) => (isUrl(place) ? { load: once(() => download(place)) } : schemasAt(place)));
}

async function checkFiles(given: Arguments, connection?: ClusterConnection): Promise<number> {
  const target = targetIn(given);
  const reports = new Reports(reportOptionsIn(given, FORMATS));
  const services = { schemas: schemaSourcesIn(given) };
  const workspace = new Disk();
  const isUpdate = given.has("base") || connection !== undefined;
  const updatesWith = isUpdate ? (await import("../run/update.ts")).updatesFor(given, target, workspace) : undefined;
  const pipeline = pipelineFor(given, { options: reports.needs, services, connection, workspace, updatesWith });
  const protectBaselines = (): void =>
    reports.protectInputs(pipeline.configs.all.flatMap(({ baseline }) => baseline ?? []));
  await pipeline.prepare(target.within ?? (target.paths[0] as string));
  protectBaselines();
  const finish = (results: Results): Promise<number> => {
    // The settings of the folders below have been found only now.
    protectBaselines();
    return finishRun(results, reports, given.has("strict-ignores"));
  };
  if (!given.has("fix") && !given.has("diff")) return finish(await pipeline.check(target));
  return (await import("../run/fix.ts")).checkAndFix(given, pipeline, target, finish);
}

async function run(given: Arguments): Promise<number> {
  given.requireWith(Object.keys(WITH_CLUSTER), "cluster");
  if (!given.has("cluster")) return checkFiles(given);
  const { withCluster } = await import("../../cluster/context/connection.ts");
  return withCluster(connectionOptionsIn(given, false), (connection) => checkFiles(given, connection));
}

export const check: Command = {
  operands: "[PATH…]",
  summary: "Check files, folders, globs, charts, kustomizations, or - for standard input",
  flags: {
    ...RULE_FLAGS,
    crd: { value: "PATH|URL", repeatable: true, description: "CRDs to check custom resources against" },
    "schema-location": {
      value: "TEMPLATE",
      repeatable: true,
      description: "JSON Schemas, as in kubeconform: a template, a folder, a URL or default",
    },
    "require-schemas": { description: "Fail on kinds that have no schema" },
    ...INPUT_FLAGS,
    base: { value: "REV", description: "Judge the input as an update of this Git revision, and hide the old findings" },
    fix: { description: "Apply the safe fixes to the files, and report what is left" },
    "unsafe-fixes": { description: "With --fix or --diff, include the fixes that may change how a workload runs" },
    diff: { description: "Print the fixes as a patch and write nothing; fail if there are any" },
    ...BASELINE_FLAGS,
    ...reportFlags(FORMATS),
    cluster: { description: "Take CRDs, the version and what the files refer to from a cluster, with the flags below" },
    ...WITH_CLUSTER,
  },
  run,
};
