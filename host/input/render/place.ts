/** Turns a spot into a line, a column and a code frame. */

import type { Place } from "../../check/results.ts";
import { isMap } from "../../config/settings.ts";
import { keysOf } from "../../json-pointer.ts";
import { type Excerpt, excerptOf, mergedSpans } from "../../report/excerpt.ts";
import type { Span } from "../../runtime/checker.ts";
import type { Value } from "../yaml/values.ts";
import { layoutOf, spanOf } from "./positions.ts";
import { scalarsIn } from "./redact.ts";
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

/** The module judges a value by the keys above it, so each is put where its operation would put it. */
function secretsOfOperations(operations: Spot, sources: Sources): string[] {
  return operations.items().flatMap((operation) => {
    const { value } = operation.get("value");
    const keys = keysOf(operation.get("path").text);
    // Whether an argument or a variable's value is secret depends on a neighbour that the patch does not show.
    if (!isMap(value) && !Array.isArray(value) && /^(?:value|-|\d+)$/.test(keys.at(-1) ?? "")) return scalarsIn(value);
    return sources.secretsIn(keys.reduceRight((inner, key) => ({ [key]: inner }), value)) ?? scalarsIn(value);
  });
}

function secretValues({ spot, form }: Mark, sources: Sources): string[] | undefined {
  const { fragment, keys } = spot;
  if (form === "object") return sources.secretsIn(fragment.value);
  if (form === "operations") return secretsOfOperations(new Spot(fragment), sources);
  return SHOWN_SETTINGS.test(String(keys[0]))
    ? sources.secretsIn([new Spot(fragment).get(keys[0] ?? "").value])
    : undefined;
}

/** False if a value was replaced by a repeated key, since nothing is known about that one. */
function collectScalars(value: Value, scalars: Value[]): boolean {
  if (value.scalar !== undefined) scalars.push(value);
  return (
    (value.items ?? []).every((item) => collectScalars(item, scalars)) &&
    [...(value.entries?.values() ?? [])].every((entry) => !entry.replaces && collectScalars(entry.value, scalars))
  );
}

function frameOf(mark: Mark, span: Span, sources: Sources): Excerpt | undefined {
  const { fragment, keys } = mark.spot;
  const { text } = fragment;
  const layout = layoutOf(fragment);
  const secrets = secretValues(mark, sources);
  if (!layout || !secrets) return undefined;
  // A merge key can drop a value from the document, which then is not searched for secrets.
  if (/<<\s*:/.test(text.bytes.toString("latin1", layout.span.start, layout.span.end))) return undefined;
  const section = mark.form === "settings" ? layout.root.entries?.get(String(keys[0])) : undefined;
  const scalars: Value[] = [];
  if (!collectScalars(section?.value ?? layout.root, scalars)) return undefined;

  // Only this part of the file has been searched for secrets.
  const start = section ? layout.bytesOf(section.key).start : layout.span.start;
  const end = section ? layout.bytesOf(scalars.at(-1) ?? section.value).end : layout.span.end;
  const rest = text.bytes.toString("latin1", end, text.lineSpan(text.position(end).line).end);
  if (span.start < start) return undefined;
  const isSecret = new Set(secrets);
  const hidden = scalars.filter(({ scalar }) => isSecret.has(String(scalar))).map(layout.bytesOf);
  if (start > 0) hidden.push({ start: 0, end: start });
  if (!/^[\s\]}]*(?:#.*)?$/.test(rest)) hidden.push({ start: end, end: text.bytes.length });

  const excerpt = excerptOf(text, span, mergedSpans(hidden));
  const firstLine = text.position(section ? start : layout.bytesOf(layout.root).start).line;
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
