/** Words the documents of a file that gave no object, as errors or as skipped. */

import type { Input } from "../model/input.ts";
import type { Results, Skipped } from "../model/results.ts";
import { SourceText } from "../model/source-text.ts";
import { causeOf } from "../util/errors.ts";
import type { Added } from "./parse.ts";
import { isAnotherToolsFile, isPlainlyOther, templateTagIn, UNRENDERED_TEMPLATE } from "./unreadable.ts";

export const NO_OBJECT_FOUND = "found no Kubernetes object";
const NO_MANIFEST = "not a Kubernetes manifest";
const NO_OBJECT = "holds no object";

/** Whether it was skipped for what it holds, rather than for its part in a chart or kustomization. */
export function lacksManifests({ reason }: Skipped): boolean {
  return reason === NO_MANIFEST || reason === NO_OBJECT;
}

/** Gives undefined, and records why, if the input cannot be read. */
export function textOf(input: Input, results: Results): SourceText | undefined {
  try {
    return new SourceText(input.file, input.read());
  } catch (error) {
    results.errors.push({ file: input.file, message: `cannot read it: ${causeOf(error)}` });
    return undefined;
  }
}

export function recordTroubles(results: Results, text: SourceText, added: Added, input: Input): void {
  if (added.troubles.length === 0 && added.objects > 0) return;
  if (!input.rendered) recordWrittenTroubles(results, text, added, input);
  // These have no line, since those of rendered text are not the file's.
  for (const { status, text } of input.rendered ? added.troubles : [])
    if (status !== "other") results.errors.push({ file: input.file, message: `once rendered, ${text}` });
}

function recordWrittenTroubles(
  results: Results,
  text: SourceText,
  { objects, troubles }: Added,
  { isExpected, needsObject, templateExcuse }: Input,
): void {
  const { file, bytes } = text;
  const refused = troubles.filter(({ status }) => status === "refused");
  const tags = refused.map(({ span }) => templateTagIn(bytes, span));
  const firstTag = tags.find((tag) => tag !== undefined);
  const isOther =
    troubles.every(({ status }) => status === "other") ||
    (!isExpected &&
      !troubles.some(({ status }) => status === "malformed") &&
      isPlainlyOther(file, bytes, firstTag !== undefined));
  if (objects === 0 && isOther && needsObject && !isAnotherToolsFile(file, bytes)) {
    results.errors.push({ file, message: NO_OBJECT_FOUND });
    return;
  }

  if (objects === 0 && isOther) {
    results.skipped.push({ file, reason: troubles.length === 0 ? NO_OBJECT : NO_MANIFEST });
    return;
  }

  if (objects === 0 && firstTag !== undefined && templateExcuse) {
    results.skipped.push({ file, reason: templateExcuse });
    return;
  }

  if (firstTag !== undefined) results.errors.push({ file, ...text.position(firstTag), message: UNRENDERED_TEMPLATE });
  for (const { status, position, text: message } of [
    ...refused.filter((_, index) => tags[index] === undefined),
    ...troubles.filter(({ status }) => status !== "refused"),
  ]) {
    const { line, column } = text.position(position);
    if (status !== "other" || (objects > 0 && message !== "")) results.errors.push({ file, line, column, message });
    else if (objects > 0) results.skipped.push({ file, line, reason: NO_MANIFEST });
  }
}
