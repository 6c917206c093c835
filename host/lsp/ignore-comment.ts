/** Writes the comment that hides a finding. */

import { isDeepStrictEqual } from "node:util";
import type { TextEdit } from "vscode-languageserver";
import { parseDocuments } from "../document/parse.ts";
import { COMMENT_MARKER } from "../ignores/by-comment.ts";
import { ignoreCommentsIn } from "../ignores/comments.ts";
import type { Reader } from "../model/checker.ts";

/** This matches a comment up to its last name. */
const NAMES = new RegExp(String.raw`#\s*${COMMENT_MARKER}:?\s+\w[\w:-]*(?:\s*,\s*\w[\w:-]*)*`);

interface Candidate {
  line: number;
  character: number;
  newText: string;
}

/** The narrowest come first. A comment above the first line of a document would cover all of that. */
function candidatesFor(lines: string[], at: number, rule: string, lineBreak: string): Candidate[] {
  const own = lines[at] ?? "";
  const comment = `# ${COMMENT_MARKER}: ${rule}`;
  const joining = [at, at - 1].flatMap((line) => {
    const found = NAMES.exec(lines[line] ?? "");
    const isOfLine = found && (line === at || lines[line]?.slice(0, found.index).trim() === "");
    return isOfLine ? { line, character: found.index + found[0].length, newText: `, ${rule}` } : [];
  });
  return [
    ...joining,
    { line: at, character: 0, newText: `${/^ */.exec(own)?.[0]}${comment}${lineBreak}` },
    { line: at, character: own.trimEnd().length, newText: ` ${comment}` },
  ];
}

/** `line` counts from 1. It gives undefined where no comment can stand, as in JSON or in a block of text. */
export async function ignoringEdit(
  text: string,
  line: number,
  rule: string,
  reader: Reader,
): Promise<TextEdit | undefined> {
  if (/^\s*[{[](?!\{)/.test(text)) return undefined;
  const breaks = text.match(/\r\n?|\n/g) ?? [];
  const lines = text.split(/\r\n?|\n/);
  const valuesIn = async (each: string): Promise<unknown[]> =>
    (await parseDocuments(reader, Buffer.from(each))).documents.map(({ value }) => value);
  const before = await valuesIn(text);
  for (const candidate of candidatesFor(lines, line - 1, rule, breaks[0] ?? "\n")) {
    const { newText, ...position } = candidate;
    const edited = lines
      .map((each, at) =>
        at === position.line ? each.slice(0, position.character) + newText + each.slice(position.character) : each,
      )
      .map((each, at) => each + (breaks[at] ?? ""))
      .join("");
    const isAbove = /[\r\n]$/.test(newText);
    const moved = line + Number(isAbove);
    const comment = ignoreCommentsIn(edited).find(
      (each) => each.line === position.line + 1 && each.names.includes(rule),
    );
    if (!comment || moved < comment.firstLine || moved > comment.lastLine) continue;
    const opensDocument =
      lines
        .slice(0, line - 1)
        .findLast((each) => !/^\s*(?:#|$)/.test(each))
        ?.startsWith("---") ?? true;
    if (opensDocument && comment.line < moved) continue;
    if (isDeepStrictEqual(before, await valuesIn(edited)))
      return { range: { start: position, end: position }, newText };
  }
  return undefined;
}
