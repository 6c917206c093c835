/** Every command, in the order of the help. Each is loaded only when it is needed, so that `check` starts quickly. */
import type { Command } from "../flags/command.ts";

export const COMMANDS: Record<string, () => Promise<Command>> = {
  check: async () => (await import("./check.ts")).check,
  init: async () => (await import("./init.ts")).init,
  rules: async () => (await import("./rules.ts")).rules,
  explain: async () => (await import("./explain.ts")).explain,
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

export function everyCommand(): Promise<Command[]> {
  return Promise.all(Object.values(COMMANDS).map((load) => load()));
}
