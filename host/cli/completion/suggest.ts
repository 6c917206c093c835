/** Completes a command line from the commands' own flags and operands. */

import { flagsOf, HELP_FLAG, tokenize, valueName } from "../flags/arguments.ts";
import type { Command, Flag, NamedCommand } from "../flags/command.ts";
import { asCandidates, type Candidate, type Values, valuesNamed } from "./values.ts";

export interface Suggestions extends Values {
  /** The word starts with this before its value, as in `--select=a,`. */
  lead: string;
}

const RULE_LIST = "RULE|CATEGORY|all|cis|nsa";

/** The help names the values of these flags too loosely to complete them. */
const LOOSELY_NAMED = new Map([
  ["select A,B", RULE_LIST],
  ["ignore A,B", RULE_LIST],
  ["policy NAME|FILE", "POLICY|FILE"],
  ["pod-security LEVEL[:vX.Y]", "LEVEL"],
]);

const GENERAL_FLAGS: Candidate[] = [
  { text: "--help", description: HELP_FLAG.description },
  { text: "--version", description: "Show the version" },
];

function withoutBrackets(name: string): string {
  return name.replace(/[[\]…]/g, "");
}

function flagValues(name: string, flag: Flag, lead: string, typed: string, policies: string[]): Suggestions {
  if (flag.choices) return { lead, candidates: asCandidates(flag.choices) };
  const value = LOOSELY_NAMED.get(`${name} ${flag.value}`) ?? withoutBrackets(flag.value ?? "");
  const separator = value === RULE_LIST ? "," : value.includes("=FILE") ? "=" : undefined;
  const done = separator ? typed.slice(0, typed.lastIndexOf(separator) + 1) : "";
  const { candidates, paths } = valuesNamed(value, typed.slice(done.length), policies);
  const listed = done.split(",");
  return { lead: lead + done, paths, candidates: candidates.filter(({ text }) => !listed.includes(text)) };
}

/** A command may have several forms, such as `pack DIR | rule NAME`. Only those that fit the words so far count. */
function operandName({ operands }: Command, earlier: string[]): string {
  const forms = operands.split(" | ").map((form) => form.replace(/(?:^| )\[?-.*/, "").split(" "));
  const fits = (name: string, index: number): boolean => !/^[a-z]+$/.test(name) || (earlier[index] ?? name) === name;
  return forms
    .filter((names) => names.every(fits))
    .map((names) => withoutBrackets(names[earlier.length] ?? names.findLast((name) => name.includes("…")) ?? ""))
    .join("|");
}

function candidatesFor(commands: NamedCommand[], [first = "", ...rest]: string[]): Suggestions {
  const names = commands.map(({ name, summary }) => ({ text: name, description: summary }));
  const typed = rest.pop();
  if (typed === undefined) return { lead: "", candidates: first.startsWith("-") ? GENERAL_FLAGS : names };
  const command = commands.find(({ name }) => name === first);
  if (!command) return { lead: "", candidates: first === "help" && rest.length === 0 ? names : [] };

  const flags = flagsOf(command);
  const { tokens, positionals } = tokenize(flags, rest);
  const policies = tokens.flatMap((token) => (token.kind === "option" && token.name === "policy" && token.value) || []);
  const last = tokens.at(-1);
  const open = last?.kind === "option" && last.value === undefined ? last.name : "";
  const awaiting = flags.get(open);
  if (awaiting && valueName(awaiting)) return flagValues(open, awaiting, "", typed, policies);
  if (tokens.some(({ kind }) => kind === "option-terminator") || !typed.startsWith("-"))
    return { lead: "", ...valuesNamed(operandName(command, positionals), typed, policies) };
  const [, name = "", value = ""] = /^--([^=]+)=(.*)$/s.exec(typed) ?? [];
  const flag = flags.get(name);
  if (flag) return flagValues(name, flag, `--${name}=`, value, policies);
  return { lead: "", candidates: [...flags].map(([long, { description }]) => ({ text: `--${long}`, description })) };
}

/** `words` follow "wardpack", and the last is the one at the cursor. Each candidate is a whole word. */
export function suggest(commands: NamedCommand[], words: string[]): Suggestions {
  const { lead, paths, candidates } = candidatesFor(commands, words);
  const whole = candidates.map((candidate) => ({ ...candidate, text: lead + candidate.text }));
  const fitting = whole.filter(({ text }) => text.startsWith(words.at(-1) ?? ""));
  const distinct = [...new Map(fitting.map((candidate) => [candidate.text, candidate])).values()];
  return { lead, candidates: distinct, paths: distinct.length > 0 ? undefined : paths };
}
