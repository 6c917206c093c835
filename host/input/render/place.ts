/** Turns a spot into a line, a column and a code frame. */

import { mergedSpans } from "../../check/masked-spans.ts";
import type { Place } from "../../check/results.ts";
import { isMap } from "../../config/settings.ts";
import { keysOf } from "../../json-pointer.ts";
import { type Excerpt, excerptOf, LINES_BEFORE } from "../../report/excerpt.ts";
import type { Span } from "../../runtime/checker.ts";
import { gapsBetween } from "../yaml/gaps.ts";
import type { Value } from "../yaml/values.ts";
import { layoutOf, spanOf } from "./positions.ts";
import type { Sources } from "./sources.ts";
import { Spot } from "./spot.ts";

/** A spot, and how to show it. */
export interface Mark {
  spot: Spot;
  /** Whether its key is meant, as for the parent of a missing field. */
  isKey?: boolean;
  /** What its document is: a manifest or one in part, a JSON patch, or settings for Kustomize. */
  form: "object" | "operations" | "settings";
}

/** The fields of Kustomize's settings that hold no embedded document and no generator's data. */
const SHOWN_SETTINGS = /^(?:images?|imageTag|labels|common\w+|annotations|namespace|replicas?|replacements)$/i;

const OPERATION_FIELDS = ["op", "path", "from", "value"];

/** The module judges a value by the keys above it, so each is put where its operation would put it. */
function secretsOfOperation(operation: Spot, sources: Sources): string[] {
  if (!isMap(operation.value)) return sources.secretsIn({ args: operation.value });
  const keys = keysOf(operation.get("path").text);
  const placed = keys.reduceRight(
    (inner, key) => (/^(?:-|\d+)$/.test(key) ? [inner] : { [key]: inner }),
    operation.get("value").value,
  );
  const strays = Object.entries(operation.value).filter(([key]) => !OPERATION_FIELDS.includes(key));
  return [...sources.secretsIn(keys.length > 0 ? placed : { args: placed }), ...sources.secretsIn({ args: strays })];
}

function secretValues({ spot, form }: Mark, sources: Sources): string[] | undefined {
  const whole = new Spot(spot.fragment);
  if (form === "object") return sources.secretsIn(whole.value);
  if (form === "operations") return whole.items().flatMap((operation) => secretsOfOperation(operation, sources));
  const section = String(spot.keys[0]);
  return SHOWN_SETTINGS.test(section) ? sources.secretsIn({ [section]: whole.get(section).value }) : undefined;
}

/** Its keys and scalars. */
function tokensOf(value: Value): Value[] {
  if (value.items) return value.items.flatMap(tokensOf);
  return value.entries
    ? [...value.entries.values()].flatMap((entry) => [entry.key, ...tokensOf(entry.value)])
    : [value];
}

function frameOf(mark: Mark, span: Span, sources: Sources): Excerpt | undefined {
  const { fragment, keys } = mark.spot;
  const { text } = fragment;
  const layout = layoutOf(fragment);
  const secrets = secretValues(mark, sources);
  if (!layout || !secrets) return undefined;
  // Only this part of the file has been judged.
  const section = mark.form === "settings" ? layout.root.entries?.get(String(keys[0])) : undefined;
  const judged = section ? [section.key, ...tokensOf(section.value)] : tokensOf(layout.root);
  const firstLine = text.position(layout.bytesOf(section?.key ?? layout.root).start).line;
  const { line } = text.position(span.start);
  if (line < firstLine) return undefined;

  const isSecret = new Set(secrets);
  const lines = { start: text.lineSpan(Math.max(firstLine, line - LINES_BEFORE)).start, end: text.lineSpan(line).end };
  const tokens = judged.map((token) => ({ ...layout.bytesOf(token), text: String(token.scalar) }));
  const hidden = tokens.filter(
    ({ start, end, text: scalar }) => isSecret.has(scalar) || text.bytes.subarray(start, end).includes("\n"),
  );
  const excerpt = excerptOf(text, span, mergedSpans([...hidden, ...gapsBetween(text.bytes, lines, tokens)]));
  return { ...excerpt, lines: excerpt.lines.filter(({ number }) => number >= firstLine) };
}

/** A spot in a quoted or folded string is placed at that string. */
export function placeOf(spot: Spot, isKey = false): Place {
  const { text, at } = spot.fragment;
  const span = spanOf(spot, isKey);
  if (span) return { file: text.file, ...text.position(span.start) };
  return "holder" in at ? placeOf(at.holder) : { file: text.file };
}

export function framedPlaceOf(mark: Mark, sources: Sources, wantsExcerpt: boolean): Place {
  const span = wantsExcerpt ? spanOf(mark.spot, mark.isKey ?? false) : undefined;
  return { ...placeOf(mark.spot, mark.isKey), excerpt: span && frameOf(mark, span, sources) };
}
