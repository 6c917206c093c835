import { version } from "../../package.json";
import { standardError, standardOutput } from "../report/channel.ts";
import { UserError } from "../util/errors.ts";
import { suggestion } from "../util/nearest.ts";
import { printable } from "../util/printable.ts";
import { COMMANDS, everyCommand } from "./commands/index.ts";
import { parseArguments } from "./flags/arguments.ts";
import { type Command, Exit } from "./flags/command.ts";
import { commandHelp, generalHelp } from "./help.ts";

function print(text: string): number {
  standardOutput.write(text);
  return Exit.passed;
}

function commandNamed(name: string): Promise<Command> {
  const load = Object.hasOwn(COMMANDS, name) && COMMANDS[name];
  if (load) return load();
  const [noun, known] = name.startsWith("-") ? ["flag", ["--help", "--version"]] : ["command", Object.keys(COMMANDS)];
  throw new UserError(`unknown ${noun} "${name}"${suggestion(name, known, '; see "wardpack --help"')}`);
}

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    standardError.write(generalHelp(await everyCommand()));
    return Exit.trouble;
  }
  if (name === "--version" || name === "-V") return print(`wardpack ${version}\n`);
  if (name === "--help" || name === "-h" || name === "help") {
    return print(args[0] ? commandHelp(await commandNamed(args[0])) : generalHelp(await everyCommand()));
  }
  const command = await commandNamed(name);
  const given = parseArguments(command, args);
  return given.has("help") ? print(commandHelp(command)) : command.run(given);
}

function complain(error: unknown): number {
  const text = error instanceof UserError ? error.message : `wardpack has a bug: ${(error as Error)?.stack ?? error}`;
  standardError.write(`error: ${text.split("\n").map(printable).join("\n")}\n`);
  return Exit.trouble;
}

main(process.argv.slice(2))
  .catch(complain)
  .then((code) => {
    process.exitCode = code;
  });
