import { type Command, Exit } from "../cli/command.ts";

export const build: Command = {
  name: "build",
  operands: "[FOLDER]",
  summary: "Compile each of a pack's policies/ into build/",
  flags: {},
  async run({ positionals: [root = "."] }) {
    const { buildPack } = await import("../compiler/build.ts");
    await buildPack(root, (file, size) => process.stdout.write(`${file}  ${Math.ceil(size / 1000)} KB\n`));
    return Exit.passed;
  },
};
