import { packFolder } from "../../installation.ts";
import { jsonText } from "../../report/json-text.ts";
import { standardOutput } from "../../report/streams.ts";
import { buildFolderAt } from "../../runtime/build-folder.ts";
import { UserError } from "../../util/errors.ts";
import { printable } from "../../util/printable.ts";
import { counted } from "../../util/words.ts";
import { type Command, Exit, FORMAT_FLAG } from "../flags/command.ts";

export const verify: Command = {
  operands: "[DIR]",
  summary: "Check a built pack, by default the installed one, against its integrity.json",
  flags: { format: FORMAT_FLAG },
  async run(given) {
    const [typed = packFolder, extra] = given.positionals;
    if (extra !== undefined) throw new UserError('name one folder, as in "wardpack verify build"');
    const folder = buildFolderAt(typed);
    const { describeDamage, verifyPack } = await import("../../pack/verify/verify.ts");
    const { files, composite, damage } = await verifyPack(folder);
    const intact = damage.length === 0;
    const summary = intact
      ? `${folder} is intact: ${counted(files, "file")}, composite ${composite}`
      : `${folder} is damaged: ${counted(damage.length, "problem")}`;
    const lines =
      given.get("format") === "json"
        ? [jsonText({ version: 1, folder, intact, files, composite, damage })]
        : [...damage.map(describeDamage), printable(summary)];
    standardOutput.write(`${lines.join("\n")}\n`);
    return intact ? Exit.passed : Exit.failed;
  },
};
