/** Fixes a target, and gives what is left to report. */

import type { InputError, Results } from "../model/results.ts";
import type { FileTarget } from "../pipeline/options.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import type { Draft } from "./drafts/draft.ts";
import { saveAll } from "./drafts/save.ts";
import { Fixer, type FixOptions } from "./fixer.ts";
import { survivorsOf } from "./survivors.ts";

/** Gives what is found on disk the obstacles that were met in memory, and in writing. */
function copyObstacles(results: Results, intended: Results, errors: InputError[]): void {
  const unwritten = new Set(errors.map(({ file }) => file));
  const survivors = survivorsOf(results.findings, intended.findings);
  for (const finding of results.findings) {
    const left = survivors.get(finding);
    if (left) finding.fix &&= { ...finding.fix, obstacle: left.fix?.obstacle };
    else if (finding.fix && unwritten.has(finding.file)) finding.fix.obstacle = "the file could not be written";
  }
  results.errors = results.errors.concat(errors);
}

export async function fixAll(
  pipeline: Pipeline,
  target: FileTarget,
  options: FixOptions,
): Promise<{ results: Results; drafts: Draft[] }> {
  const first = await pipeline.judge(target);
  const fixer = new Fixer(pipeline, first, target.paths, options);
  let last = await fixer.settle();
  const errors = options.writes ? await saveAll(fixer.changed.filter(({ isPiped }) => !isPiped)) : [];
  if (errors.length > 0) {
    const intended = last.results;
    last = await fixer.judge();
    copyObstacles(last.results, intended, errors);
  }
  const { findings } = first.results;
  const survivors = survivorsOf(findings, [...last.results.findings, ...last.results.hidden]);
  const reported = options.writes ? last : first;
  reported.results.fixed = findings.filter((finding) => !survivors.has(finding));
  if (!options.writes) {
    first.results.findings = findings.filter((finding) => survivors.has(finding));
    for (const [finding, { fix }] of survivors) finding.fix = fix;
  }
  return { results: await pipeline.finish(reported), drafts: fixer.changed };
}
