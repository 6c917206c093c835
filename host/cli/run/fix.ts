/** Runs `check` with --fix or --diff. */

import { fixAll } from "../../fix/fix.ts";
import { notesOnObstacles } from "../../fix/notes.ts";
import type { Results } from "../../model/results.ts";
import type { FileTarget } from "../../pipeline/options.ts";
import type { Pipeline } from "../../pipeline/pipeline.ts";
import { printNote } from "../../report/output.ts";
import { standardOutput } from "../../report/streams.ts";
import { STANDARD_INPUT } from "../../workspace/workspace.ts";
import { type Arguments, Exit } from "../flags/command.ts";

export async function checkAndFix(
  given: Arguments,
  pipeline: Pipeline,
  target: FileTarget,
  finish: (results: Results) => Promise<number>,
): Promise<number> {
  const isDiff = given.has("diff");
  const { results, drafts } = await fixAll(pipeline, target, {
    allowsUnsafe: given.has("unsafe-fixes"),
    writes: !isDiff,
  });
  if (isDiff) await (await import("../../fix/diff/print.ts")).printDiff(drafts, pipeline.services.modules.newReader());
  else if (target.paths.includes(STANDARD_INPUT))
    standardOutput.write(drafts.find(({ isPiped }) => isPiped)?.encoded ?? pipeline.workspace.read(STANDARD_INPUT));
  const status = await finish(results);
  // Another format may be on standard error, for a program to read.
  if ((given.get("format") ?? "text") === "text")
    for (const note of notesOnObstacles(results.findings)) printNote(note);
  if (!isDiff || status === Exit.error) return status;
  return drafts.length > 0 ? Exit.failed : Exit.passed;
}
