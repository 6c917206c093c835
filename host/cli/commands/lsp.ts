import { DiskModules } from "../../modules/loader.ts";
import { schemasAt } from "../../pipeline/definitions.ts";
import { UserError } from "../../util/errors.ts";
import { isUrl } from "../../util/url.ts";
import { STANDARD_INPUT } from "../../workspace/workspace.ts";
import { BASELINE_FLAGS } from "../flags/baseline.ts";
import { type Command, Exit, type Flag } from "../flags/command.ts";
import { INPUT_FLAGS } from "../flags/input.ts";
import { RULE_FLAGS } from "../flags/rules.ts";
import { pipelineFor } from "../run/pipeline.ts";

const { "fail-on": _, ...RULE_CHOICES } = RULE_FLAGS;

/** No flag allows the network or a plugin, since an editor starts the server in whatever folder it opens. */
export const lsp: Command = {
  operands: "",
  summary: "Show findings in an editor, as a language server on standard input and output",
  flags: {
    ...RULE_CHOICES,
    crd: { value: "PATH", repeatable: true, description: "CRDs to check custom resources against" },
    config: INPUT_FLAGS.config,
    exclude: INPUT_FLAGS.exclude,
    "no-render": INPUT_FLAGS["no-render"],
    "no-cache": INPUT_FLAGS["no-cache"],
    baseline: BASELINE_FLAGS.baseline as Flag,
    "no-baseline": BASELINE_FLAGS["no-baseline"] as Flag,
    stdio: { description: "Changes nothing; some editors pass it to every server" },
  },
  async run(given) {
    if (given.positionals.length > 0) throw new UserError("lsp takes no paths; the editor says which files are open");
    const crds = given.all("crd");
    if (crds.some((place) => isUrl(place) || place === STANDARD_INPUT))
      throw new UserError("--crd takes a file or a folder here, since the server fetches nothing");
    const { options } = pipelineFor(given);
    const [modules, schemas] = [new DiskModules(), crds.map(schemasAt)];
    (await import("../../lsp/server.ts")).serve((progress) => ({
      newReader: modules.newReader,
      pipelineOver: (workspace, own) =>
        pipelineFor(given, {
          workspace,
          options: { render: { ...options.render, tracesValues: true } },
          services: { modules, schemas, progress, ...own },
        }),
    }));
    return Exit.passed;
  },
};
