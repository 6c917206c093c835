/** Words the documents of a file that gave no object, as errors or as skipped. */

import type { Input } from "../input/inputs.ts";
import type { SourceText } from "../input/source-text.ts";
import { isPlainlyOther, templateTagIn, UNRENDERED_TEMPLATE } from "../input/unreadable.ts";
import type { Added } from "./documents.ts";
import type { Results, Skipped } from "./results.ts";

const NO_MANIFEST = "not a Kubernetes manifest";
const NO_OBJECT = "holds no object";

/** Whether it was skipped for what it holds, rather than for its part in a chart or kustomization. */
export function lacksManifests({ reason }: Skipped): boolean {
  return reason === NO_MANIFEST || reason === NO_OBJECT;
}

/** With no line, since those of rendered text are not the file's. */
export function recordRenderedTroubles(results: Results, file: string, { troubles }: Added): void {
  for (const { status, text } of troubles) {
    if (status !== "other") results.errors.push({ file, message: `once rendered, ${text}` });
  }
}

export function recordTroubles(
  results: Results,
  text: SourceText,
  { objects, troubles }: Added,
  { isExpected, templateExcuse }: Input,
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
