/** What to say of a file that does not parse. */
import { sep } from "node:path";
import type { Span } from "../runtime/checker.ts";

const TEMPLATE_TAG = /\{\{|\{%|<%/;
const MANIFEST_KEY = /\b(?:apiVersion|kind|metadata)["']?\s*:/;
const OTHER_TOOLS =
  /(?:^|\/)(?:\.(?:github|gitlab|vscode|devcontainer|circleci)\/.*|(?:values|[jt]sconfig|package|mkdocs|(?:docker-)?compose|\.)[^/]*)$/;

export const UNRENDERED_TEMPLATE =
  "this is an unrendered template; check its chart's folder, or render it and pipe the result to " +
  '"wardpack check -", or list it under "exclude"';

const QUOTE_OR_COMMENT = /"[^"]*"|'[^']*'|(?:^|\s)#.*/g;
const BLOCK_SCALAR_HEADER = /[:-] [|>][-+\d]*\s*$/;

/** Where a document's first template tag is, outside comments, quotes and block scalars. */
export function templateTagIn(bytes: Buffer, { start, end }: Span): number | undefined {
  const text = bytes.toString("latin1", start, end);
  if (!TEMPLATE_TAG.test(text)) return undefined;
  let headerIndent = Number.POSITIVE_INFINITY;
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > headerIndent) continue;
    const bare = line.replace(QUOTE_OR_COMMENT, (skipped) => " ".repeat(skipped.length));
    const tag = bare.search(TEMPLATE_TAG);
    if (tag >= 0) return start + index + tag;
    headerIndent = BLOCK_SCALAR_HEADER.test(bare) ? line.search(/[^ -]|- [|>]/) : Number.POSITIVE_INFINITY;
  }
  return undefined;
}

/** Whether a file that does not parse is nonetheless plainly no manifest, as a tsconfig.json with comments is. */
export function isPlainlyOther(file: string, bytes: Buffer, isTemplate: boolean): boolean {
  const text = bytes.toString("latin1");
  if (/\bapiVersion\b/.test(text) && /\bkind\b/.test(text)) return false;
  return OTHER_TOOLS.test(file.replaceAll(sep, "/")) || (isTemplate && !MANIFEST_KEY.test(text));
}
