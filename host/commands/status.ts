import { type Command, Exit } from "../cli/command.ts";

export const status: Command = {
  name: "status",
  operands: "",
  summary: "Not built yet",
  flags: {},
  run: async () => Exit.trouble,
};
