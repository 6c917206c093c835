import { standardOutput } from "../../report/streams.ts";
import { UserError } from "../../util/errors.ts";
import { suggestion } from "../../util/nearest.ts";
import { type Command, Exit, type NamedCommand } from "../flags/command.ts";

const SHELLS = ["bash", "zsh", "fish"] as const;

export function completion(commands: () => Promise<NamedCommand[]>): Command {
  return {
    operands: SHELLS.join("|"),
    summary: "Print the script that completes wardpack's commands in a shell",
    flags: { suggest: { description: "For that script: complete the last of the words after --" } },
    async run(given) {
      const [typed = "", ...words] = given.positionals;
      const shell = SHELLS.find((name) => name === typed);
      if (!shell || (words.length > 0 && !given.has("suggest")))
        throw new UserError(`name one shell: ${SHELLS.join(", ")}${typed && !shell ? suggestion(typed, SHELLS) : ""}`);
      const { SCRIPTS, replyText } = await import("../completion/shells.ts");
      const { suggest } = await import("../completion/suggest.ts");
      standardOutput.write(given.has("suggest") ? replyText(suggest(await commands(), words)) : SCRIPTS[shell]);
      return Exit.passed;
    },
  };
}
