import { BASELINE_FLAGS } from "../../check/baseline/flags.ts";
import { checkSets } from "../../check/check.ts";
import { Conclusion } from "../../check/conclusion.ts";
import { Coverage } from "../../check/coverage.ts";
import { definitionSources } from "../../check/crd/sources.ts";
import { FIX_FLAGS, wantsFixes } from "../../check/fix/flags.ts";
import { hideIgnored } from "../../check/ignores/hide.ts";
import type { Results } from "../../check/results.ts";
import { setUp } from "../../check/setup.ts";
import type { Visit } from "../../cluster/context/visit.ts";
import { UserError } from "../../errors.ts";
import { gatherInput } from "../../input/gather-input.ts";
import type { InputSet } from "../../input/inputs.ts";
import { STANDARD_INPUT, STANDARD_INPUT_NAME } from "../../input/read.ts";
import { standardError } from "../../report/channel.ts";
import { Progress } from "../../report/progress.ts";
import { REPORT_FLAGS } from "../../report/reports.ts";
import { CLUSTER_FLAGS, READING_FLAGS, SCOPE_FLAGS } from "../cluster-flags.ts";
import type { Arguments, Command } from "../command.ts";
import { INPUT_FLAGS } from "../input-flags.ts";
import { RULE_FLAGS } from "../rule-flags.ts";

const WITH_CLUSTER = {
  namespace: { ...SCOPE_FLAGS.namespace, description: "Where objects without a namespace go (default: the context's)" },
  "all-namespaces": { ...SCOPE_FLAGS["all-namespaces"], description: "Objects without a namespace may go anywhere" },
  ...READING_FLAGS,
  ...CLUSTER_FLAGS,
};

async function checkFiles(given: Arguments, visit?: Visit): Promise<number> {
  const paths = given.positionals.length > 0 ? given.positionals : ["."];
  const fixes = wantsFixes(given);
  const setup = await setUp(given, given.has("within") ? given.all("within").slice(-1) : paths);
  const conclusion = await Conclusion.prepare(given, setup);
  const progress = new Progress(standardError);
  const definitions = await definitionSources([...setup.config.crds, ...given.all("crd")], paths);
  const gathered = await gatherInput(paths, given, setup.config, setup.reader, visit?.destination);

  const lacksNeighbours = !given.has("within") && new Set([...paths, ...gathered.found]).size === new Set(paths).size;

  const check = async (sets: InputSet[]): Promise<Results> => {
    const options = { ...conclusion.needs, progress, definitions };
    const checking = visit
      ? (await import("../../cluster/context/rounds.ts")).checkWithCluster(setup, sets, options, visit.knowledge)
      : checkSets(setup.policies, sets, options);
    const results = await checking.finally(() => progress.clear());
    results.errors = results.errors.concat(gathered.errors);
    results.skipped = results.skipped.concat(gathered.skipped);
    results.files += gathered.files;
    if (results.objects === 0 && results.errors.length === 0 && !gathered.mayBeEmpty) {
      results.errors.push({
        file: paths.join(" ").replace(/^-$/, STANDARD_INPUT_NAME),
        message: "found no Kubernetes object",
      });
    }
    await hideIgnored(results, sets, setup, new Coverage(paths, gathered, results), lacksNeighbours);
    return results;
  };
  // The baseline comes after the fixes, since its findings are those that most want mending.
  const report = async (results: Results): Promise<number> => {
    if (given.has("within")) {
      const { withoutBackground } = await import("../../input/within.ts");
      results.kindsWithoutSchema = await withoutBackground(results.kindsWithoutSchema, gathered.sets, setup.reader);
    }
    const coverage = new Coverage(paths, gathered, results);
    results.checkedFiles = () => gathered.found.filter((file) => coverage.has(file));
    return conclusion.reach(results, {
      isInFile: ({ file }) => file !== STANDARD_INPUT_NAME,
      hasFile: (path) => coverage.has(path),
      hasPlaceOf: (path) => coverage.reaches(path),
      hasObject: () => paths.includes(STANDARD_INPUT) && results.errors.length === 0,
    });
  };

  const { sets } = gathered;
  if (fixes) return (await import("../../check/fix/fix.ts")).checkAndFix({ given, setup, sets, check, report });
  return report(await check(sets));
}

async function run(given: Arguments): Promise<number> {
  if (given.has("cluster")) {
    const { visiting } = await import("../../cluster/context/visit.ts");
    return visiting(given, false, (visit) => checkFiles(visit.given, visit));
  }
  const stray = Object.keys(WITH_CLUSTER).find((flag) => given.has(flag));
  if (stray) throw new UserError(`--${stray} has no use without --cluster`);
  return checkFiles(given);
}

export const check: Command = {
  name: "check",
  operands: "[PATH…]",
  summary: "Check files, folders, globs, charts, kustomizations, or - for standard input",
  flags: {
    ...RULE_FLAGS,
    crd: { value: "PATH|URL", repeatable: true, description: "CRDs to check custom resources against" },
    "require-schemas": { description: "Fail on kinds that have no schema" },
    ...INPUT_FLAGS,
    ...FIX_FLAGS,
    ...BASELINE_FLAGS,
    ...REPORT_FLAGS,
    cluster: { description: "Take CRDs, the version and what the files refer to from a cluster, with the flags below" },
    ...WITH_CLUSTER,
  },
  run,
};
