import { printNote } from "../../report/output.ts";
import { standardOutput } from "../../report/streams.ts";
import { UserError } from "../../util/errors.ts";
import { type Command, Exit } from "../flags/command.ts";

export const build: Command = {
  operands: "[FOLDER]",
  summary: "Compile each of a pack's policies/ into build/",
  flags: {},
  async run({ positionals: [typed, extra] }) {
    if (extra !== undefined) throw new UserError('name one folder, as in "wardpack build my-pack"');
    const { findPack } = await import("../../pack/compiler/paths.ts");
    const { refreshEditorTypes } = await import("../../pack/new/editor-types.ts");
    const { buildPack } = await import("../../pack/compiler/build.ts");
    const root = typed ?? findPack();
    refreshEditorTypes(root);
    const notes = await buildPack(root, (file, size, isCached) =>
      standardOutput.write(`${file}  ${Math.ceil(size / 1000)} KB${isCached ? "  (cached)" : ""}\n`),
    );
    for (const note of notes) printNote(note);
    return Exit.passed;
  },
};
