import { type Command, Exit } from "../cli/command.ts";
import { Checker } from "../runtime/checker.ts";
import { PolicyModule } from "../runtime/module.ts";

export const test: Command = {
  name: "test",
  operands: "[RULE|CATEGORY…]",
  summary: "Compile rules of the pack in this folder, and run their cases",
  flags: {},
  async run({ positionals }) {
    const { buildModule } = await import("../compiler/build.ts");
    const { readRules, readSomeRules } = await import("../compiler/pack.ts");
    const { readCases } = await import("../tester/cases.ts");
    const { runCase } = await import("../tester/tester.ts");

    const rules = positionals.length > 0 ? readSomeRules(".", positionals) : readRules(".");
    const suites = rules.map((rule) => ({ rule, cases: readCases(".", rule) }));
    const policy = { name: "the rules", description: "", rules, settings: {}, apiGroups: [] };
    const checker = new Checker(new PolicyModule(policy.name, await buildModule(".", policy, "draft")));
    const count = { passed: 0, failed: 0 };
    for (const { rule, cases } of suites) {
      for (const ruleCase of [...cases.pass, ...cases.fail]) {
        const failure = runCase(checker, rule, ruleCase);
        if (failure) process.stdout.write(`${cases.file}: ${ruleCase.name}\n  ${failure}\n\n`);
        count[failure ? "failed" : "passed"]++;
      }
    }
    process.stdout.write(`${count.passed} passed, ${count.failed} failed\n`);
    return count.failed > 0 ? Exit.failed : Exit.passed;
  },
};
