import { BASELINE_FLAGS } from "../../check/baseline/flags.ts";
import { Conclusion } from "../../check/conclusion.ts";
import { setUp } from "../../check/setup.ts";
import { UserError } from "../../errors.ts";
import { FORMATS, type Formats } from "../../report/formats.ts";
import { reportFlags } from "../../report/reports.ts";
import { CLUSTER_FLAGS, namespaceIn, READING_FLAGS, SCOPE_FLAGS, selectorsIn } from "../cluster-flags.ts";
import type { Arguments, Command } from "../command.ts";
import { INPUT_FLAGS } from "../input-flags.ts";
import { RULE_FLAGS } from "../rule-flags.ts";

const AUDIT_FORMATS: Formats = {
  ...FORMATS,
  policyreport: {
    load: async () => (await import("../../cluster/audit/policy-report.ts")).policyReports,
    opening: /^\{"apiVersion":"v1","kind":"List","metadata":\{"annotations":\{"wardpack\/report"/,
    buriesTroubles: true,
  },
};

async function run(typed: Arguments): Promise<number> {
  if (typed.positionals.length > 0)
    throw new UserError(`audit takes no "${typed.positionals[0]}"; it reads a cluster, and "wardpack check" files`);
  const selector = selectorsIn(typed).join(",") || undefined;
  const { visiting } = await import("../../cluster/context/visit.ts");
  const { auditCluster } = await import("../../cluster/audit/audit.ts");
  return visiting(typed, true, async (visit) => {
    const { given, client } = visit;
    // An audit of `default` alone would pass, and mislead whoever had chosen no namespace.
    const namespace = namespaceIn(given, client.namespace === "default" ? undefined : client.namespace);
    const setup = await setUp(given, ["."]);
    const conclusion = await Conclusion.prepare(given, setup, AUDIT_FORMATS);
    const results = await auditCluster(visit, setup, { namespace, selector }, conclusion.needs);
    results.audited = { server: client.server, context: client.context, namespace, selector };
    const isWhole =
      results.errors.length === 0 && !["selector", "exclude-group", "exclude-kind"].some((flag) => given.has(flag));
    return conclusion.reach(results, {
      isInFile: () => false,
      hasFile: () => false,
      hasPlaceOf: () => false,
      hasObject: (object) =>
        isWhole &&
        (namespace === undefined || object.namespace === namespace) &&
        (object.kind !== "Secret" || visit.readsSecrets),
    });
  });
}

export const audit: Command = {
  name: "audit",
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
    config: INPUT_FLAGS.config as Command["flags"][string],
    ...RULE_FLAGS,
    "kubernetes-version": { value: "X.Y", description: "The version to judge by (default: the cluster's)" },
    ...BASELINE_FLAGS,
    ...reportFlags(AUDIT_FORMATS),
  },
  run,
};
