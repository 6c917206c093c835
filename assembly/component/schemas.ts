/** This file has the calls by which the host supplies JSON Schemas, and learns which objects had no schema. */
import { JsonReader } from "../document/json-reader";
import { Source } from "../document/source";
import { FileRun } from "../files/file-run";
import { GapCause } from "../kubernetes/schema-gaps";
import { keep } from "../memory/arena";
import { hasBuiltInSchema } from "../schema/built-in";
import { writeEntry, writeSpan } from "./findings";
import { Records } from "./records";

/** This writes `schema-need`s. */
export function writeNeeds(list: Records, run: FileRun, withBuiltIn: bool): void {
  for (let i = 0; i < run.entries.length; i++) {
    const entry = run.entries[i];
    const resource = entry.resource;
    const isBuiltIn = !resource.group.includes(".") || hasBuiltInSchema(resource);
    if (entry.isContext || (isBuiltIn && !withBuiltIn) || run.definitions!.of(resource) !== null) continue;
    list.next().word(i).word(entry.sourceId).string(resource.apiVersion).string(resource.kind);
    list.word(isBuiltIn ? 1 : 0);
  }
}

export function assignSchemaIn(run: FileRun, bytes: usize, size: usize): bool {
  const assigned = new JsonReader(new Source(bytes, bytes + size)).readAll();
  if (assigned === null) return false;
  for (let index = assigned.get("objects").firstChild; index !== null; index = index!.next) {
    const at = index.integerOr(-1);
    if (<u64>at < <u64>run.entries.length) run.entries[<i32>at].resource.assignedSchema = assigned;
  }
  keep();
  return true;
}

/** This writes a `gap` for each object that had no schema, so that the host can count them as it counts all objects. */
export function writeMissingSchemas(list: Records, run: FileRun): void {
  for (let i = 0; i < run.entries.length; i++) {
    const entry = run.entries[i];
    if (!entry.resource.hadNoSchema) continue;
    list.next().word(GapCause.NoSchema).string("").word(1);
    writeSpan(writeEntry(list, entry).string(""), entry.resource.root.get("kind"), entry);
  }
}
