/** Writes the sentences that sum up a run for people. */

import { lacksManifests } from "../document/parse-problems.ts";
import { ADMISSION_POLICY_RULE } from "../model/catalogue.ts";
import { type Finding, type Results, UNUSED_SCHEMA } from "../model/results.ts";
import { isAccepted } from "../model/unrendered.ts";
import { counted, joinWithAnd } from "../util/words.ts";
import { describeControls } from "./controls.ts";
import { countByKind, listedErrors } from "./errors.ts";
import type { ReportContext } from "./formats.ts";
import { isOld } from "./old-findings.ts";
import { countFixes } from "./statistics.ts";
import type { TextOptions } from "./text.ts";
import { describeDenials, UNWRITTEN_FIXES } from "./wording.ts";

/** A sentence lacks its full stop, and is falsy where there is nothing to say. */
type Sentence = string | false | undefined;

const MOST_KINDS_NAMED = 3;
const SHORT_COMMIT = 8;
const HIDDEN_BY = {
  baseline: "the baseline",
  comment: "comments",
  annotation: "annotations",
  path: "path ignores",
  owner: "owners' exemptions",
};

function present(items: Sentence[]): string[] {
  return items.filter((item): item is string => Boolean(item));
}

function filesOf(findings: Finding[], noun: string): string {
  return counted(new Set(findings.map(({ file }) => file)).size, noun);
}

function describeFound(results: Results): Sentence {
  const counts = (["error", "warning", "info"] as const).map((severity) => {
    const count = results.count(severity);
    return count > 0 && counted(count, severity === "info" ? "info finding" : severity);
  });
  const places = filesOf(results.findings, results.files > 0 ? "file" : "object");
  return results.findings.length > 0 && `Found ${joinWithAnd(present(counts))} in ${places}`;
}

function describeScope({ server, context, namespace, selector }: NonNullable<Results["audited"]>): string {
  const part = namespace === undefined ? "all" : `the namespace ${namespace}`;
  return `${selector ? ` with ${selector}` : ""} in ${part} of ${context ?? server}`;
}

function describeDenied(results: Results): Sentence {
  const count = results.deniedObjects;
  return results.audited && results.objects > 0 && `Admission would deny ${count || "none"} of them`;
}

function describeInput({ findings, hidden, skipped: all, objects, files, audited, unrendered }: Results): Sentence[] {
  const skipped = all.filter(({ rule }) => rule === undefined);
  const schemas = all.filter(({ reason }) => reason.startsWith(UNUSED_SCHEMA)).length;
  const policies = all.filter(({ rule }) => rule === ADMISSION_POLICY_RULE).length;
  const unevaluated = all.length - skipped.length - schemas - policies;
  const skippedFiles = skipped.filter(({ line }) => line === undefined).length;
  const skips = present([
    skippedFiles > 0 && counted(skippedFiles, "file"),
    skipped.length > skippedFiles && counted(skipped.length - skippedFiles, "document"),
  ]);
  const where = audited ? describeScope(audited) : files > 0 ? ` in ${counted(files - skippedFiles, "file")}` : "";
  const none = `: no ${hidden.length > 0 ? "new " : ""}findings${unrendered.length > 0 ? " in what was rendered" : ""}`;
  const verdict = findings.length > 0 ? "" : none;
  return [
    (objects > 0 || audited) && `Checked ${counted(objects, "object")}${where}${verdict}`,
    skips.length > 0 && `Skipped ${joinWithAnd(skips)}${skipped.every(lacksManifests) ? " without manifests" : ""}`,
    unevaluated > 0 && `Skipped ${counted(unevaluated, "CRD expression")} that could not be evaluated`,
    policies > 0 && `Skipped ${counted(policies, "check")} of admission policies that files cannot decide`,
    schemas > 0 && `Skipped ${counted(schemas, "schema")} that could not be used`,
  ];
}

function describeKindsWithoutSchema(results: Results, namesAll: boolean): Sentence {
  const kinds = results.kindsWithoutSchema;
  const names = [...new Set(kinds.map(({ kind }) => kind))];
  const others = namesAll ? 0 : names.length - MOST_KINDS_NAMED;
  const named = joinWithAnd(others > 1 ? [...names.slice(0, MOST_KINDS_NAMED), `${others} more`] : names);
  const share = `${kinds.reduce((sum, { objects }) => sum + objects, 0)} of ${counted(results.objects, "object")}`;
  const flags = `${results.mayFetchSchemas ? "--allow-remote looks for one, and " : ""}--crd or --schema-location gives one`;
  return names.length > 0 && `Had no schema for ${counted(names.length, "kind")} (${named}), in ${share}; ${flags}`;
}

function describeErrors({ errors, objects }: Results): Sentence[] {
  const unwritten = errors.filter(({ message }) => message.startsWith(UNWRITTEN_FIXES)).length;
  const unread = errors.filter(({ unrendered }) => !unrendered).length - unwritten;
  return [
    unread > 0 && objects > 0 && `Could not read all the input: ${counted(unread, "error")}`,
    unwritten > 0 && `Could not write the fixes of ${counted(unwritten, "file")}`,
  ];
}

function describeDeployments({ deployments: { total, rendered }, unrendered }: Results): Sentence[] {
  const off = unrendered.filter(({ isTurnedOff }) => isTurnedOff);
  const accepted = unrendered.filter((each) => isAccepted(each) && !each.isTurnedOff);
  const refused = unrendered.filter((each) => !isAccepted(each));
  return [
    total > 0 && `Rendered ${rendered} of ${counted(total, "deployment")}`,
    off.length > 0 && `Left out a missing dependency that is turned off, in ${countByKind(off)}`,
    accepted.length > 0 && `Left ${countByKind(accepted)} unrendered, which the settings accept`,
    refused.length > 0 && `Could not render ${countByKind(refused)}, so the check is incomplete`,
    refused.some(({ isFault }) => !isFault) && 'The setting "unrendered" accepts what cannot be rendered here',
  ];
}

function describeChanges({ changes }: Results): Sentence {
  if (!changes) return undefined;
  const { revision, commit } = changes.base;
  const short = commit.slice(0, SHORT_COMMIT);
  const base = commit.startsWith(revision) ? short : `${revision} (${short})`;
  const kinds = (["added", "changed", "removed"] as const).filter((kind) => changes[kind].length > 0);
  const counts = kinds.map(
    (kind, at) => `${at > 0 ? changes[kind].length : counted(changes[kind].length, "object")} ${kind}`,
  );
  return `Compared with ${base}: ${joinWithAnd(counts) || "no object differs"}`;
}

function describeOld({ hidden }: Results): Sentence {
  const count = hidden.filter(isOld).length;
  return count > 0 && `Hid ${counted(count, "old finding")}, which the change neither brings nor widens`;
}

function describeHidden(results: Results): Sentence {
  const hidden = results.hidden.filter((finding) => !isOld(finding));
  const counts = Object.entries(HIDDEN_BY)
    .map(([by, name]) => ({ name, count: hidden.filter(({ hiding }) => hiding.by === by).length }))
    .filter(({ count }) => count > 0);
  const shares = joinWithAnd(counts.map(({ name, count }) => `${count} by ${name}`));
  const opening = `Hid ${counted(hidden.length, "finding")}`;
  return hidden.length > 0 && (counts.length === 1 ? `${opening} by ${counts[0]?.name}` : `${opening}: ${shares}`);
}

function describeFixable(findings: Finding[]): Sentence {
  const { safeFixes: safe, unsafeFixes: unsafe } = countFixes(findings);
  if (safe === 0) return unsafe > 0 && `${unsafe} fixable with --fix --unsafe-fixes`;
  return `${safe} fixable with --fix${unsafe > 0 ? `, ${unsafe} more with --unsafe-fixes` : ""}`;
}

/** Only a trial build tells whether a kustomization's source can be edited. */
function describeMaybeFixable(findings: Finding[]): Sentence {
  const fixes = findings.flatMap(({ fix, renderings, input }) =>
    fix && !fix.obstacle && renderings && !input?.rendered?.isTemplated ? [fix] : [],
  );
  const flags = fixes.every(({ safe }) => safe) ? "--fix" : "--fix --unsafe-fixes";
  return fixes.length > 0 && `Up to ${fixes.length} in kustomizations fixable with ${flags}`;
}

/** These sentences hold however a report lists the findings. */
export function factsOf(
  results: Results,
  { isVerbose = false, isDiff, noticesFail }: Omit<ReportContext, "paths" | "wantsStatistics">,
): string[] {
  const { findings, fixed = [], notices } = results;
  const sentences = [
    fixed.length > 0 &&
      `${isDiff ? "Would fix" : "Fixed"} ${counted(fixed.length, "finding")} in ${filesOf(fixed, "file")}`,
    describeFound(results),
    ...describeInput(results),
    describeDenied(results),
    describeKindsWithoutSchema(results, isVerbose),
    ...describeDeployments(results),
    ...describeErrors(results),
    describeChanges(results),
    describeOld(results),
    describeHidden(results),
    describeDenials(results),
    ...describeControls(results),
    describeFixable(findings),
    describeMaybeFixable(findings),
    noticesFail && notices.length > 0 && `--strict-ignores fails the run for ${counted(notices.length, "notice")}`,
    notices.some(({ kind }) => kind === "stale-baseline-entry") && "Add --prune-baseline to remove the stale entries",
  ];
  return present(sentences).map((sentence) => `${sentence}.`);
}

export function summaryOf(results: Results, options: TextOptions): string[] {
  const { listsInfo, isVerbose, layout } = options;
  const { hidden } = results;
  const hasUnlisted =
    results.unrendered.some(isAccepted) || listedErrors(results).some(({ members }) => members.length > 0);
  const unlisted = present([
    !listsInfo && layout !== "counts" && results.count("info") > 0 && "the info findings",
    !isVerbose && hidden.length > 0 && "what was hidden",
    !isVerbose && results.skipped.length > 0 && "what was skipped",
    !isVerbose && hasUnlisted && "what was not rendered",
  ]);
  const hints = unlisted.length > 0 ? [`Add --verbose to list ${joinWithAnd(unlisted)}.`] : [];
  return [...factsOf(results, options), ...hints];
}
