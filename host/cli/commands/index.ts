/** Lists the commands in the order of the help. Each is loaded only when it is needed, so that `check` starts quickly. */

import { UserError } from "../../util/errors.ts";
import { suggestion } from "../../util/nearest.ts";
import type { Command, NamedCommand } from "../flags/command.ts";

const COMMANDS: Record<string, () => Promise<Command>> = {
  check: async () => (await import("./check.ts")).check,
  render: async () => (await import("./render.ts")).render,
  init: async () => (await import("./init.ts")).init,
  rules: async () => (await import("./rules.ts")).rules,
  explain: async () => (await import("./explain.ts")).explain,
  lsp: async () => (await import("./lsp.ts")).lsp,
  audit: async () => (await import("./audit.ts")).audit,
  status: async () => (await import("./status.ts")).status,
  run: async () => (await import("./run.ts")).run,
  order: async () => (await import("./order.ts")).order,
  scaffold: async () => (await import("./scaffold.ts")).scaffold,
  push: async () => (await import("./push.ts")).push,
  verify: async () => (await import("./verify.ts")).verify,
  new: async () => (await import("./new.ts")).create,
  build: async () => (await import("./build.ts")).build,
  test: async () => (await import("./test.ts")).test,
  completion: async () => (await import("./completion.ts")).completion(everyCommand),
};

export async function commandNamed(name: string): Promise<NamedCommand> {
  const load = Object.hasOwn(COMMANDS, name) && COMMANDS[name];
  if (load) return { name, ...(await load()) };
  const [noun, known] = name.startsWith("-") ? ["flag", ["--help", "--version"]] : ["command", Object.keys(COMMANDS)];
  throw new UserError(`unknown ${noun} "${name}"${suggestion(name, known, '; see "wardpack --help"')}`);
}

export function everyCommand(): Promise<NamedCommand[]> {
  return Promise.all(Object.keys(COMMANDS).map(commandNamed));
}
