/** A run of `check` with --fix or --diff. */

import { type Arguments, Exit } from "../../cli/command.ts";
import { gatherInput } from "../../input/gather-input.ts";
import type { Input, InputSet } from "../../input/inputs.ts";
import { STANDARD_INPUT, STANDARD_INPUT_NAME } from "../../input/read.ts";
import { standardOutput } from "../../report/channel.ts";
import { printNote } from "../../report/output.ts";
import { Checker } from "../../runtime/checker.ts";
import type { InputError, Results } from "../results.ts";
import type { Setup } from "../setup.ts";
import { Draft } from "./draft.ts";
import { Fixer } from "./fixer.ts";
import { notesOnObstacles } from "./notes.ts";
import { readPiped, withPiped } from "./piped.ts";
import { saveAll } from "./save.ts";
import { survivorsOf } from "./survivors.ts";

export interface FixRun {
  given: Arguments;
  setup: Setup;
  sets: InputSet[];
  /** Checks the sets, which may hold edited texts, and leaves out what is ignored. */
  check(sets: InputSet[]): Promise<Results>;
  /** Writes the reports, and gives the exit status. */
  report(results: Results): Promise<number>;
}

/** The first results, whose places are those of the files on disk, less what the diff mends. */
function previewOf(first: Results, last: Results): Results {
  const survivors = survivorsOf(first.findings, [...last.findings, ...last.hidden]);
  first.fixed = first.findings.filter((finding) => !survivors.has(finding));
  first.findings = first.findings.filter((finding) => survivors.has(finding));
  for (const [finding, { fix }] of survivors) finding.fix = fix;
  first.hasFailed = last.hasFailed;
  return first;
}

/** Gives what is found on disk the obstacles that were met in memory, and in writing. */
function withObstacles(results: Results, intended: Results, errors: InputError[]): Results {
  const unwritten = new Set(errors.map(({ file }) => file));
  const survivors = survivorsOf(results.findings, intended.findings);
  for (const finding of results.findings) {
    const left = survivors.get(finding);
    if (left) finding.fix &&= { ...finding.fix, obstacle: left.fix?.obstacle };
    else if (finding.fix && unwritten.has(finding.file)) finding.fix.obstacle = "the file could not be written";
  }
  results.errors = results.errors.concat(errors);
  return results;
}

/** Gives the exit status. */
export async function checkAndFix({ given, setup, sets, check, report }: FixRun): Promise<number> {
  const isDiff = given.has("diff");
  const piped = given.positionals.includes(STANDARD_INPUT) ? await readPiped() : undefined;
  const reader = new Checker(setup.reader);
  const paths = given.positionals.length > 0 ? given.positionals : ["."];
  const [plain = [], ...renderings] = piped ? withPiped(sets, piped) : sets;
  const fixer = new Fixer({
    sets: [plain, ...renderings],
    paths,
    check,
    reader,
    allowsUnsafe: given.has("unsafe-fixes"),
    renders: !given.has("no-render"),
    draftOf: (input: Input) => new Draft(input, !isDiff, input.file === STANDARD_INPUT_NAME ? piped : undefined),
  });
  const first = await fixer.check();
  let last = await fixer.settle(first);
  const conclude = async (results: Results): Promise<number> => {
    // Another format may be on standard error, for a program to read.
    const notes = (given.get("format") ?? "text") === "text" ? notesOnObstacles(results.findings) : [];
    const status = await report(results);
    for (const note of notes) printNote(note);
    return status;
  };

  if (isDiff) {
    await (await import("./diff/print.ts")).printDiff(fixer.changed, reader);
    if ((await conclude(previewOf(first, last))) === Exit.trouble) return Exit.trouble;
    return fixer.changed.length > 0 ? Exit.failed : Exit.passed;
  }

  const rendersAgain = fixer.changedResources.length > 0;
  const errors = await saveAll(fixer.changed.filter((draft) => !draft.piped));
  if (errors.length > 0 || rendersAgain) {
    const current = rendersAgain
      ? (await gatherInput(paths, given, setup.config, setup.reader)).sets.slice(1)
      : renderings;
    last = withObstacles(await fixer.check([plain, ...current]), last, errors);
  }
  if (piped) {
    const text = fixer.changed.find((draft) => draft.piped)?.encoded ?? piped;
    standardOutput.write(text);
  }
  const survivors = survivorsOf(first.findings, [...last.findings, ...last.hidden]);
  last.fixed = first.findings.filter((finding) => !survivors.has(finding));
  return conclude(last);
}
