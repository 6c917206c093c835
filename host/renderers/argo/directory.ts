/** Reads a source that is a folder of manifests and Jsonnet. */

import { relative, sep } from "node:path";
import picomatch from "picomatch";
import type { SourceNode } from "../../document/node.ts";
import { derived, highlightOf, nodeAt } from "../../render/derived.ts";
import { objectsIn } from "../../render/field-path.ts";
import { locationOf } from "../../render/location.ts";
import { bareObject, nameOf, type RenderedObject } from "../../render/objects.ts";
import { orElse } from "../../util/errors.ts";
import { isWithin } from "../../util/paths.ts";
import { readText } from "../../workspace/text.ts";
import { type Blocked, faultAt, objectIdOf, unrenderedAt } from "../gitops/controller.ts";
import { renderJsonnet } from "./jsonnet.ts";
import type { Part, PartOutput } from "./part.ts";

const SKIP_MARK = "+argocd:skip-file-rendering";
const NO_MANIFEST = "one of its files is no manifest";

/** In Argo CD's patterns a wildcard crosses folders, so the separator is matched as a character like any other. */
function matcherOf(pattern: string): (path: string) => boolean {
  const flat = (text: string): string => text.replaceAll("/", "\u001f");
  // Braces around one item are no part of the name, and a set is negated with an exclamation mark.
  const glob = flat(pattern)
    .replace(/\*+/g, "*")
    .replace(/\{([^{},]*)\}/g, "$1")
    .replaceAll("[!", "[^");
  const matches = picomatch(glob, { dot: true, noextglob: true, nonegate: true });
  return (path) => matches(flat(path));
}

function filesOf({ spec, source: { files }, folder }: Part): string[] {
  const directory = spec.get("directory");
  const [include, exclude] = [directory.get("include").text, directory.get("exclude").text];
  const isIncluded = include ? matcherOf(include) : () => true;
  const isExcluded = exclude ? matcherOf(exclude) : () => false;
  return files
    .filesIn(folder, () => directory.get("recurse").value === true)
    .filter((file) => {
      const path = relative(folder, file).replaceAll(sep, "/");
      return /\.(?:ya?ml|json|jsonnet)$/.test(path) && isIncluded(path) && !isExcluded(path);
    });
}

function objectOf(written: SourceNode, { source, spec }: Part): RenderedObject {
  const { kind, namespace, name } = nameOf(written.value);
  const root = source.foreign.find((each) => isWithin(each, written.document.path));
  const at = spec.get("path");
  const inForeignFile = (path: string): SourceNode =>
    derived(written.value, at, (keys) => {
      const template = { ...locationOf(nodeAt(written, keys)), file: path.replaceAll(sep, "/") };
      return { ...highlightOf(at), template };
    });
  const node = root ? inForeignFile(relative(root, written.document.path)) : written;
  const identity = JSON.stringify([written.document.path, kind, name, namespace]);
  return { ...bareObject(node, identity), writtenName: { namespace, name } };
}

export async function renderDirectory(part: Part): Promise<PartOutput> {
  const { application, source, site } = part;
  const { sources, workspace } = site.context;
  const output = { objects: [] as RenderedObject[], unrendered: [], reads: [], shaping: [] } as PartOutput & {
    objects: RenderedObject[];
  };
  const block = (blocked: Blocked): unknown => output.unrendered.push(unrenderedAt(application, blocked, true));
  for (const file of filesOf(part).map((each) => source.files.realPath(each))) {
    const text = orElse(() => readText(workspace, file).toString(), "");
    if (text.includes(SKIP_MARK)) continue;
    if (file.endsWith(".jsonnet")) {
      const { objects, reads, blocked } = await renderJsonnet(file, part);
      output.objects.push(...objects);
      output.reads.push(...reads);
      output.shaping.push(...reads);
      if (blocked) block(blocked);
      continue;
    }
    const { documents, error } = await sources.read(file);
    const objects = documents.flatMap(objectsIn);
    const firstStray = objects.findIndex(({ value }) => nameOf(value).kind === "");
    const stray = objects[firstStray];
    const good = stray ? objects.slice(0, firstStray) : objects;
    // Argo CD passes over a file that does not look like a manifest.
    if (good.length === 0 && !["apiVersion", "kind", "metadata"].every((key) => new RegExp(`${key}"?:`).test(text)))
      continue;
    output.reads.push(file);
    output.objects.push(
      ...objects.filter(({ value }) => nameOf(value).kind !== "").map((object) => objectOf(object, part)),
    );
    const remedy = 'mend the file, or list it under the directory\'s "exclude"';
    if (error) {
      const { message: detail, ...place } = error;
      output.unrendered.push({
        ...place,
        object: objectIdOf(application),
        cause: NO_MANIFEST,
        detail,
        remedy,
        isFault: true,
        isPartial: true,
      });
    } else if (stray) block(faultAt(stray, NO_MANIFEST, "it has a document without a kind", remedy));
  }
  return output;
}
