/** Hides the findings that comments cover. */

import { isInForce } from "../model/expiry.ts";
import type { Ignore } from "../model/ignore.ts";
import type { Finding, Results, SourceLocation } from "../model/results.ts";
import { getOrSet } from "../util/once.ts";
import type { IgnoreComment } from "./comments.ts";
import type { RuleNames } from "./ignore.ts";
import { firstCovering } from "./ignore.ts";
import { isInTrivyPart, TRIVY_MARKER, trivyAliases } from "./trivy.ts";

export const COMMENT_MARKER = "wardpack-ignore";
export const COMMENT_MARKERS: readonly string[] = [COMMENT_MARKER, TRIVY_MARKER];

export interface CommentedFile {
  file: string;
  text: string;
  /** A run may leave some of the file out, as in a chart's template. */
  isPartlyChecked?: boolean;
}

type ScopedIgnore = Ignore & Pick<IgnoreComment, "firstLine" | "lastLine" | "coversFile">;

/** Finds for each name and line the innermost ignore that covers it. Line 0 is for findings whose line is not known. */
function byNameAndLine(ignores: ScopedIgnore[]): Map<string, Map<number, ScopedIgnore>> {
  const names = new Map<string, Map<number, ScopedIgnore>>();
  for (const ignore of ignores.toReversed()) {
    const lines = getOrSet(names, ignore.name, () => new Map<number, ScopedIgnore>());
    if (ignore.coversFile && !lines.has(0)) lines.set(0, ignore);
    for (let line = ignore.firstLine; line <= ignore.lastLine; line++) {
      const inner = lines.get(line);
      if (inner) line = inner.lastLine;
      else lines.set(line, ignore);
    }
  }
  return names;
}

/** Gives the comments' ignores, marked as used or not. */
export async function hideByComment(results: Results, files: CommentedFile[], names: RuleNames): Promise<Ignore[]> {
  if (files.length === 0) return [];
  const { ignoreCommentsIn } = await import("./comments.ts");
  const all: Ignore[][] = [];
  const covering = new Map<string, Map<number, ScopedIgnore>[]>();
  const aliasesById = new Map<string, string[]>();
  const aliasesOf = (id: string): string[] => getOrSet(aliasesById, id, () => trivyAliases(names.catalogue(), id));
  for (const { file, text, isPartlyChecked } of files) {
    const comments = ignoreCommentsIn(text).flatMap((comment) =>
      (comment.isForPeer ? comment.names.flatMap(aliasesOf) : comment.names).map((name) => {
        return { ...comment, by: "comment" as const, file, name, isUsed: false, mayServeElsewhere: isPartlyChecked };
      }),
    );
    const known = comments.filter((ignore) => names.of(ignore.name).size > 0 && isInForce(ignore));
    covering.set(file, [...byNameAndLine(known).values()]);
    all.push(comments.filter(({ isEmbedded }) => !isEmbedded));
  }
  const coverAt = ({ file, line = 0 }: SourceLocation, { rule, path }: Finding): Ignore | undefined => {
    const candidates = (covering.get(file) ?? []).flatMap((lines) => lines.get(line) ?? []);
    return firstCovering(
      candidates
        .filter(({ name, isForPeer }) => !isForPeer || isInTrivyPart(name, path))
        .sort((a, b) => b.firstLine - a.firstLine),
      rule,
      names,
    );
  };
  results.hide((finding) => coverAt(finding, finding) ?? (finding.template && coverAt(finding.template, finding)));
  return all.flat();
}
