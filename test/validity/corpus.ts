/** The objects of the outside corpus, as JSON. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shared } from "../support/shared.ts";
import { valuesOf } from "../support/yaml-readers.ts";

// biome-ignore lint/suspicious/noExplicitAny: a mutated object may have any shape
export type Manifest = Record<string, any>;

export interface Sample {
  /** Where it came from, and what was done to it. */
  origin: string;
  object: Manifest;
}

export const CRD_FOLDER = shared("corpus/crds");
export const MANIFEST_FOLDER = shared("corpus/manifests");

function objectsOf(document: unknown): Manifest[] {
  const { apiVersion, kind, items } = (document ?? {}) as Manifest;
  if (typeof apiVersion !== "string" || typeof kind !== "string") return [];
  return Array.isArray(items) ? items.flatMap(objectsOf) : [document as Manifest];
}

/** In the order of their paths. A file that is no YAML, such as a template, has none. */
export function samplesIn(folder: string): Sample[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    /\.(ya?ml|json)$/.test(file),
  );
  return files.sort().flatMap((file) => {
    const documents = valuesOf(readFileSync(join(folder, file), "utf8"));
    const objects = Array.isArray(documents) ? documents.flatMap(objectsOf) : [];
    return objects.map((object) => ({ origin: `${file}: ${object.kind} ${object.metadata?.name}`, object }));
  });
}
