/** Runs Kustomize for a deployer: on a kustomization that it has edited, or on objects that it has rendered. */

import { join, resolve } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import { composed, fieldsOf } from "../../render/derived.ts";
import type { RenderedObject } from "../../render/objects.ts";
import { Artifact } from "../../workspace/artifact.ts";
import { type Built, buildObjects } from "../kustomize/build.ts";
import { Graph } from "../kustomize/graph.ts";
import type { Site } from "./controller.ts";

const OBJECTS_FILE = "objects.yaml";

/** Kustomize reads a field in any letter case, so an edit replaces every spelling of it. */
export function editedKustomization(
  own: SourceNode | undefined,
  edits: Record<string, unknown>,
  owner: SourceNode,
): SourceNode {
  const edited = Object.entries(edits).filter(([, value]) => value !== undefined);
  const isKept = ([key]: [string, unknown]): boolean =>
    !edited.some(([field]) => field.toLowerCase() === key.toLowerCase());
  const kept = Object.entries(own ? fieldsOf(own) : {}).filter(isKept);
  return composed(Object.fromEntries([...kept, ...edited]), own ?? owner);
}

/** `edits` are the fields of a kustomization, and `owner` is the node that asks for them. */
export async function transformed(
  objects: RenderedObject[],
  edits: Record<string, unknown>,
  owner: SourceNode,
  { context }: Site,
): Promise<Built> {
  const folder = resolve("/post-renderer");
  const file = join(folder, OBJECTS_FILE);
  const files = new Artifact(context.workspace, folder, { added: new Map([[file, [file]]]) });
  const kustomization = editedKustomization(undefined, { resources: [OBJECTS_FILE], ...edits }, owner);
  const root = await new Graph(context, { files }).load(join(folder, "kustomization.yaml"), kustomization);
  return buildObjects(root, context, { given: new Map([[file, objects.map(({ node }) => node)]]) });
}
