/** Applies the ignores that only files have, and says what is wrong with any ignore. */

import { COMMENT_MARKERS, type CommentedFile, hideByComment } from "../ignores/by-comment.ts";
import { hideByPath } from "../ignores/by-path.ts";
import { type IgnoreUse, noticesOf, RuleNames } from "../ignores/ignore.ts";
import type { Ignore } from "../model/ignore.ts";
import { isAskedAbout, type Rendered } from "../model/input.ts";
import type { Notice } from "../model/results.ts";
import { selfContainedRules } from "../model/rule-coverage.ts";
import { orElse } from "../util/errors.ts";
import { readText } from "../workspace/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Coverage } from "./coverage.ts";
import type { RunOptions } from "./options.ts";
import type { ConfigRun } from "./setup.ts";

interface IgnoreContext {
  workspace: Workspace;
  options: RunOptions;
  coverage: Coverage;
  /** A cluster's objects have no comments and no paths. */
  isLive: boolean;
}

function commentedFiles({ results, sets }: ConfigRun, { workspace, coverage }: IgnoreContext): CommentedFile[] {
  const files = new Map<string, CommentedFile | undefined>();
  const add = (file: string, read: () => Buffer, isPartlyChecked: boolean): void => {
    if (files.has(file)) return;
    // A source may lie in an archive, or be a folder.
    const bytes = orElse(read, undefined);
    if (!bytes || !COMMENT_MARKERS.some((marker) => bytes.includes(marker))) files.set(file, undefined);
    else
      files.set(file, {
        file,
        text: bytes.toString(),
        isPartlyChecked: isPartlyChecked || coverage.mayLackFindings(file),
      });
  };
  const addSource = (file: string, { isTemplated }: Rendered): void =>
    add(file, () => readText(workspace, file), isTemplated || !coverage.has(file));
  const { unchecked } = coverage;
  const withFindings = new Set(results.findings.map(({ file }) => file));
  for (const { file, read, rendered } of sets.flat().filter(isAskedAbout)) {
    if (rendered) addSource(file, rendered);
    else if (withFindings.has(file) || !unchecked.has(file)) add(file, read, unchecked.has(file));
  }
  for (const { file, input } of results.findings) if (input?.rendered) addSource(file, input.rendered);
  for (const { template } of results.findings)
    if (template) add(template.file, () => readText(workspace, template.file), true);
  return [...files.values()].filter((file) => file !== undefined);
}

/** Says whether the options leave out rules that the settings would run. */
function isNarrowed({ select, ignore, policies, overrides, admission }: RunOptions): boolean {
  return select.length + ignore.length + policies.length > 0 || "podSecurity" in overrides || admission === true;
}

async function hideIgnored(run: ConfigRun, context: IgnoreContext): Promise<IgnoreUse> {
  const { results, setup } = run;
  const { options, coverage, isLive } = context;
  const names = new RuleNames(setup.knownRules);
  let ignores: Ignore[] = results.annotations.map((annotation) => {
    const mayServeElsewhere = annotation.object?.kind === "HelmRelease" && coverage.mayLackFindings(annotation.file);
    return { ...annotation, mayServeElsewhere };
  });
  const readsFiles = !options.admission && !isLive;
  if (readsFiles) {
    const mayServeElsewhere = (covers: (file: string) => boolean): boolean =>
      coverage.hasErrors || !coverage.reaches(setup.config.folder) || coverage.filesLackingFindings.some(covers);
    ignores = ignores.concat(
      await hideByComment(results, commentedFiles(run, context), names),
      await hideByPath(results, setup.config, mayServeElsewhere, names),
    );
  }
  const lacksOthers = ignores.length > 0 && readsFiles && (coverage.lacksNeighbours || coverage.hasUnseen);
  const judged = lacksOthers ? selfContainedRules(results.modules) : undefined;
  const ranWhole = (name: string): boolean => {
    const rules = [...names.of(name)];
    if (judged && !rules.every((rule) => judged.has(rule))) return false;
    const ran = rules.map((rule) => results.rules.has(rule));
    return isNarrowed(options) ? !ran.includes(false) : ran.includes(true);
  };
  return { ignores, names, ranWhole };
}

export async function applyIgnores(runs: ConfigRun[], context: IgnoreContext): Promise<Notice[]> {
  return noticesOf(await Promise.all(runs.map((run) => hideIgnored(run, context))));
}
