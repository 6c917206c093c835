import { type ParseArgsConfig, parseArgs } from "node:util";
import { UserError } from "../../util/errors.ts";
import { suggestion } from "../../util/nearest.ts";
import { getOrSet } from "../../util/once.ts";
import { Arguments, type Command, type Flag, type NamedCommand } from "./command.ts";

export const HELP_FLAG: Flag = { short: "h", description: "Show this help" };

export function valueName(flag: Flag): string | undefined {
  return flag.value ?? flag.choices?.join("|");
}

function checkValue(name: string, flag: Flag, value: string | undefined): void {
  const wanted = valueName(flag);
  if (!wanted) {
    if (value !== undefined) throw new UserError(`--${name} takes no value`);
  } else if (!value || /^--|^[\s,]+$/.test(value)) {
    throw new UserError(`--${name} needs a value: ${wanted}`);
  } else if (flag.choices && !flag.choices.includes(value)) {
    throw new UserError(`--${name} takes ${flag.choices.join(", ")}, not "${value}"${suggestion(value, flag.choices)}`);
  }
}

export function flagsOf({ flags }: Command): Map<string, Flag> {
  return new Map(Object.entries({ ...flags, help: HELP_FLAG }));
}

/** The parser is not strict, so that the errors are ours and can name the nearest flag. */
export function tokenize(flags: Map<string, Flag>, args: string[]) {
  const options: ParseArgsConfig["options"] = {};
  for (const [name, flag] of flags)
    options[name] = { type: valueName(flag) ? "string" : "boolean", ...(flag.short && { short: flag.short }) };
  return parseArgs({ args, options, strict: false, tokens: true });
}

export function parseArguments(command: NamedCommand, args: string[]): Arguments {
  const flags = flagsOf(command);
  const { tokens, positionals } = tokenize(flags, args);
  const values = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const flag = flags.get(token.name);
    if (!flag) {
      const typed = args[token.index]?.split("=")[0] ?? token.rawName;
      const known = [...flags.keys()].map((name) => `--${name}`);
      const hint = suggestion(typed, known, `; see "wardpack ${command.name} --help"`);
      throw new UserError(`unknown flag ${typed}${hint}`);
    }
    checkValue(token.name, flag, token.value);
    getOrSet(values, token.name, () => []).push(token.value ?? "");
  }
  return new Arguments(positionals, values);
}
