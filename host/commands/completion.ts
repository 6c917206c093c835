import { type Command, Exit } from "../cli/command.ts";

export function completion(_commands: () => Command[]): Command {
  return { name: "completion", operands: "", summary: "Not built yet", flags: {}, run: async () => Exit.trouble };
}
