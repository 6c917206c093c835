/** Hides the findings that comments cover. */
import type { Finding, Results } from "../check/results.ts";
import type { IgnoreComment } from "./comments.ts";
import type { Ignore, RuleNames } from "./ignore.ts";

export const COMMENT_MARKER = "wardpack-ignore";

/** A file that holds the marker. */
export interface CommentedFile {
  file: string;
  text: string;
  /** Whether some of it may be left out of this run, as in a chart's template. */
  isPartlyChecked?: boolean;
}

type Placed = Ignore & Pick<IgnoreComment, "firstLine" | "lastLine" | "coversDocument">;

/** For each line, the ignores that cover it, innermost first. Line 0 is for findings whose line is not known. */
function byLine(ignores: Placed[]): Placed[][] {
  const lines: Placed[][] = [];
  const add = (line: number, ignore: Placed): void => {
    lines[line] ??= [];
    lines[line].push(ignore);
  };
  for (const ignore of ignores.toReversed()) {
    if (ignore.coversDocument) add(0, ignore);
    for (let line = ignore.firstLine; line <= ignore.lastLine; line++) add(line, ignore);
  }
  return lines;
}

/** Gives the comments' ignores, marked as used or not. */
export async function hideByComment(results: Results, files: CommentedFile[], names: RuleNames): Promise<Ignore[]> {
  if (files.length === 0) return [];
  const { ignoreCommentsIn } = await import("./comments.ts");
  const all: Ignore[][] = [];
  const covering = new Map<string, Placed[][]>();
  for (const { file, text, isPartlyChecked } of files) {
    const comments = ignoreCommentsIn(text).flatMap((comment) =>
      comment.names.map((name) => {
        return { ...comment, by: "comment" as const, file, name, isUsed: false, mayServeElsewhere: isPartlyChecked };
      }),
    );
    covering.set(file, byLine(comments));
    all.push(comments.filter(({ isEmbedded }) => !isEmbedded));
  }
  const coverOf = ({ file, line = 0, rule }: Finding): Ignore | undefined =>
    covering.get(file)?.[line]?.find(({ name }) => names.of(name).has(rule));
  results.hide((finding) => {
    const ignore = coverOf(finding);
    if (ignore) ignore.isUsed = true;
    return ignore;
  });
  return all.flat();
}
