import { version } from "../package.json";
import { parseArguments } from "./cli/arguments.ts";
import { type Command, Exit } from "./cli/command.ts";
import { commandHelp, generalHelp } from "./cli/help.ts";
import { audit } from "./commands/audit.ts";
import { build } from "./commands/build.ts";
import { check } from "./commands/check.ts";
import { completion } from "./commands/completion.ts";
import { explain } from "./commands/explain.ts";
import { init } from "./commands/init.ts";
import { create } from "./commands/new.ts";
import { order } from "./commands/order.ts";
import { push } from "./commands/push.ts";
import { rules } from "./commands/rules.ts";
import { run } from "./commands/run.ts";
import { scaffold } from "./commands/scaffold.ts";
import { status } from "./commands/status.ts";
import { test } from "./commands/test.ts";
import { verify } from "./commands/verify.ts";
import { errorCode, UserError } from "./errors.ts";
import { suggestion } from "./nearest.ts";
import { printable } from "./report/terminal.ts";

const COMMANDS: Command[] = [
  check,
  init,
  rules,
  explain,
  audit,
  status,
  run,
  order,
  scaffold,
  push,
  verify,
  create,
  build,
  test,
  completion(() => COMMANDS),
];

function print(text: string): number {
  process.stdout.write(text);
  return Exit.passed;
}

function commandNamed(name: string): Command {
  const command = COMMANDS.find((known) => known.name === name);
  if (command) return command;
  const [noun, known] = name.startsWith("-")
    ? ["flag", ["--help", "--version"]]
    : ["command", COMMANDS.map((c) => c.name)];
  throw new UserError(`unknown ${noun} "${name}"${suggestion(name, known, '; see "wardpack --help"')}`);
}

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    process.stderr.write(generalHelp(COMMANDS));
    return Exit.trouble;
  }
  if (name === "--version" || name === "-V") return print(`wardpack ${version}\n`);
  if (name === "--help" || name === "-h" || name === "help") {
    return print(args[0] ? commandHelp(commandNamed(args[0])) : generalHelp(COMMANDS));
  }
  const command = commandNamed(name);
  const given = parseArguments(command, args);
  return given.has("help") ? print(commandHelp(command)) : command.run(given);
}

function complain(error: unknown): number {
  const text = error instanceof UserError ? error.message : `wardpack has a bug: ${(error as Error)?.stack ?? error}`;
  process.stderr.write(`error: ${text.split("\n").map(printable).join("\n")}\n`);
  return Exit.trouble;
}

// A reader that has seen enough, such as `head`, changes nothing about the verdict.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") process.exit(complain(new UserError(`cannot write the output: ${error.message}`)));
});

main(process.argv.slice(2))
  .catch(complain)
  .then((code) => {
    process.exitCode = code;
  });
