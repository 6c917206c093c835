/** Completes a command line from the commands' own flags and operands. */
import { HELP_FLAG, valueName } from "../flags/arguments.ts";
import type { Command, Flag } from "../flags/command.ts";
import { bare, type Candidate, type Values, valuesNamed } from "./values.ts";

export interface Suggestions extends Values {
  /** The start of the word that is no part of the value, such as `--select=a,`. */
  lead: string;
}

const RULE_LIST = "RULE|CATEGORY|all";

/** The flags, as help shows them, whose values it names too loosely. */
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

/** What the words before the cursor have said. */
class Line {
  readonly flags: Map<string, Flag>;
  readonly policies: string[] = [];
  readonly operands: string[] = [];
  flagsHaveEnded = false;
  /** The flag whose value comes next. */
  open: string | undefined;

  constructor(command: Command, words: string[]) {
    this.flags = new Map(Object.entries({ ...command.flags, help: HELP_FLAG }));
    for (const word of words) this.#read(word);
  }

  flagOf(word: string): string | undefined {
    return [...this.flags].find(([name, { short }]) => word === `--${name}` || (short && word === `-${short}`))?.[0];
  }

  #read(word: string): void {
    if (this.open) {
      if (this.open === "policy") this.policies.push(word);
      this.open = undefined;
    } else if (this.flagsHaveEnded || !/^-./.test(word)) this.operands.push(word);
    else if (word === "--") this.flagsHaveEnded = true;
    else if (word.startsWith("--policy=")) this.policies.push(word.slice("--policy=".length));
    else {
      const name = this.flagOf(word);
      if (name && valueName(this.flags.get(name) as Flag)) this.open = name;
    }
  }
}

function withoutBrackets(name: string): string {
  return name.replace(/[[\]…]/g, "");
}

function flagValues(line: Line, name: string, lead: string, typed: string): Suggestions {
  const flag = line.flags.get(name) as Flag;
  if (flag.choices) return { lead, candidates: bare(flag.choices) };
  const value = LOOSELY_NAMED.get(`${name} ${flag.value}`) ?? withoutBrackets(flag.value ?? "");
  const separator = value === RULE_LIST ? "," : value.includes("=FILE") ? "=" : undefined;
  const done = separator ? typed.slice(0, typed.lastIndexOf(separator) + 1) : "";
  const { candidates, paths } = valuesNamed(value, typed.slice(done.length), line.policies);
  const listed = done.split(",");
  return { lead: lead + done, paths, candidates: candidates.filter(({ text }) => !listed.includes(text)) };
}

/** Of a command with several forms, such as `pack DIR | rule NAME`, those that fit the words so far. */
function operandName({ operands }: Command, earlier: string[]): string {
  const forms = operands.split(" | ").map((form) => form.replace(/(?:^| )\[?-.*/, "").split(" "));
  const fits = (name: string, index: number): boolean => !/^[a-z]+$/.test(name) || (earlier[index] ?? name) === name;
  return forms
    .filter((names) => names.every(fits))
    .map((names) => withoutBrackets(names[earlier.length] ?? names.findLast((name) => name.includes("…")) ?? ""))
    .join("|");
}

function everything(commands: Command[], [first = "", ...rest]: string[]): Suggestions {
  const names = commands.map(({ name, summary }) => ({ text: name, description: summary }));
  const typed = rest.pop();
  if (typed === undefined) return { lead: "", candidates: first.startsWith("-") ? GENERAL_FLAGS : names };
  const command = commands.find(({ name }) => name === first);
  if (!command) return { lead: "", candidates: first === "help" && rest.length === 0 ? names : [] };

  const line = new Line(command, rest);
  if (line.open) return flagValues(line, line.open, "", typed);
  if (line.flagsHaveEnded || !typed.startsWith("-"))
    return { lead: "", ...valuesNamed(operandName(command, line.operands), typed, line.policies) };
  const [, spelt = "", value = ""] = /^(--[^=]+)=(.*)$/s.exec(typed) ?? [];
  const name = line.flagOf(spelt);
  if (name) return flagValues(line, name, `${spelt}=`, value);
  return {
    lead: "",
    candidates: [...line.flags].map(([long, { description }]) => ({ text: `--${long}`, description })),
  };
}

/** `words` follow "wardpack", and the last is the one at the cursor. Each candidate is a whole word. */
export function suggest(commands: Command[], words: string[]): Suggestions {
  const { lead, paths, candidates } = everything(commands, words);
  const whole = candidates.map((candidate) => ({ ...candidate, text: lead + candidate.text }));
  const fitting = whole.filter(({ text }) => text.startsWith(words.at(-1) ?? ""));
  const distinct = [...new Map(fitting.map((candidate) => [candidate.text, candidate])).values()];
  return { lead, candidates: distinct, paths: distinct.length > 0 ? undefined : paths };
}
