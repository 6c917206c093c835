/** Words the documents of a file that gave no object, as errors or as skipped. */

import type { Input } from "../model/input.ts";
import type { Results, Skipped } from "../model/results.ts";
import { SourceText } from "../model/source-text.ts";
import { causeOf } from "../util/errors.ts";
import { isAnotherToolsFile, isPlainlyOther, templateTagIn, UNRENDERED_TEMPLATE } from "./non-manifests.ts";
import type { AddedFile } from "./parse.ts";

export const NO_OBJECT_FOUND = "found no Kubernetes object";
const NO_MANIFEST = "not a Kubernetes manifest";
const NO_OBJECT = "holds no object";

/** A file may be skipped for what it holds, or for its part in a chart or kustomization. */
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

export function recordParseProblems(
  results: Results,
  text: SourceText,
  { objects, problems }: AddedFile,
  input: Input,
): void {
  if (problems.length === 0 && objects > 0) return;
  const { rendered, isExpected, needsObject, templateExcuse } = input;
  const { file, bytes } = text;
  if (rendered) {
    // These errors have no line, since the lines of rendered text are not the file's.
    for (const { status, text } of problems)
      if (status !== "other") results.errors.push({ file, message: `once rendered, ${text}` });
    return;
  }
  const refused = problems.filter(({ status }) => status === "refused");
  const tags = refused.map(({ span }) => templateTagIn(bytes, span));
  const firstTag = tags.find((tag) => tag !== undefined);
  const isOther =
    problems.every(({ status }) => status === "other") ||
    (!isExpected &&
      !problems.some(({ status }) => status === "malformed") &&
      isPlainlyOther(file, bytes, firstTag !== undefined));
  if (objects === 0 && isOther) {
    if (needsObject && !isAnotherToolsFile(file, bytes)) results.errors.push({ file, message: NO_OBJECT_FOUND });
    else results.skipped.push({ file, reason: problems.length === 0 ? NO_OBJECT : NO_MANIFEST });
    return;
  }
  if (objects === 0 && firstTag !== undefined && templateExcuse) {
    results.skipped.push({ file, reason: templateExcuse });
    return;
  }

  if (firstTag !== undefined) results.errors.push({ file, ...text.position(firstTag), message: UNRENDERED_TEMPLATE });
  for (const { status, position, text: message } of [
    ...refused.filter((_, index) => tags[index] === undefined),
    ...problems.filter(({ status }) => status !== "refused"),
  ]) {
    const { line, column } = text.position(position);
    if (status !== "other" || (objects > 0 && message !== "")) results.errors.push({ file, line, column, message });
    else if (objects > 0) results.skipped.push({ file, line, reason: NO_MANIFEST });
  }
}
