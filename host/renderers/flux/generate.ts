/** Makes the kustomization that Flux builds: the folder's own or a generated one, with the Kustomization's edits. */

import { join, relative, sep } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import { fieldsOf } from "../../render/derived.ts";
import { objectsIn } from "../../render/field-path.ts";
import { nameOf } from "../../render/objects.ts";
import type { Sources } from "../../render/sources.ts";
import { isMap } from "../../util/values.ts";
import type { Artifact } from "../../workspace/artifact.ts";
import { typeOf } from "../../workspace/workspace.ts";
import { editedKustomization } from "../gitops/builds.ts";
import { kustomizationIn, type Obstacle } from "../kustomize/kustomization.ts";
import { fault, unreadable } from "../kustomize/obstacles.ts";
import { isRemote } from "../kustomize/references.ts";

export interface Generated {
  marker: string;
  /** It is undefined if the folder's own cannot be read. */
  kustomization?: SourceNode;
  /** What these name is left out, so that the rest can be built. */
  obstacles: Obstacle[];
  /** Flux reads these files too, and fails on them. */
  refused: string[];
  /** Flux takes no JSON into a kustomization that it generates, and nothing that the source lacks. */
  passedOver: string[];
}

/** Kustomize passes over a null, and takes a List by its items. */
function isObject(document: SourceNode): boolean {
  const { apiVersion, kind, name } = nameOf(document.value);
  const isEmpty = isMap(document.value) && Object.keys(document.value).length === 0;
  return (
    isEmpty ||
    (apiVersion !== "" &&
      kind !== "" &&
      (name !== "" || kind.endsWith("List") || document.field("metadata.name").value !== undefined))
  );
}

async function scan(folder: string, files: Artifact, sources: Sources, generated: Generated): Promise<string[]> {
  const resources: string[] = [];
  const add = (path: string): unknown => resources.push(`./${relative(folder, path).replaceAll(sep, "/")}`);
  const enters = (inner: string): boolean => !(kustomizationIn(files, inner) && add(inner));
  const all = files.filesIn(folder, enters);
  generated.passedOver = [
    ...all.filter((file) => !/\.ya?ml$/.test(file)).map((file) => files.realPath(file)),
    ...files.hiddenIn(folder),
  ];
  for (const path of all.filter((file) => /\.ya?ml$/.test(file))) {
    const { documents, error } = await sources.read(files.realPath(path));
    const stray = documents.flatMap(objectsIn).find((document) => !isObject(document));
    const detail =
      "it is no object with an apiVersion, a kind and a name, and Flux applies every YAML file of a folder without a kustomization";
    const obstacle = error
      ? unreadable(error)
      : stray && fault(stray, detail, "move the file, list it in .sourceignore, or add a kustomization");
    if (obstacle) generated.obstacles.push({ ...obstacle, cause: "one of its files is no manifest" });
    if (obstacle) generated.refused.push(files.realPath(path));
    else add(path);
  }
  return resources.sort();
}

/** An entry for an image that is listed already changes only the halves that it gives. */
function imagesOf(own: SourceNode[], given: SourceNode[]): unknown[] {
  const images = own.map(fieldsOf);
  for (const entry of given) {
    const { name, newName, newTag, digest } = fieldsOf(entry);
    const known = images.find((image) => image.name?.text === name?.text);
    if (!known) images.push({ name, newName, newTag, digest } as Record<string, SourceNode>);
    else Object.assign(known, newName?.text && { newName }, (newTag?.text || digest?.text) && { newTag, digest });
  }
  return images;
}

/** Gives the fields of a kustomization that a Kustomization or a post-renderer adds to `own`. */
export function patchesOf(spec: SourceNode, own?: SourceNode): Record<string, unknown> {
  const appended = (field: string, items: unknown[]) =>
    items.length > 0 ? [...(own?.select(`${field}[]`) ?? []), ...items] : undefined;
  const [patches, images] = [spec.select("patches[]"), spec.select("images[]")];
  // Only the beta versions of Flux's API have the two older kinds, as objects and not as text.
  const operations = spec
    .select("patchesJson6902[]")
    .map((entry) => ({ target: entry.get("target"), patch: JSON.stringify(entry.get("patch").value) }));
  return {
    patches: appended(
      "patches",
      patches.map((entry) => ({ patch: entry.get("patch"), target: entry.get("target") })),
    ),
    patchesStrategicMerge: appended(
      "patchesStrategicMerge",
      spec.select("patchesStrategicMerge[]").map(({ value }) => JSON.stringify(value)),
    ),
    patchesJson6902: appended("patchesJson6902", operations),
    images: images.length > 0 ? imagesOf(own?.select("images[]") ?? [], images) : undefined,
  };
}

export async function generate(
  spec: SourceNode,
  folder: string,
  files: Artifact,
  sources: Sources,
): Promise<Generated> {
  const found = kustomizationIn(files, folder);
  const generated: Generated = {
    marker: found ?? join(folder, "kustomization.yaml"),
    obstacles: [],
    refused: [],
    passedOver: [],
  };
  const { documents, error } = found ? await sources.read(files.realPath(found)) : { documents: [] };
  const [own] = documents;
  if (error || (own && !isMap(own.value))) return generated;

  const components = spec.select("components[]").filter((entry) => {
    const isLocal = !isRemote(entry.text) && !entry.text.startsWith("/");
    if (!isLocal)
      generated.obstacles.push(fault(entry, "a component must be local and relative", "start it at the path"));
    return isLocal && (spec.get("ignoreMissingComponents").value !== true || typeOf(files, join(folder, entry.text)));
  });
  const given = (field: string): SourceNode | undefined => spec.select(field)[0];
  const isBare = found !== undefined && !own?.select("resources[]").length;
  const edits = {
    resources: found ? (isBare ? [] : undefined) : await scan(folder, files, sources, generated),
    ...{ namespace: given("targetNamespace"), namePrefix: given("namePrefix"), nameSuffix: given("nameSuffix") },
    ...patchesOf(spec, own),
    components: components.length > 0 ? [...(own?.select("components[]") ?? []), ...components] : undefined,
    // Flux sets this so that Kustomize does not take the file for empty.
    buildMetadata:
      spec.select("buildMetadata[]").length > 0 ? given("buildMetadata") : isBare ? ["originAnnotations"] : undefined,
  };
  return { ...generated, kustomization: editedKustomization(own, edits, spec.get("path")) };
}
