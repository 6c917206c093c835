/** Gives a rendered object what its deployer adds to the top-level metadata. */

import { SourceNode } from "../../document/node.ts";
import { isNamespaced } from "../../model/kinds.ts";
import { derived, highlightOf, nodeAt } from "../../render/derived.ts";
import { nameOf, type RenderedObject } from "../../render/objects.ts";
import { groupOf } from "../../util/api-version.ts";
import { isMap } from "../../util/values.ts";
import type { Site } from "./controller.ts";

type Pairs = Record<string, string | SourceNode>;

export interface Additions {
  labels?: Pairs;
  annotations?: Pairs;
  /** Null takes the namespace away. */
  namespace?: string | null;
}

export function withMetadata(object: RenderedObject, { namespace, ...additions }: Additions): RenderedObject {
  const { node } = object;
  const written = node.get("metadata").value;
  const metadata = {
    ...(isMap(written) ? written : {}),
    ...(namespace !== undefined && { namespace: namespace ?? undefined }),
  };
  for (const [field, pairs] of Object.entries(additions)) {
    const own = node.get("metadata").get(field).value ?? {};
    const added = Object.entries(pairs).map(([key, value]) => [key, value instanceof SourceNode ? value.value : value]);
    // What is no map stays, so that the rules can say so.
    if (added.length > 0 && isMap(own)) Object.assign(metadata, { [field]: { ...own, ...Object.fromEntries(added) } });
  }
  const marked = derived({ ...(node.value as object), metadata }, node, (keys) => {
    const [top, field, key] = keys;
    const given =
      top === "metadata" && (field === "labels" || field === "annotations") && additions[field]?.[String(key)];
    return given instanceof SourceNode ? highlightOf(given) : { node: nodeAt(node, keys), form: "object" };
  });
  return { ...object, node: marked, bytes: undefined };
}

/** Gives undefined for a custom kind without its CRD. */
function isKnownClusterWide(object: RenderedObject, beside: RenderedObject[], site: Site): boolean | undefined {
  const { apiVersion, kind } = nameOf(object.node.value);
  const group = groupOf(apiVersion);
  if (!isNamespaced({ group, kind, version: "", plural: "" })) return true;
  if (!group.includes(".")) return false;
  const definition = [...beside, ...site.definitions()].find(
    ({ node }) =>
      node.get("spec").get("names").get("kind").text === kind && node.get("spec").get("group").text === group,
  );
  return definition && definition.node.field("spec.scope").text === "Cluster";
}

/** A custom kind without its CRD is taken to be namespaced, unless its name says otherwise and it names no namespace. */
export function isClusterWide(object: RenderedObject, beside: RenderedObject[], site: Site): boolean {
  const { kind, namespace } = nameOf(object.node.value);
  return isKnownClusterWide(object, beside, site) ?? (namespace === "" && /^Cluster[A-Z]|Class$/.test(kind));
}
