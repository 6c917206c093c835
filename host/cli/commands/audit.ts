import type { ReportApi } from "../../cluster/audit/policy-report.ts";
import { FORMATS, type MachineFormat, type ReportFormats } from "../../report/formats.ts";
import { Reports } from "../../report/reports.ts";
import { UserError } from "../../util/errors.ts";
import { BASELINE_FLAGS } from "../flags/baseline.ts";
import {
  CLUSTER_FLAGS,
  connectionOptionsIn,
  namespaceIn,
  READING_FLAGS,
  SCOPE_FLAGS,
  selectorsIn,
} from "../flags/cluster.ts";
import type { Arguments, Command } from "../flags/command.ts";
import { INPUT_FLAGS } from "../flags/input.ts";
import { reportFlags, reportOptionsIn } from "../flags/report.ts";
import { RULE_FLAGS } from "../flags/rules.ts";
import { finishRun, pipelineFor } from "../run/pipeline.ts";
import { leaveOutPolicyFiles } from "../run/policy-files.ts";

function reportsFor(api: ReportApi): MachineFormat {
  return {
    load: async () => (await import("../../cluster/audit/policy-report.ts")).policyReports.bind(undefined, api),
    signature: /^\{"apiVersion":"v1","kind":"List","metadata":\{"annotations":\{"wardpack\/report"/,
    buriesErrors: true,
  };
}

const AUDIT_FORMATS: ReportFormats = {
  ...FORMATS,
  openreports: reportsFor("openreports"),
  policyreport: reportsFor("policyreport"),
};

async function run(given: Arguments): Promise<number> {
  if (given.positionals.length > 0)
    throw new UserError(`audit takes no "${given.positionals[0]}"; it reads a cluster, and "wardpack check" files`);
  const selector = selectorsIn(given).join(",") || undefined;
  const { withCluster } = await import("../../cluster/context/connection.ts");
  const { auditCluster } = await import("../../cluster/audit/audit.ts");
  return withCluster(connectionOptionsIn(given, true), async (connection) => {
    // An audit of `default` alone would pass, and mislead whoever had chosen no namespace.
    const usual = connection.client.namespace;
    const namespace = namespaceIn(given, usual === "default" ? undefined : usual);
    const reports = new Reports(reportOptionsIn(given, AUDIT_FORMATS));
    const pipeline = pipelineFor(given, { options: { wantsIdentities: true, inputNoun: "page" }, connection });
    const { config } = await pipeline.prepare(".");
    leaveOutPolicyFiles(given, config, 'only "wardpack check" runs those');
    if (config.baseline) reports.protectInputs([config.baseline]);
    const isPartial = ["selector", "exclude-group", "exclude-kind"].some((flag) => given.has(flag));
    const results = await auditCluster(connection, pipeline, { namespace, selector, isPartial });
    return finishRun(results, reports, given.has("strict-ignores"));
  });
}

export const audit: Command = {
  operands: "",
  summary: "Check the objects of a live cluster, and say what admission would deny",
  flags: {
    ...SCOPE_FLAGS,
    namespace: {
      ...SCOPE_FLAGS.namespace,
      description: "Only this namespace (default: the context's if it has one, else all)",
    },
    ...READING_FLAGS,
    ...CLUSTER_FLAGS,
    config: INPUT_FLAGS.config,
    ...RULE_FLAGS,
    "kubernetes-version": { value: "X.Y", description: "The version to judge by (default: the cluster's)" },
    ...BASELINE_FLAGS,
    ...reportFlags(AUDIT_FORMATS),
  },
  run,
};
