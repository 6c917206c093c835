import { type Config, emptyConfig } from "../../config/config.ts";
import { ConfigFinder } from "../../config/finder.ts";
import { type RuleEntry, requireRules, ruleJson, rulesOf } from "../../model/catalogue.ts";
import { DiskModules } from "../../modules/loader.ts";
import { jsonText } from "../../report/json-text.ts";
import { printNote } from "../../report/output.ts";
import { standardOutput } from "../../report/streams.ts";
import { coloursFor, wrapped } from "../../report/terminal.ts";
import type { PolicyModule } from "../../runtime/module.ts";
import { Disk } from "../../system/disk.ts";
import { UserError } from "../../util/errors.ts";
import { printable } from "../../util/printable.ts";
import { counted } from "../../util/words.ts";
import { type Arguments, type Command, Exit, type Flag, FORMAT_FLAG } from "../flags/command.ts";

export const POLICY_FLAG: Flag = {
  value: "NAME|FILE",
  repeatable: true,
  description: "A module, or a build folder, to look in instead of those that check runs",
};

/** A wardpack.yaml that is broken must not hide the catalogue, which may be needed to mend it. */
export async function modulesOf(given: Arguments): Promise<PolicyModule[]> {
  const loader = new DiskModules();
  const modulesBy = async (config: Config): Promise<PolicyModule[]> =>
    (await loader.choose(given.all("policy"), config)).map(({ module }) => module);
  try {
    return await modulesBy(await new ConfigFinder(new Disk(), loader.newReader).inFolder("."));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const modules = await modulesBy(emptyConfig());
    printNote('the policies of wardpack.yaml are left out; "wardpack check" says what is wrong with it');
    return modules;
  }
}

function table(rules: RuleEntry[]): string {
  const { bold } = coloursFor(standardOutput);
  const width = Math.max(...rules.map(({ name }) => name.length));
  const indent = " ".repeat(width + 13);
  const room = standardOutput.isTTY ? Math.max(30, standardOutput.columns - indent.length) : Number.POSITIVE_INFINITY;
  const lines = rules.flatMap(({ name, category, severity, summary }, index) => {
    const row = `  ${printable(name).padEnd(width)}  ${printable(severity).padEnd(7)}  ${wrapped(printable(summary), room).join(`\n${indent}`)}`;
    return category === rules[index - 1]?.category
      ? [row]
      : [`${index > 0 ? "\n" : ""}${bold(printable(category))}`, row];
  });
  return `${lines.join("\n")}\n\n${counted(rules.length, "rule")}. "wardpack explain RULE" says more.\n`;
}

export const rules: Command = {
  operands: "[RULE|CATEGORY…]",
  summary: "List the rules, with their default severities",
  flags: { format: FORMAT_FLAG, policy: POLICY_FLAG },
  async run(given) {
    const all = rulesOf(await modulesOf(given));
    const wanted = new Set(given.positionals.flatMap((typed) => requireRules(all, typed)));
    const listed = wanted.size > 0 ? all.filter((rule) => wanted.has(rule)) : all;
    standardOutput.write(given.get("format") === "json" ? `${jsonText(listed.map(ruleJson), 2)}\n` : table(listed));
    return Exit.passed;
  },
};
