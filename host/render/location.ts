/** Turns a node into a line, a column and a code frame. */

import { blockStartOf } from "../document/block-starts.ts";
import { excerptOf, LINES_BEFORE } from "../document/excerpt.ts";
import { mergedSpans } from "../document/masked-spans.ts";
import { type SourceDocument, SourceNode } from "../document/node.ts";
import { spanOf, yamlOf } from "../document/positions.ts";
import { gapsBetween } from "../document/yaml/gaps.ts";
import type { YamlValue } from "../document/yaml/values.ts";
import type { Excerpt } from "../model/excerpt.ts";
import type { Span } from "../model/records.ts";
import type { SourceLocation } from "../model/results.ts";
import { keysOf } from "../util/json-pointer.ts";
import { getOrSet } from "../util/once.ts";
import { isMap } from "../util/values.ts";
import { type Highlight, nodeAt, UNKNOWN, writtenAs } from "./derived.ts";
import type { Sources } from "./sources.ts";

/** These fields of Kustomize's settings hold no embedded document and no generator's data. */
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

function tokensOf(value: YamlValue): YamlValue[] {
  const children = value.items ?? [...(value.entries?.values() ?? [])].flatMap(({ key, value }) => [key, value]);
  return value.scalar === undefined ? children.flatMap(tokensOf) : [value];
}

type Token = Span & { text: string };

/** A large document may have many findings. */
const tokensByValue = new WeakMap<YamlValue, Token[]>();
const secretsByDocument = new WeakMap<SourceDocument, Map<string, string[] | undefined>>();

function frameOf(highlight: Highlight, span: Span, sources: Sources): Excerpt | undefined {
  const { document, keys } = highlight.node;
  const { text } = document;
  const yaml = yamlOf(document);
  // Kustomize's settings are judged a section at a time, and any other document whole.
  const part = `${highlight.form} ${highlight.form === "settings" ? keys[0] : ""}`;
  const secrets = getOrSet(
    getOrSet(secretsByDocument, document, () => new Map()),
    part,
    () => secretValues(highlight, sources),
  );
  if (!yaml || !secrets) return undefined;
  // Only this part of the file has been judged.
  const section = highlight.form === "settings" ? yaml.root.entries?.get(String(keys[0])) : undefined;
  const firstLine = text.position(yaml.bytesOf(section?.key ?? yaml.root).start).line;
  const { line } = text.position(span.start);
  if (line < firstLine) return undefined;

  const isSecret = new Set(secrets);
  const lines = { start: text.lineSpan(Math.max(firstLine, line - LINES_BEFORE)).start, end: text.lineSpan(line).end };
  const tokensIn = (value: YamlValue): Token[] =>
    getOrSet(tokensByValue, value, () =>
      tokensOf(value).map((token) => ({ ...yaml.bytesOf(token), text: String(token.scalar) })),
    );
  const judged = section ? [...tokensIn(section.key), ...tokensIn(section.value)] : tokensIn(yaml.root);
  const tokens = judged.filter(({ start, end }) => end >= lines.start && start <= lines.end);
  const isShown = (start: number): boolean => highlight.isQuoted === true && start === span.start;
  const hidden = tokens.filter(
    ({ start, end, text: scalar }) =>
      (isSecret.has(scalar) && !isShown(start)) || text.bytes.subarray(start, end).includes("\n"),
  );
  const excerpt = excerptOf(text, span, mergedSpans([...hidden, ...gapsBetween(text.bytes, lines, tokens)]));
  return { ...excerpt, lines: excerpt.lines.filter(({ number }) => number >= firstLine) };
}

/** A node in a quoted or folded string is placed at that string. */
export function locationOf(node: SourceNode, isKey = false): SourceLocation {
  const { text, at } = node.document;
  const start = blockStartOf(node, isKey) ?? spanOf(node, isKey)?.start;
  if (start !== undefined) return { file: text.file, ...text.position(start) };
  return "holder" in at ? locationOf(at.holder) : { file: text.file };
}

/** Gives the place that supplied a node, or else the nearest one above it that can be told. */
export function placeOf(node: SourceNode): SourceLocation {
  const written = writtenAs({ node, form: "object", isKey: node.value === undefined });
  if (written && written !== UNKNOWN && written.place) return written.place;
  const place = written && written !== UNKNOWN ? locationOf(written.node, written.isKey) : undefined;
  if (place?.line !== undefined || node.keys.length === 0) return place ?? { file: node.document.text.file };
  return placeOf(nodeAt(new SourceNode(node.document), node.keys.slice(0, -1)));
}

export function framedLocationOf(highlight: Highlight, sources: Sources, wantsExcerpt: boolean): SourceLocation {
  if (highlight.place) return highlight.place;
  const span = wantsExcerpt ? spanOf(highlight.node, highlight.isKey ?? false) : undefined;
  return { ...locationOf(highlight.node, highlight.isKey), excerpt: span && (() => frameOf(highlight, span, sources)) };
}

/** Moves a highlight on a block of text, or on the name of a file, to the first place in that text with these words. */
export function narrowedTo(words: string, highlight: Highlight, sources: Sources): Highlight {
  const { node, contentFile, template } = highlight;
  const text = contentFile ? sources.textOf(contentFile) : node.document.text;
  const span = contentFile ? { start: 0, end: Infinity } : node.text.includes("\n") && spanOf(node, false);
  if (!text || !span || template) return highlight;
  let offset = text.bytes.indexOf(words, span.start);
  // A second dollar sign escapes an expression.
  while (offset > 0 && text.bytes[offset - 1] === words.charCodeAt(0)) offset = text.bytes.indexOf(words, offset + 1);
  return offset >= 0 && offset < span.end
    ? { ...highlight, place: { file: text.file, ...text.position(offset) } }
    : highlight;
}
