import { parseArgs } from "node:util";
import { UserError } from "../../util/errors.ts";
import { suggestion } from "../../util/nearest.ts";
import { Arguments, type Command, type Flag } from "./command.ts";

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

export function parseArguments(command: Command, args: string[]): Arguments {
  const flags = new Map(Object.entries({ ...command.flags, help: HELP_FLAG }));
  const options = Object.fromEntries(
    [...flags].map(([name, flag]) => {
      return [
        name,
        { type: valueName(flag) ? "string" : "boolean", ...(flag.short && { short: flag.short }) },
      ] as const;
    }),
  );
  // Not strict, so that the errors are ours and can name the nearest flag.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const values = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const flag = flags.get(token.name);
    if (!flag) {
      const typed = args[token.index]?.split("=")[0] ?? token.rawName;
      const known = [...flags.keys()].map((name) => `--${name}`);
      throw new UserError(
        `unknown flag ${typed}${suggestion(typed, known, `; see "wardpack ${command.name} --help"`)}`,
      );
    }
    checkValue(token.name, flag, token.value);
    values.set(token.name, [...(values.get(token.name) ?? []), token.value ?? ""]);
  }
  return new Arguments(positionals, values);
}
