/** Several formats say these things in the same words. Nothing here is escaped yet. */

import { objectLabel } from "../model/identity.ts";
import type { Finding, Hiding, Notice, Rendering, Results } from "../model/results.ts";
import { counted, formatLocation, joinWithAnd } from "../util/words.ts";

/** Only the error that starts like this is not about reading. */
export const UNWRITTEN_FIXES = "cannot write its fixes";

/** The `file` of a finding about an object in a cluster is only a label. */
export function isAboutLiveObject({ line, renderings }: Finding): boolean {
  return line === undefined && renderings === undefined;
}

/** The note leaves this much of an 80-column line. */
const RENDERINGS_WIDTH = 42;

export function describeRendering({ tool, path, values, deployer }: Rendering): string {
  const folder = path.endsWith("/") ? path : `${path}/`;
  return deployer ?? (tool === "helm" ? `${folder} (${values ?? "default values"})` : folder);
}

function describeTemplate({ template }: Finding): string | undefined {
  return template && `printed by ${formatLocation({ file: template.file, line: template.line })}`;
}

/** This stands for the notes where a finding has only one line. */
export function describeSubject(finding: Finding): string {
  return [objectLabel(finding.object), describeTemplate(finding)].filter(Boolean).join(", ");
}

function describeRenderings(renderings: Rendering[]): string {
  const names = [...new Set(renderings.map(describeRendering))];
  const overflow = names.findIndex((_, at) => at > 0 && names.slice(0, at + 1).join(", ").length > RENDERINGS_WIDTH);
  const others = overflow < 0 ? 0 : names.length - overflow;
  return joinWithAnd(others > 1 ? [...names.slice(0, overflow), `${others} more`] : names);
}

export function describeObstacle({ fix }: Finding): string | undefined {
  return fix?.obstacle && `not fixed, since ${fix.obstacle}`;
}

/** The field is named unless a frame or an exact place shows it. */
export function notesOn(finding: Finding, hasFrame = false): string[] {
  const { path, renderings, written } = finding;
  return [
    `in ${objectLabel(finding.object)}`,
    !hasFrame && !written && path && `at ${path}`,
    finding.foundIn && `found only in its ${finding.foundIn.kind} ${finding.foundIn.name}`,
    finding.isDenied && "admission would deny it",
    renderings && `rendered from ${describeRenderings(renderings)}`,
    describeTemplate(finding),
    describeObstacle(finding),
  ].filter((note): note is string => Boolean(note));
}

/** These lines follow a message where there is no frame. */
export function detailsOf(finding: Finding): string[] {
  return [...notesOn(finding).map((note) => `note: ${note}`), ...(finding.help ? [`help: ${finding.help}`] : [])];
}

const HIDDEN_BY: Record<Exclude<Hiding["by"], "base">, string> = {
  baseline: "the baseline",
  comment: "a comment",
  annotation: "an annotation",
  path: "a path ignore",
  owner: "its owner's exemption",
};

export function describeHiding({ by, reason, isDenied }: Hiding): string {
  const cause = by === "base" ? "hidden, since the change neither brings nor widens it" : `hidden by ${HIDDEN_BY[by]}`;
  return `${cause}${isDenied ? ", but denied at admission" : ""}${reason ? `: ${reason}` : ""}`;
}

export function describeDenials({ hidden }: Results): string | undefined {
  const count = hidden.filter(({ hiding }) => hiding.isDenied).length;
  if (count === 0) return undefined;
  const them = count === 1 ? "it" : "them";
  return `${counted(count, "hidden finding")} would be denied at admission; --admission shows ${them}`;
}

const MOST_STALE_LISTED = 5;

/** Many stale entries become one notice, since one command removes them all. */
export function collapseStaleNotices(notices: Notice[]): Notice[] {
  const stale = notices.filter(({ kind }) => kind === "stale-baseline-entry");
  const [first] = stale;
  if (!first || stale.length <= MOST_STALE_LISTED) return notices;
  const message = `${stale.length} entries of the baseline match no finding`;
  return [...notices.filter(({ kind }) => kind !== first.kind), { kind: first.kind, file: first.file, message }];
}
