import { basename } from "node:path";
import type { Hover, Position } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { CONFIG_NAMES } from "../config/config.ts";
import { COMMENT_MARKER } from "../ignores/by-comment.ts";
import { IGNORE_ANNOTATION } from "../ignores/directive.ts";
import type { Mark } from "./marks.ts";
import type { RulePages } from "./pages.ts";
import { overlap } from "./ranges.ts";

/** Gives the word at a position, on a line where rules are named: in the settings, or in an ignore. */
function nameAt(document: TextDocument, { line, character }: Position): string[] {
  const text = document.getText({ start: { line, character: 0 }, end: { line: line + 1, character: 0 } });
  const namesRules =
    CONFIG_NAMES.includes(basename(document.uri)) || text.includes(COMMENT_MARKER) || text.includes(IGNORE_ANNOTATION);
  const words = namesRules ? [...text.matchAll(/[\w-]+(?::[\w-]+)*/g)] : [];
  return words.flatMap(({ index, 0: word }) => (index <= character && character <= index + word.length ? word : []));
}

/** Gives the pages of the rules that have marked a position, or that are named there. */
export function hoverAt(document: TextDocument, position: Position, marks: Mark[], pages: RulePages): Hover | null {
  const here = marks.filter(({ diagnostic }) => overlap(diagnostic.range, { start: position, end: position }));
  const names = [...here.flatMap(({ finding }) => finding?.rule ?? []), ...nameAt(document, position)];
  const found = [...new Set(names.flatMap((name) => pages.named(name)))];
  return found.length > 0 ? { contents: { kind: "markdown", value: found.join("\n---\n\n") } } : null;
}
