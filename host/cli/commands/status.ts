import type { StatusQuery } from "../../cluster/status/observe.ts";
import type { Summary } from "../../cluster/status/stack.ts";
import { writeAll } from "../../report/output.ts";
import { standardOutput } from "../../report/streams.ts";
import { coloursFor } from "../../report/terminal.ts";
import { UserError } from "../../util/errors.ts";
import {
  CLUSTER_FLAGS,
  clientOptionsIn,
  durationIn,
  EXCLUSION_FLAGS,
  namespaceIn,
  SCOPE_FLAGS,
  selectorsIn,
} from "../flags/cluster.ts";
import { type Arguments, type Command, Exit, FORMAT_FLAG } from "../flags/command.ts";

const EXIT_UNKNOWN = 3;
const DEFAULT_WAIT_MS = 5 * 60_000;

function queryIn(given: Arguments): StatusQuery {
  const selectors = selectorsIn(given);
  if (selectors.length === 0) throw new UserError('name the stack by its labels, as in "wardpack status -l app=shop"');
  if (given.positionals.length > 0)
    throw new UserError(
      `"${given.positionals[0]}" belongs to no flag; quote a selector with spaces, and give each its own -l`,
    );
  given.requireWith(["timeout"], "wait", "; --request-timeout limits each request");
  return {
    selectors,
    scope: {
      namespace: namespaceIn(given),
      namespacedOnly: given.has("namespaced-only"),
      excludedGroups: given.list("exclude-group"),
      excludedKinds: given.list("exclude-kind"),
    },
    waitMs: given.has("wait") ? (durationIn(given, "timeout") ?? DEFAULT_WAIT_MS) : 0,
  };
}

function exitStatus({ presence, health }: Summary): number {
  if (presence === "absent" || health === "unhealthy" || health === "progressing") return Exit.failed;
  return health === "healthy" ? Exit.passed : EXIT_UNKNOWN;
}

async function run(given: Arguments): Promise<number> {
  const [query, options] = [queryIn(given), clientOptionsIn(given)];
  const { observe } = await import("../../cluster/status/observe.ts");
  const { statusAsJson, statusAsText } = await import("../../cluster/status/report.ts");
  const { overallSummary } = await import("../../cluster/status/stack.ts");
  const outcome = await observe(query, options);
  if (given.get("format") === "json") standardOutput.write(statusAsJson(outcome, query.scope));
  else writeAll(standardOutput, statusAsText(outcome, coloursFor(standardOutput)));
  return exitStatus(overallSummary(outcome.stacks));
}

export const status: Command = {
  operands: "-l SELECTOR",
  summary: "Say whether a stack is in a cluster, and healthy",
  flags: {
    selector: {
      ...SCOPE_FLAGS.selector,
      repeatable: true,
      description: "The labels of a stack, as in app=shop,env=prod",
    },
    namespace: { ...SCOPE_FLAGS.namespace, description: "Only this namespace, and the cluster-scoped kinds" },
    "all-namespaces": { ...SCOPE_FLAGS["all-namespaces"], description: "Every namespace (the default)" },
    "namespaced-only": { description: "Leave out the cluster-scoped kinds, CRDs among them" },
    ...EXCLUSION_FLAGS,
    wait: { description: "Look again until every stack is healthy" },
    timeout: { value: "DURATION", description: "With --wait: when to give up (default: 5m)" },
    format: FORMAT_FLAG,
    ...CLUSTER_FLAGS,
  },
  run,
};
