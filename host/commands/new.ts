import { type Command, Exit } from "../cli/command.ts";

export const create: Command = {
  name: "new",
  operands: "",
  summary: "Not built yet",
  flags: {},
  run: async () => Exit.trouble,
};
