import { controlsMeant, requireRules, ruleJson, rulesInGroup, rulesOf } from "../../model/catalogue.ts";
import { jsonText } from "../../report/json-text.ts";
import { standardOutput } from "../../report/streams.ts";
import { coloursFor, wrapped } from "../../report/terminal.ts";
import { pagesBeside } from "../../runtime/pages.ts";
import { UserError } from "../../util/errors.ts";
import { printableLines } from "../../util/printable.ts";
import { type Command, Exit, FORMAT_FLAG } from "../flags/command.ts";
import { modulesOf, POLICY_FLAG } from "./rules.ts";

const WIDTH = 80;

/** Wraps the prose of a Markdown page, indents its code and puts its headings in bold. */
function forTerminal(page: string): string {
  const { bold } = coloursFor(standardOutput);
  let isCode = false;
  const lines = printableLines(page).split("\n");
  const shown = lines.flatMap((line) => {
    if (line.startsWith("```")) {
      isCode = !isCode;
      return [];
    }
    if (isCode) return [`    ${line}`];
    if (line.startsWith("#")) return [bold(line)];
    return [wrapped(line, WIDTH - 2).join(line.startsWith("- ") ? "\n  " : "\n")];
  });
  return shown.join("\n");
}

export const explain: Command = {
  operands: "RULE",
  summary: "Say what a rule finds, why, and how to mend it",
  flags: { format: FORMAT_FLAG, policy: POLICY_FLAG },
  async run(given) {
    const [typed, extra] = given.positionals;
    if (!typed || extra) throw new UserError('name one rule or alias, as in "wardpack explain privileged-container"');
    const modules = await modulesOf(given);
    const all = rulesOf(modules);
    if (rulesInGroup(all, typed).length + controlsMeant(all, typed).length > 0)
      throw new UserError(`"${typed}" is not one rule; "wardpack rules ${typed}" lists its rules`);
    const pages: Record<string, string> = Object.assign({}, ...modules.map(pagesBeside));
    // An alias may stand for several rules.
    const found = requireRules(all, typed).map((rule) => {
      return { ...ruleJson(rule), page: pages[rule.name] ?? `# ${rule.name}\n\n${rule.summary}\n` };
    });
    if (given.get("format") === "json") standardOutput.write(`${jsonText(found, 2)}\n`);
    else standardOutput.write(found.map(({ page }) => forTerminal(page)).join("\n"));
    return Exit.passed;
  },
};
