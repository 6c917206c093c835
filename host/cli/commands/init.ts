import { standardOutput } from "../../report/streams.ts";
import { UserError } from "../../util/errors.ts";
import { type Command, Exit } from "../flags/command.ts";

export const init: Command = {
  operands: "[DIR]",
  summary: "Write a wardpack.yaml that fits the repository and its other linters' settings",
  flags: {
    from: { value: "FILE", description: "kube-linter's, Trivy's or Checkov's file, if it has another name or place" },
    offline: { description: "Accept as unrendered what only --allow-remote could fetch" },
    force: { description: "Replace an existing wardpack.yaml" },
  },
  async run(given) {
    const [folder = ".", extra] = given.positionals;
    if (extra !== undefined) throw new UserError('name one folder, as in "wardpack init deploy"');
    const { initialise } = await import("../run/init.ts");
    standardOutput.write(await initialise(folder, given));
    return Exit.passed;
  },
};
