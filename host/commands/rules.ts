import { type Arguments, type Command, Exit, type Flag, FORMAT_FLAG } from "../cli/command.ts";
import { DEFAULT_POLICY } from "../config/policies.ts";
import { coloursFor, counted, printable, wrapped } from "../report/terminal.ts";
import { modulesAt } from "../runtime/build-folder.ts";
import { type RuleEntry, requireRules } from "../runtime/catalogue.ts";
import { PolicyModule } from "../runtime/module.ts";

export const POLICY_FLAG: Flag = {
  value: "NAME|FILE",
  repeatable: true,
  description: "A module, or a build folder, to look in instead of all",
};

const KUBEWARDEN_PREFIX = "kubewarden:";

export function modulesOf(given: Arguments): PolicyModule[] {
  return (given.has("policy") ? given.all("policy").flatMap(modulesAt) : [DEFAULT_POLICY]).map(PolicyModule.load);
}

export function rulesOf(modules: PolicyModule[]): RuleEntry[] {
  return [
    ...new Map(modules.flatMap(({ catalogue }) => catalogue.rules.map((rule) => [rule.name, rule] as const))).values(),
  ];
}

/** Kubewarden's own policies are whole modules rather than checks, so they are listed apart from the aliases. */
export function ruleJson({ aliases, ...rule }: RuleEntry): object {
  const policies = aliases.filter((alias) => alias.startsWith(KUBEWARDEN_PREFIX));
  return {
    ...rule,
    aliases: aliases.filter((alias) => !policies.includes(alias)),
    kubewardenPolicies: policies.map((alias) => alias.slice(KUBEWARDEN_PREFIX.length)),
  };
}

function table(rules: RuleEntry[]): string {
  const { bold } = coloursFor(process.stdout);
  const width = Math.max(...rules.map(({ name }) => name.length));
  const indent = " ".repeat(width + 13);
  const room = process.stdout.isTTY ? Math.max(30, process.stdout.columns - indent.length) : Number.POSITIVE_INFINITY;
  const lines = rules.flatMap(({ name, category, severity, summary }, index) => {
    const row = `  ${printable(name).padEnd(width)}  ${printable(severity).padEnd(7)}  ${wrapped(printable(summary), room).join(`\n${indent}`)}`;
    return category === rules[index - 1]?.category
      ? [row]
      : [`${index > 0 ? "\n" : ""}${bold(printable(category))}`, row];
  });
  return `${lines.join("\n")}\n\n${counted(rules.length, "rule")}. "wardpack explain RULE" says more.\n`;
}

export const rules: Command = {
  name: "rules",
  operands: "[RULE|CATEGORY…]",
  summary: "List the rules, with their default severities",
  flags: { format: FORMAT_FLAG, policy: POLICY_FLAG },
  async run(given) {
    const all = rulesOf(modulesOf(given));
    const wanted = new Set(given.positionals.flatMap((typed) => requireRules(all, typed)));
    const listed = wanted.size > 0 ? all.filter((rule) => wanted.has(rule)) : all;
    process.stdout.write(
      given.get("format") === "json" ? `${JSON.stringify(listed.map(ruleJson), null, 2)}\n` : table(listed),
    );
    return Exit.passed;
  },
};
