/** Finds the overlays that Flux Kustomizations and Argo CD Applications hold inline, which no build here applies. */

import { readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import { objectsIn } from "../../render/field-path.ts";
import type { Sources } from "../../render/sources.ts";
import { orElse } from "../../util/errors.ts";
import { keysOf } from "../../util/json-pointer.ts";
import { fieldsChanged } from "./changes.ts";

const GROUPS = ["kustomize.toolkit.fluxcd.io/", "argoproj.io/"];
const ARGO_SOURCES = ["spec.source", "spec.sources[]", "spec.template.spec.source", "spec.template.spec.sources[]"];
/** What these change cannot be told without a build. */
const OPAQUE_FIELDS = ["components[]", "namePrefix", "nameSuffix"];

export interface InlineOverlay {
  file: string;
  /** It may be applied to the file with this real path. */
  covers(path: string): boolean;
  /** It may read or write one of these fields, which are as `fieldsChanged` gives them. */
  touches(fields: string[]): boolean;
}

function fieldsOfPatch(patch: SourceNode): string[] {
  if (!Array.isArray(patch.value)) return fieldsChanged(undefined, patch.value, true);
  const pointers = patch.items().flatMap((operation) => [...operation.select("path"), ...operation.select("from")]);
  return pointers.map(({ text }) =>
    keysOf(text)
      .map((key) => (/^(?:\d+|-)$/.test(key) ? "" : JSON.stringify(key)))
      .join(""),
  );
}

async function overlayOf(path: SourceNode, settings: SourceNode, sources: Sources): Promise<InlineOverlay> {
  const embedded = await Promise.all(settings.select("patches[].patch").map((patch) => sources.embeddedIn(patch)));
  const isOpaque =
    embedded.some((documents) => documents.length === 0) ||
    OPAQUE_FIELDS.some((field) => settings.select(field).length > 0);
  const older = [...settings.select("patchesStrategicMerge[]"), ...settings.select("patchesJson6902[].patch")];
  const own = isOpaque ? [""] : [...embedded.flat(), ...older].flatMap(fieldsOfPatch);
  // The source's root is not known, and a variable may stand for any folder.
  const folder = posix.join("/", path.text.replace(/[^/]*(?:\{\{|\$\{).*/s, ""), "/");
  return {
    file: settings.document.path,
    covers: (file) => file.replaceAll(sep, "/").includes(folder),
    touches: (fields) => fields.some((field) => own.some((each) => each.startsWith(field) || field.startsWith(each))),
  };
}

export async function inlineOverlaysIn(file: string, sources: Sources): Promise<InlineOverlay[]> {
  const bytes = orElse(() => readFileSync(file), undefined);
  if (!GROUPS.some((group) => bytes?.includes(group))) return [];
  const overlays: InlineOverlay[] = [];
  for (const object of (await sources.read(file)).documents.flatMap(objectsIn)) {
    const [isFlux, isArgo] = GROUPS.map((group) => object.get("apiVersion").text.startsWith(group));
    if (isFlux) overlays.push(await overlayOf(object.field("spec.path"), object.field("spec"), sources));
    for (const source of isArgo ? ARGO_SOURCES.flatMap((field) => object.select(field)) : [])
      overlays.push(await overlayOf(source.field("path"), source.field("kustomize"), sources));
  }
  return overlays;
}
