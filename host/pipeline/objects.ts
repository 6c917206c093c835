/** Reads the objects of the input, for commands that need them and not findings. */

import { resolve } from "node:path";
import { type AddedFile, addDocuments } from "../document/parse.ts";
import { recordParseProblems, textOf } from "../document/parse-problems.ts";
import type { Reader } from "../model/checker.ts";
import { type Input, isAskedAbout } from "../model/input.ts";
import type { AddedObject, ObjectName } from "../model/records.ts";
import { type InputError, type Rendering, Results } from "../model/results.ts";
import type { SourceText } from "../model/source-text.ts";
import { UserError } from "../util/errors.ts";
import type { Collected } from "./collect.ts";
import type { Target } from "./options.ts";
import type { Pipeline } from "./pipeline.ts";
import { recordUnrendered } from "./unrendered.ts";

export interface InputObject extends ObjectName {
  /** kubectl reads it as this. It is text, since a JavaScript number cannot hold every 64-bit integer. */
  json: string;
  /** This is the document as it is written, if the object is the whole of one. */
  document?: string;
  file: string;
  /** A rendered object has no line. */
  line?: number;
  rendering?: Rendering;
}

export function placeOf({
  file,
  line,
  column,
  rendering,
}: Omit<InputError, "message"> & Pick<InputObject, "rendering">): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(":");
  if (!rendering) return place;
  return `${place} (rendered from ${rendering.path}${rendering.values ? ` with ${rendering.values}` : ""})`;
}

/** An item of a typed list, such as a PodList, takes its type from the list. */
function typedJson({ object: { apiVersion, kind }, json }: AddedObject): string {
  const written = JSON.parse(json);
  if (written.kind) return json;
  const type = JSON.stringify({ apiVersion, kind });
  if (json === "{}") return type;
  // Of two equal keys the later counts, so the type goes last if the item writes it as null.
  const isNull = "kind" in written || "apiVersion" in written;
  return isNull ? `${json.slice(0, -1)},${type.slice(1)}` : `${type.slice(0, -1)},${json.slice(1)}`;
}

function objectsOf(checker: Reader, input: Input, text: SourceText, { parts }: AddedFile): InputObject[] {
  const placed = parts.flatMap(({ id, toFile }) =>
    checker.objects(id).map((added) => ({
      added,
      offset: toFile({ start: added.position, end: added.position + 1 }).start,
    })),
  );
  const documents = checker.toJson(text.bytes);
  let index = 0;
  return placed
    .sort((a, b) => a.offset - b.offset)
    .map(({ added, offset }) => {
      while (index < documents.length - 1 && (documents[index]?.span.end ?? 0) <= offset) index++;
      const document = documents[index];
      // What the slower reader took was added as JSON, a document at a time.
      const isWhole = document?.status === "read" ? document.text === added.json : added.position === 0;
      return {
        ...added.object,
        json: isWhole ? added.json : typedJson(added),
        document: isWhole ? text.bytes.toString("utf8", document?.span.start, document?.span.end) : undefined,
        file: input.file,
        line: input.rendered ? undefined : text.position(offset).line,
        rendering: input.rendered?.by,
      };
    });
}

/** What is wrong with the input is left in `results`. */
export async function objectsIn(checker: Reader, input: Input, results: Results): Promise<InputObject[]> {
  const text = textOf(input, results);
  if (!text) return [];
  // Frees the previous file.
  checker.begin("{}", "{}");
  const added = await addDocuments(checker, text.bytes, 0);
  recordParseProblems(results, text, added, input);
  return objectsOf(checker, input, text, added);
}

/** The results say what could not be found or rendered. */
export async function collectInputs(
  pipeline: Pipeline,
  target: Target,
): Promise<{ collected: Collected; results: Results }> {
  const collected = await pipeline.collect(target).finally(() => pipeline.services.progress?.clear());
  const results = Object.assign(new Results(), { errors: collected.errors });
  recordUnrendered(results, collected);
  return { collected, results };
}

/** Gives all the objects, but for those of the `unread` files, or throws an error that lists what is unreadable. */
export async function collectObjects(
  pipeline: Pipeline,
  target: Target,
  unread: string[] = [],
): Promise<InputObject[]> {
  const { collected, results } = await collectInputs(pipeline, target);
  const reader = pipeline.services.modules.newReader();
  const passedOver = new Set(unread.map((file) => resolve(file)));
  const objects: InputObject[][] = [];
  for (const input of collected.sets.flat()) {
    if (isAskedAbout(input) && !passedOver.has(resolve(input.file)))
      objects.push(await objectsIn(reader, input, results));
  }
  if (results.errors.length === 0) return objects.flat();
  results.sort();
  throw new UserError(results.errors.map((error) => `${placeOf(error)}: ${error.message}`).join("\nerror: "));
}
