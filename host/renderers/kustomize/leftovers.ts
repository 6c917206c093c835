/** Takes out of a build what is meant for objects that were left out, since Kustomize would fail for want of them. */

import type { SourceNode } from "../../document/node.ts";
import { objectsIn } from "../../render/field-path.ts";
import type { Sources } from "../../render/sources.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { isMap } from "../../util/values.ts";
import type { Kustomization } from "./kustomization.ts";
import type { Lineage } from "./lineage.ts";
import { isInline } from "./references.ts";
import { namedBy, selectedBy, type Target } from "./targets.ts";

const SCALED_KINDS = ["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"];

async function dropFrom(node: Kustomization, root: SourceNode, lineages: Lineage[], sources: Sources): Promise<void> {
  const exists = (target: Target): boolean => lineages.some(target);
  const documentsOf = async (inline: SourceNode | undefined, { text }: SourceNode): Promise<SourceNode[]> => {
    const path = node.realPaths.get(text);
    return inline ? sources.embeddedIn(inline) : path ? (await sources.read(path)).documents : [];
  };
  const keepUsable = (entry: SourceNode, documents: SourceNode[], wrap: (text: string) => unknown): void => {
    const patches = documents.filter(({ value }) => isMap(value)).flatMap(objectsIn);
    const kept = patches.filter((patch) => exists(namedBy(patch))).map(({ value }) => JSON.stringify(value));
    if (kept.length < patches.length)
      node.rewrites.set(entry, kept.length > 0 ? wrap(kept.map((text) => `---\n${text}\n`).join("")) : undefined);
  };
  for (const entry of root.select("patches[]").filter((each) => each.select("target").length === 0))
    keepUsable(entry, await documentsOf(entry.select("patch")[0], entry.field("path")), (patch) => ({ patch }));
  for (const entry of root.select("patchesStrategicMerge[]"))
    keepUsable(entry, await documentsOf(isInline(entry.text) ? entry : undefined, entry), (patch) => patch);

  const isUsable = (replacement: SourceNode): boolean =>
    replacement.select("source").every((source) => exists(selectedBy(source)));
  const filed = (entry: SourceNode) => flatMapAsync(entry.select("path"), (path) => documentsOf(undefined, path));
  for (const entry of root.select("replacements[]")) {
    const all = [entry, ...(await filed(entry)).flatMap((each) => [each, ...each.items()])];
    if (!all.every(isUsable)) node.rewrites.set(entry, undefined);
  }
  const amendsNothing = (generator: SourceNode): boolean =>
    /^(?:merge|replace)$/.test(generator.field("behavior").text) &&
    lineages.some(({ origin }) => origin.value === generator.value);
  const needless = [
    ...root
      .select("replicas[]")
      .filter(
        (entry) =>
          !exists(({ kind, names }) => SCALED_KINDS.includes(kind) && names.includes(entry.field("name").text)),
      ),
    ...root.select("vars[]").filter((entry) => !exists(selectedBy(entry.field("objref")))),
    ...[...root.select("configMapGenerator[]"), ...root.select("secretGenerator[]")].filter(amendsNothing),
  ];
  for (const entry of needless) node.rewrites.set(entry, undefined);
}

/** `lineages` are those of all the objects that the build still has. */
export async function dropLeftovers(root: Kustomization, lineages: Lineage[], sources: Sources): Promise<void> {
  for (const node of root.closure()) if (node.root) await dropFrom(node, node.root, lineages, sources);
}
