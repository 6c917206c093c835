/** Turns a node into a line, a column and a code frame. */

import { excerptOf, LINES_BEFORE } from "../document/excerpt.ts";
import { mergedSpans } from "../document/masked-spans.ts";
import { SourceNode } from "../document/node.ts";
import { positionsOf, spanOf } from "../document/positions.ts";
import { gapsBetween } from "../document/yaml/gaps.ts";
import type { Value } from "../document/yaml/values.ts";
import type { Excerpt } from "../model/excerpt.ts";
import type { Span } from "../model/records.ts";
import type { SourceLocation } from "../model/results.ts";
import { keysOf } from "../util/json-pointer.ts";
import { isMap } from "../util/values.ts";
import type { Sources } from "./sources.ts";

/** A node, and how to show it. */
export interface Highlight {
  node: SourceNode;
  /** Whether its key is meant, as for the parent of a missing field. */
  isKey?: boolean;
  /** What its document is: a manifest or one in part, a JSON patch, or settings for Kustomize. */
  form: "object" | "operations" | "settings";
}

/** The fields of Kustomize's settings that hold no embedded document and no generator's data. */
const SHOWN_SETTINGS = /^(?:images?|imageTag|labels|common\w+|annotations|namespace|replicas?|replacements)$/i;

const OPERATION_FIELDS = ["op", "path", "from", "value"];

/** The module judges a value by the keys above it, so each is put where its operation would put it. */
function secretsOfOperation(operation: SourceNode, sources: Sources): string[] {
  if (!isMap(operation.value)) return sources.secretsIn({ args: operation.value });
  const keys = keysOf(operation.get("path").text);
  const placed = keys.reduceRight(
    (inner, key) => (/^(?:-|\d+)$/.test(key) ? [inner] : { [key]: inner }),
    operation.get("value").value,
  );
  const strays = Object.entries(operation.value).filter(([key]) => !OPERATION_FIELDS.includes(key));
  return [...sources.secretsIn(keys.length > 0 ? placed : { args: placed }), ...sources.secretsIn({ args: strays })];
}

function secretValues({ node, form }: Highlight, sources: Sources): string[] | undefined {
  const whole = new SourceNode(node.document);
  if (form === "object") return sources.secretsIn(whole.value);
  if (form === "operations") return whole.items().flatMap((operation) => secretsOfOperation(operation, sources));
  const section = String(node.keys[0]);
  return SHOWN_SETTINGS.test(section) ? sources.secretsIn({ [section]: whole.get(section).value }) : undefined;
}

/** Its keys and scalars. */
function tokensOf(value: Value): Value[] {
  if (value.items) return value.items.flatMap(tokensOf);
  return value.entries
    ? [...value.entries.values()].flatMap((entry) => [entry.key, ...tokensOf(entry.value)])
    : [value];
}

function frameOf(mark: Highlight, span: Span, sources: Sources): Excerpt | undefined {
  const { document, keys } = mark.node;
  const { text } = document;
  const positions = positionsOf(document);
  const secrets = secretValues(mark, sources);
  if (!positions || !secrets) return undefined;
  // Only this part of the file has been judged.
  const section = mark.form === "settings" ? positions.root.entries?.get(String(keys[0])) : undefined;
  const judged = section ? [section.key, ...tokensOf(section.value)] : tokensOf(positions.root);
  const firstLine = text.position(positions.bytesOf(section?.key ?? positions.root).start).line;
  const { line } = text.position(span.start);
  if (line < firstLine) return undefined;

  const isSecret = new Set(secrets);
  const lines = { start: text.lineSpan(Math.max(firstLine, line - LINES_BEFORE)).start, end: text.lineSpan(line).end };
  const tokens = judged.map((token) => ({ ...positions.bytesOf(token), text: String(token.scalar) }));
  const hidden = tokens.filter(
    ({ start, end, text: scalar }) => isSecret.has(scalar) || text.bytes.subarray(start, end).includes("\n"),
  );
  const excerpt = excerptOf(text, span, mergedSpans([...hidden, ...gapsBetween(text.bytes, lines, tokens)]));
  return { ...excerpt, lines: excerpt.lines.filter(({ number }) => number >= firstLine) };
}

/** A node in a quoted or folded string is placed at that string. */
export function locationOf(node: SourceNode, isKey = false): SourceLocation {
  const { text, at } = node.document;
  const span = spanOf(node, isKey);
  if (span) return { file: text.file, ...text.position(span.start) };
  return "holder" in at ? locationOf(at.holder) : { file: text.file };
}

export function framedLocationOf(mark: Highlight, sources: Sources, wantsExcerpt: boolean): SourceLocation {
  const span = wantsExcerpt ? spanOf(mark.node, mark.isKey ?? false) : undefined;
  return { ...locationOf(mark.node, mark.isKey), excerpt: span && frameOf(mark, span, sources) };
}
