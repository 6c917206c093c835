import { standardOutput } from "../../report/streams.ts";
import { UserError } from "../../util/errors.ts";
import { type Command, Exit } from "../flags/command.ts";

export const init: Command = {
  operands: "[DIR]",
  summary: "Write a wardpack.yaml, carrying over .kube-linter.yaml if there is one",
  flags: {
    from: { value: "FILE", description: "kube-linter's configuration, if it has another name or place" },
    force: { description: "Replace an existing wardpack.yaml" },
  },
  async run(given) {
    const [folder = ".", extra] = given.positionals;
    if (extra !== undefined) throw new UserError('name one folder, as in "wardpack init deploy"');
    const { initialise } = await import("../run/init.ts");
    standardOutput.write(await initialise(folder, given.get("from"), given.has("force")));
    return Exit.passed;
  },
};
