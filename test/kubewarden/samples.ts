/** For each module, an object that it denies and one that it admits, from its rules' own cases. */

import { packageRoot } from "../../host/installation.ts";
import { readCases } from "../../host/pack/compiler/cases.ts";
import { readPolicies, readRules } from "../../host/pack/compiler/pack.ts";
import { replaysOf } from "../../host/pack/tester/replay.ts";

const rules = readRules(packageRoot);

/** The first passing and failing case of each rule that needs no other object, as a request would carry them. */
export const policySamples = readPolicies(packageRoot, rules).map(({ name, rules: own }) => {
  const samples = own
    .filter((rule) => !rule.filesOnly && !rule.repeatsApiServer && !rule.needsOthers)
    .flatMap((rule) => {
      const { pass, fail } = readCases(packageRoot, rule);
      return [pass, fail]
        .flatMap((cases) => cases.find(({ others }) => others.length === 0) ?? [])
        .filter(({ parameters, settings }) => !parameters && !settings)
        .map((ruleCase) => ({
          rule: rule.name,
          findings: ruleCase.findings,
          object: replaysOf(rule, ruleCase)[0].wrap(ruleCase.input),
        }));
    });
  return { name, samples };
});
