import { UserError } from "../../util/errors.ts";

export interface Flag {
  /** The help calls the value by this name. A flag without one is a switch. */
  value?: string;
  choices?: readonly string[];
  short?: string;
  repeatable?: boolean;
  description: string;
}

export class Arguments {
  constructor(
    readonly positionals: string[],
    private readonly values: ReadonlyMap<string, string[]>,
  ) {}

  has(flag: string): boolean {
    return this.values.has(flag);
  }

  /** The last value wins. */
  get(flag: string): string | undefined {
    return this.values.get(flag)?.at(-1);
  }

  all(flag: string): string[] {
    return this.values.get(flag) ?? [];
  }

  /** Gives all the values, split at commas. */
  list(flag: string): string[] {
    const items = this.all(flag).flatMap((value) => value.split(","));
    return items.map((item) => item.trim()).filter(Boolean);
  }

  /** Throws if one of `flags` is given without the flag that it serves. */
  requireWith(flags: string[], needed: string, hint = ""): void {
    const idle = this.has(needed) ? undefined : flags.find((flag) => this.has(flag));
    if (idle) throw new UserError(`--${idle} has no use without --${needed}${hint}`);
  }
}

export interface Command {
  /** The help shows the positional arguments in this form. */
  operands: string;
  summary: string;
  flags: Record<string, Flag>;
  /** Gives the exit status. */
  run(given: Arguments): Promise<number>;
}

export type NamedCommand = Command & { name: string };

export const Exit = { passed: 0, failed: 1, error: 2 } as const;

export const FORMAT_FLAG: Flag = { choices: ["text", "json"], description: "The form of the output (default: text)" };
