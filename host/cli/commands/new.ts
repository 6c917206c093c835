import type { CreatedFiles } from "../../pack/new/pack.ts";
import { printNote } from "../../report/output.ts";
import { standardOutput } from "../../report/streams.ts";
import { UserError } from "../../util/errors.ts";
import { printable } from "../../util/printable.ts";
import { type Arguments, type Command, Exit } from "../flags/command.ts";

async function creationOf(given: Arguments): Promise<CreatedFiles> {
  const [what, typed, extra] = given.positionals;
  if (!typed || extra !== undefined || (what !== "pack" && what !== "rule"))
    throw new UserError('write "wardpack new pack DIR" or "wardpack new rule [CATEGORY/]NAME"');
  if (what === "rule") {
    const { findPack } = await import("../../pack/compiler/paths.ts");
    const { createRule } = await import("../../pack/new/rule.ts");
    return createRule(findPack(), typed, given.get("kind"), given.list("policy"));
  }
  const stray = ["kind", "policy"].find((flag) => given.has(flag));
  if (stray) throw new UserError(`--${stray} goes with "new rule"`);
  return (await import("../../pack/new/pack.ts")).createPack(typed);
}

export const create: Command = {
  operands: "pack DIR | rule [CATEGORY/]NAME",
  summary: "Start a pack of your own rules, or add a rule to one",
  flags: {
    kind: { value: "GROUP/VERSION/Kind", description: "Start a rule about this kind, rather than about containers" },
    policy: { value: "NAME", repeatable: true, description: "A policy of the pack that is to include the rule" },
  },
  async run(given) {
    const { written, notes, commands } = await creationOf(given);
    standardOutput.write(written.map((file) => `wrote ${printable(file)}\n`).join(""));
    for (const note of notes) printNote(note);
    standardOutput.write(`\nNext:\n${commands.map((command) => `  ${printable(command)}\n`).join("")}`);
    return Exit.passed;
  },
};
