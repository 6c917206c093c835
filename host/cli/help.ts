import { wrapped } from "../report/terminal.ts";
import { flagsOf, valueName } from "./flags/arguments.ts";
import type { NamedCommand } from "./flags/command.ts";

const WIDEST_TERM = 24;
const WIDEST_CHOICES = 64;

function definitions(rows: [term: string, text: string][]): string {
  const width = Math.max(...rows.map(([term]) => (term.length > WIDEST_TERM ? 0 : term.length))) + 4;
  return rows
    .map(([term, text]) => {
      const lead = term.length > WIDEST_TERM ? `  ${term}\n${" ".repeat(width)}` : `  ${term}`.padEnd(width);
      return `${lead}${wrapped(text, 80 - width).join(`\n${" ".repeat(width)}`)}\n`;
    })
    .join("");
}

export function generalHelp(commands: NamedCommand[]): string {
  return `Checks Kubernetes manifests with the policy modules that Kubewarden runs.

Usage: wardpack COMMAND [FLAGS]

Commands:
${definitions(commands.map(({ name, summary }) => [name, summary]))}
"wardpack COMMAND --help" shows a command's flags, and --version the version.
Exit status: 0 passed, 1 findings that fail, 2 wrong usage or input that could
not be read or rendered, 3 a status that is unknown.
`;
}

export function commandHelp(command: NamedCommand): string {
  const { name, operands, summary } = command;
  const rows = [...flagsOf(command)].map(([long, flag]): [string, string] => {
    const isLong = (flag.choices?.join("|").length ?? 0) > WIDEST_CHOICES;
    const term = [flag.short && `-${flag.short},`, `--${long}`, isLong ? long.toUpperCase() : valueName(flag)];
    const choices = isLong ? `: ${flag.choices?.join(", ")}` : "";
    return [term.filter(Boolean).join(" "), flag.description + choices + (flag.repeatable ? "; repeatable" : "")];
  });
  return `${summary}.\n\nUsage: wardpack ${name} [FLAGS] ${operands}\n\nFlags:\n${definitions(rows)}`;
}
