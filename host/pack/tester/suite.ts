/** Compiles some of a pack's rules, and runs their cases. */

import { Checker } from "../../runtime/checker.ts";
import { PolicyModule } from "../../runtime/module.ts";
import { UserError } from "../../util/errors.ts";
import { finishModule } from "../compiler/build.ts";
import { readCases } from "../compiler/cases.ts";
import { compile } from "../compiler/compile.ts";
import { readRules, readSomeRules } from "../compiler/pack.ts";
import { readPackInfo } from "../compiler/pack-info.ts";
import { describeTrap, isTrap, requireStart, TimeLimitError } from "../compiler/traps.ts";
import { runCase } from "./tester.ts";

export interface CaseResult {
  file: string;
  name: string;
  status: "passed" | "failed" | "not run";
  failure?: string;
}

/** `wanted` are rules or categories; with none, all. `seconds` is the limit for each case. */
export async function* testRules(root: string, wanted: string[], seconds: number): AsyncGenerator<CaseResult> {
  const pack = readPackInfo(root);
  const rules = wanted.length > 0 ? readSomeRules(root, wanted) : readRules(root);
  if (rules.length === 0) throw new UserError('the pack has no rule; "wardpack new rule NAME" writes one');
  const suites = rules.map((rule) => ({ rule, ...readCases(root, rule) }));
  const policy = { name: "the rules", description: "", rules, settings: {}, apiGroups: [] };
  const compiled = await compile(root, policy, "trial");
  requireStart(compiled);
  const module = new PolicyModule(policy.name, finishModule(compiled.wasm, policy, pack));

  let checker = new Checker(module);
  for (const { rule, file, pass, fail } of suites) {
    let loops = false;
    for (const ruleCase of [...pass, ...fail]) {
      let failure: string | undefined;
      const isRun = !loops;
      try {
        failure = isRun ? runCase(checker, rule, ruleCase, seconds) : undefined;
      } catch (error) {
        if (error instanceof TimeLimitError) {
          loops = true;
          failure = `${rule.file}: the rule ${rule.name} ${error.message}; look for a loop, or raise --timeout`;
        } else if (isTrap(error))
          failure = describeTrap(`the rule ${rule.name}`, error, compiled).replaceAll("\n", "\n  ");
        else throw error;
        checker = new Checker(module);
      }
      yield { file, name: ruleCase.name, status: failure ? "failed" : isRun ? "passed" : "not run", failure };
    }
  }
}
