/** The objects of the input, for commands that need the objects themselves rather than findings. */
import { type Added, addDocuments } from "../check/documents.ts";
import { type InputError, type Rendering, Results } from "../check/results.ts";
import { recordRenderedTroubles, recordTroubles } from "../check/troubles.ts";
import { causeOf, UserError } from "../errors.ts";
import type { AddedObject, Checker, ObjectName } from "../runtime/checker.ts";
import type { Input } from "./inputs.ts";
import { SourceText } from "./source-text.ts";

export interface InputObject extends ObjectName {
  /** What kubectl reads. Text, since a JavaScript number cannot hold every 64-bit integer. */
  json: string;
  /** The document as it is written, if the object is the whole of one. */
  document?: string;
  file: string;
  /** Absent for a rendered object. */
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

function objectsOf(checker: Checker, input: Input, text: SourceText, { parts }: Added): InputObject[] {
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

async function readInput(checker: Checker, input: Input, results: Results): Promise<InputObject[]> {
  let text: SourceText;
  try {
    text = new SourceText(input.file, input.read());
  } catch (error) {
    results.errors.push({ file: input.file, message: `cannot read it: ${causeOf(error)}` });
    return [];
  }
  // Frees the previous file.
  checker.begin("{}", "{}");
  const added = await addDocuments(checker, text.bytes, 0);
  if (input.rendered) recordRenderedTroubles(results, input.file, added);
  else if (added.troubles.length > 0) recordTroubles(results, text, added, input);
  return objectsOf(checker, input, text, added);
}

/** All or nothing: throws an error that lists what is unreadable, `earlier` faults included. */
export async function readObjects(checker: Checker, inputs: Input[], earlier: InputError[]): Promise<InputObject[]> {
  const results = new Results();
  results.errors = [...earlier];
  const objects: InputObject[][] = [];
  for (const input of inputs) {
    // A rendering also holds the objects of files that were excluded or not named, which have no identity.
    if (!input.rendered || input.rendered.identity !== undefined)
      objects.push(await readInput(checker, input, results));
  }
  if (results.errors.length === 0) return objects.flat();
  results.sort();
  throw new UserError(results.errors.map((error) => `${placeOf(error)}: ${error.message}`).join("\nerror: "));
}
