/** Tells templates and other tools' files from broken manifests. */

import { sep } from "node:path";
import type { Span } from "../model/records.ts";

const TEMPLATE_TAG = /\{\{|\{%|<%/;
const MANIFEST_KEY = /\b(?:apiVersion|kind|metadata)["']?\s*:/;
const OTHER_TOOLS =
  /(?:^|\/)(?:\.(?:github|gitlab|vscode|devcontainer|circleci)\/.*|\.[^/]*|(?:[^/]*[-._])?values(?:[-._][^/]*)?|(?:[jt]sconfig|mkdocs|(?:docker-)?compose)[-._][^/]*|package(?:-lock)?\.json|(?:pnpm-lock|renovate|helmfile)\.[^/]*)$/;
/** A file that has all the keys of one entry is that of a workflow, Compose, npm, OpenAPI or another known tool. */
const OTHER_TOOLS_KEYS = [
  ["apiVersion", "kind"],
  ["apiVersion", "name", "version"],
  ["on", "jobs"],
  ["version", "jobs"],
  ["version", "updates"],
  ["name", "runs"],
  ["services", "image|build"],
  ["script|stages"],
  ["repos", "hooks"],
  ["hosts", "tasks|roles"],
  ["releases", "chart"],
  ["openapi|swagger|asyncapi"],
  ["\\$schema|compilerOptions|devDependencies|lockfileVersion|AWSTemplateFormatVersion"],
  ["scrape_configs|schemaVersion"],
  ["groups", "expr"],
];

export const UNRENDERED_TEMPLATE =
  "this is an unrendered template; check its chart's folder, or render it and pipe the result to " +
  '"wardpack check -", or list it under "exclude"';

const QUOTE_OR_COMMENT = /"[^"]*"|'[^']*'|(?:^|\s)#.*/g;
const BLOCK_SCALAR_HEADER = /[:-] [|>][-+\d]*\s*$/;

/** Gives the offset of a document's first template tag outside comments, quotes and block scalars. */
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

/** A file that does not parse may still plainly be no manifest, as a tsconfig.json with comments is. */
export function isPlainlyOther(file: string, bytes: Buffer, isTemplate: boolean): boolean {
  const text = bytes.toString("latin1");
  if (/\bapiVersion\b/.test(text) && /\bkind\b/.test(text)) return false;
  return OTHER_TOOLS.test(file.replaceAll(sep, "/")) || (isTemplate && !MANIFEST_KEY.test(text));
}

/** Says whether a file without objects is known by its name or its keys, and so is not what a failed command left. */
export function isAnotherToolsFile(file: string, bytes: Buffer): boolean {
  const text = bytes.toString("latin1");
  const has = (key: string): boolean => new RegExp(`(?:^|[\\s{,"'])(?:${key})["']?\\s*:`).test(text);
  return OTHER_TOOLS.test(file.replaceAll(sep, "/")) || OTHER_TOOLS_KEYS.some((keys) => keys.every(has));
}
