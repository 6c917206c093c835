/** Splits a Go template into the lines that it could print, without running it. */

/** This stands for what an action prints. */
export const OUTPUT = "\0";

/** This is one branch of an `if`, `with` or `range`, or the template itself. */
export interface Branch {
  outer?: Branch;
  /** It lies in a `define`, and so is printed somewhere else. */
  isElsewhere: boolean;
}

export interface TemplateLine {
  number: number;
  text: string;
  branch: Branch;
  /** This is the first action that prints. */
  action?: string;
  /** A branch starts or ends amid its text. */
  isBroken: boolean;
  /** A control before its text trims spaces away, so its depth is unknown. */
  isAdrift?: boolean;
}

export const TOKEN =
  /\{\{-?\s*\/\*[\s\S]*?\*\/\s*-?\}\}|\{\{(?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^"`])*?\}\}|\n|[^\n{]+|\{/g;
const SILENT = /^\{\{-?\s*(?:\/\*|\$\w*\s*:?=)/;

function branchAfter(keyword: string, branch: Branch): Branch {
  if (keyword === "end") return branch.outer ?? branch;
  if (keyword === "else") return { ...branch };
  return { outer: branch, isElsewhere: branch.isElsewhere || keyword === "define" };
}

export function linesOf(template: string): TemplateLine[] {
  const lines: TemplateLine[] = [];
  let branch: Branch = { isElsewhere: false };
  let number = 1;
  let line: TemplateLine = { number, text: "", branch, isBroken: false };
  let isTrimmed = false;
  for (const [token] of `${template}\n`.matchAll(TOKEN)) {
    number += token.split("\n").length - 1;
    const keyword = /^\{\{-?\s*(if|with|range|define|block|else|end)\b/.exec(token)?.[1];
    const isBlank = line.text.trim() === "";
    if (token === "\n") {
      if (!isBlank && !line.branch.isElsewhere) lines.push({ ...line, text: line.text.trimEnd() });
      line = { number, text: "", branch, isBroken: false };
      isTrimmed = false;
    } else if (keyword) {
      branch = branchAfter(keyword, branch);
      if (isBlank) line.branch = branch;
      else line.isBroken = true;
      isTrimmed ||= token.startsWith("{{-") || token.endsWith("-}}");
    } else if (!SILENT.test(token)) {
      const isAction = token.startsWith("{{");
      if (isAction) line.action ??= token;
      if (isBlank && isTrimmed && token.trim() !== "") Object.assign(line, { text: OUTPUT, isAdrift: true });
      if (isBlank) line.number = number - (token.split("\n").length - 1);
      line.text += isAction ? OUTPUT : token;
    }
  }
  return lines;
}
