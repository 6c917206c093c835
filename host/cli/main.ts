import { version } from "../../package.json";
import { standardError, standardOutput } from "../report/streams.ts";
import { UserError } from "../util/errors.ts";
import { printableLines } from "../util/printable.ts";
import { commandNamed, everyCommand } from "./commands/index.ts";
import { parseArguments } from "./flags/arguments.ts";
import { Exit } from "./flags/command.ts";
import { commandHelp, generalHelp } from "./help.ts";

function print(text: string): number {
  standardOutput.write(text);
  return Exit.passed;
}

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    standardError.write(generalHelp(await everyCommand()));
    return Exit.error;
  }
  if (name === "--version" || name === "-V") return print(`wardpack ${version}\n`);
  if (name === "--help" || name === "-h" || name === "help")
    return print(args[0] ? commandHelp(await commandNamed(args[0])) : generalHelp(await everyCommand()));
  const command = await commandNamed(name);
  const given = parseArguments(command, args);
  return given.has("help") ? print(commandHelp(command)) : command.run(given);
}

function complain(error: unknown): number {
  const text = error instanceof UserError ? error.message : `wardpack has a bug: ${(error as Error)?.stack ?? error}`;
  standardError.write(`error: ${printableLines(text)}\n`);
  return Exit.error;
}

main(process.argv.slice(2))
  .catch(complain)
  .then((code) => {
    process.exitCode = code;
  });
