/** Applies the ignores that only files have, and notes what is wrong with any ignore. */

import type { InputSet } from "../../input/inputs.ts";
import { readInput } from "../../input/read.ts";
import { COVERAGE_SECTION, type Coverage as RuleCoverages } from "../../runtime/coverage.ts";
import type { Coverage } from "../coverage.ts";
import type { Results } from "../results.ts";
import type { Setup } from "../setup.ts";
import { COMMENT_MARKER, type CommentedFile, hideByComment } from "./by-comment.ts";
import { hideByPath } from "./by-path.ts";
import { type Ignore, noticesOf, RuleNames } from "./ignore.ts";

/** A source may lie in an archive, or be a folder. */
function sourceOf(file: string): Buffer | undefined {
  try {
    return readInput(file);
  } catch {
    return undefined;
  }
}

function commentedFiles(results: Results, sets: InputSet[], coverage: Coverage): CommentedFile[] {
  const files = new Map<string, CommentedFile | undefined>();
  const unchecked = new Set([...results.errors, ...results.skipped].map(({ file }) => file));
  const add = (file: string, read: (file: string) => Buffer | undefined, isPartlyChecked: boolean): void => {
    if (files.has(file)) return;
    const bytes = read(file);
    files.set(file, bytes?.includes(COMMENT_MARKER) ? { file, text: bytes.toString(), isPartlyChecked } : undefined);
  };
  const withFindings = new Set(results.findings.map(({ file }) => file));
  for (const { file, read, rendered } of sets.flat()) {
    // The user did not ask about its file.
    if (rendered && rendered.identity === undefined) continue;
    if (rendered) add(file, sourceOf, rendered.by.tool === "helm" || !coverage.has(file));
    else if (withFindings.has(file) || !unchecked.has(file)) add(file, read, unchecked.has(file));
  }
  for (const { file, renderings } of results.findings) {
    if (renderings) add(file, sourceOf, renderings[0]?.tool === "helm" || !coverage.has(file));
  }
  return [...files.values()].filter((file) => file !== undefined);
}

/** Those whose findings an object gives by itself. */
function selfContainedRules({ policies }: Setup): Set<string> {
  const rules = policies.flatMap(({ checker }) =>
    Object.entries((checker.module.section(COVERAGE_SECTION) as RuleCoverages | undefined)?.rules ?? {}),
  );
  return new Set(rules.flatMap(([name, { fromOthers }]) => (fromOthers ? [] : [name])));
}

/** `others` are those beyond the annotations. With `lacksNeighbours`, a finding that rests on other files may not have arisen. */
export function noteIgnores(results: Results, setup: Setup, others: Ignore[], lacksNeighbours = false): void {
  const ignores = results.annotations.concat(others);
  const judged = lacksNeighbours && ignores.length > 0 ? selfContainedRules(setup) : undefined;
  const names = new RuleNames(setup.knownRules);
  const ranWhole = (name: string): boolean => {
    const rules = [...names.of(name)];
    if (judged && !rules.every((rule) => judged.has(rule))) return false;
    const ran = rules.map((rule) => results.rules.has(rule));
    return setup.isNarrowed ? !ran.includes(false) : ran.includes(true);
  };
  results.notices = noticesOf(ignores, names, ranWhole);
}

export async function hideIgnored(
  results: Results,
  sets: InputSet[],
  setup: Setup,
  coverage: Coverage,
  lacksNeighbours = false,
): Promise<void> {
  if (setup.isAdmission) return noteIgnores(results, setup, []);
  const names = new RuleNames(setup.knownRules);
  const comments = await hideByComment(results, commentedFiles(results, sets, coverage), names);
  noteIgnores(
    results,
    setup,
    comments.concat(await hideByPath(results, setup.config, coverage, names)),
    lacksNeighbours,
  );
}
