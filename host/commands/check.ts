import { checkSets } from "../check/check.ts";
import { gatherInput } from "../check/gather-input.ts";
import type { InputSet } from "../check/inputs.ts";
import type { Results } from "../check/results.ts";
import { setUp } from "../check/setup.ts";
import { type Arguments, type Command, Exit } from "../cli/command.ts";
import { INPUT_FLAGS } from "../cli/input-flags.ts";
import { RULE_FLAGS } from "../cli/rule-flags.ts";
import { definitionSources } from "../crd/sources.ts";
import { FIX_FLAGS, wantsFixes } from "../fix/flags.ts";
import { Progress } from "../report/progress.ts";
import { REPORT_FLAGS, Reports } from "../report/reports.ts";

async function run(given: Arguments): Promise<number> {
  const paths = given.positionals.length > 0 ? given.positionals : ["."];
  const fixes = wantsFixes(given);
  const setup = await setUp(given, paths);
  const reports = new Reports(given, setup);
  const progress = new Progress(process.stderr);
  const definitions = await definitionSources([...setup.config.crds, ...given.all("crd")], paths);
  const gathered = await gatherInput(paths, given, setup.config, setup.reader);
  const { wantsExcerpt, wantsStablePaths } = reports;

  const check = async (sets: InputSet[]): Promise<Results> => {
    const options = { wantsExcerpt, wantsStablePaths, progress, definitions };
    const results = await checkSets(setup.policies, sets, options).finally(() => progress.clear());
    results.errors = results.errors.concat(gathered.errors);
    results.skipped = results.skipped.concat(gathered.skipped);
    results.files += gathered.files;
    if (results.objects === 0 && results.errors.length === 0 && !gathered.mayBeEmpty) {
      results.errors.push({ file: paths.join(" ").replace(/^-$/, "<stdin>"), message: "found no Kubernetes object" });
    }
    return results;
  };
  const report = async (results: Results): Promise<number> => {
    results.sort();
    await reports.write(results);
    return results.errors.length > 0 ? Exit.trouble : results.hasFailed ? Exit.failed : Exit.passed;
  };

  const { sets } = gathered;
  if (fixes) return (await import("../fix/fix.ts")).checkAndFix({ given, setup, sets, check, report });
  return report(await check(sets));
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
    ...REPORT_FLAGS,
  },
  run,
};
