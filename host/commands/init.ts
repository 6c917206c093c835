import { type Command, Exit } from "../cli/command.ts";

export const init: Command = {
  name: "init",
  operands: "",
  summary: "Not built yet",
  flags: {},
  run: async () => Exit.trouble,
};
