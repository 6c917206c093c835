/**
 * Tells the builds that load Kubernetes' schema and find nothing in it. Kustomize loads it at its first strategic merge
 * patch, which takes five times as long as the rest of a small build, even if only a HelmRelease or the like is patched.
 */

import type { SourceNode } from "../../document/node.ts";
import { BUILT_IN, isNamespaced, kindName } from "../../model/kinds.ts";
import type { Sources } from "../../render/sources.ts";
import { groupOf } from "../../util/api-version.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { isMap } from "../../util/values.ts";
import type { Kustomization } from "./kustomization.ts";
import type { Lineage } from "./lineage.ts";

/** Apart from `patches`, none of these merges objects, changes their kinds or names a schema. */
const HARMLESS_FIELDS =
  `apiVersion kind metadata resources components patches namespace namePrefix nameSuffix images replicas
  labels commonLabels commonAnnotations configMapGenerator secretGenerator generatorOptions buildMetadata`.split(/\s+/);
/** Before 4.4 the schema also told which kinds have no namespace. */
const NAMESPACED = new Set(BUILT_IN.filter(isNamespaced).map(kindName));
/** A comment may give a field's schema by reference. */
const REFERENCE = '"$ref"';

function mayBeInSchema(group: string): boolean {
  return !group.includes(".") || group.endsWith(".k8s.io");
}

/** Kustomize looks up every map with an apiVersion that it meets, however deep. */
function holdsBuiltIn(value: unknown): boolean {
  if (isMap(value) && "apiVersion" in value && mayBeInSchema(groupOf(String(value.apiVersion)))) return true;
  return typeof value === "object" && value !== null && Object.values(value).some(holdsBuiltIn);
}

function isSchemaless({ value, document }: SourceNode): boolean {
  return !holdsBuiltIn(value) && !document.text.bytes.includes(REFERENCE);
}

/** Gives the kinds that an entry of `patches` merges into, and undefined for any that is in doubt. */
async function mergedKinds(entry: SourceNode, node: Kustomization, sources: Sources): Promise<(string | undefined)[]> {
  const { patch, path, target, ...others } = isMap(entry.value) ? entry.value : {};
  const file = node.realPaths.get(String(path));
  const bytes = typeof patch === "string" ? Buffer.from(patch) : file && sources.textOf(file)?.bytes;
  if (!bytes || bytes.includes(REFERENCE) || (patch && path) || Object.keys(others).length > 0) return [undefined];
  const { documents, fault } = await sources.parse(bytes);
  if (fault) return [undefined];
  return documents.flatMap(({ value }) => {
    // A JSON patch needs no schema, but it may make an object that a later patch needs one for.
    if (Array.isArray(value)) return /apiVersion|kind/.test(JSON.stringify(value)) ? undefined : [];
    const kinds = target ? entry.select("target.kind").map(({ text }) => text) : [isMap(value) && value.kind];
    const [kind, other] = kinds;
    // A target's kind is a pattern, and a List stands for its items.
    const isPlain = typeof kind === "string" && other === undefined && /^\w+$/.test(kind) && !kind.endsWith("List");
    return isPlain && !holdsBuiltIn(value) ? kind : undefined;
  });
}

export async function loadsSchemaInVain(root: Kustomization, lineages: Lineage[], sources: Sources): Promise<boolean> {
  const nodes = root.closure();
  const isHarmless = ({ root, obstacles }: Kustomization): boolean =>
    obstacles.length === 0 && Object.keys(root?.value ?? {}).every((key) => HARMLESS_FIELDS.includes(key));
  const isPlaced = (each: Lineage): boolean => !mayBeInSchema(each.group) || NAMESPACED.has(kindName(each));
  if (!nodes.every(isHarmless) || !lineages.every(isPlaced)) return false;
  const kinds = await flatMapAsync(nodes, (node) =>
    flatMapAsync(node.root?.select("patches[]") ?? [], (entry) => mergedKinds(entry, node, sources)),
  );
  const merged = lineages.filter(({ kind }) => kinds.includes(kind));
  if (kinds.includes(undefined) || merged.length === 0) return false;
  // A file that only Kustomize can read may hold any object.
  const files = await Promise.all(nodes.flatMap((node) => node.files.map((file) => sources.read(file))));
  return files.every(({ error }) => !error) && merged.every((each) => !each.isGenerated && isSchemaless(each.origin));
}
