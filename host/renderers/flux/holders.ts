/** Tells a ConfigMap or a Secret that only the cluster has from one whose name is wrong. */

import { distance } from "fastest-levenshtein";
import type { SourceNode } from "../../document/node.ts";
import { type Blocked, type Deployed, faultAt, type Site } from "../gitops/controller.ts";
import { HASH_SUFFIX } from "../kustomize/lineage.ts";

/** `reference` is an entry of `list`, which is `valuesFrom` or `substituteFrom`, and leads to nothing in the input. */
export function misnamed(
  reference: SourceNode,
  list: SourceNode[],
  namespace: string,
  site: Site,
): Blocked | undefined {
  const [kind, at] = [reference.get("kind").text, reference.get("name")];
  const isGenerated = ({ name }: Deployed): boolean => name.name.replace(HASH_SUFFIX, "") === at.text;
  // Secrets are mostly made in the cluster, and numbered names differ on purpose.
  const isAlike = ({ name: { name } }: Deployed): boolean =>
    kind === "ConfigMap" &&
    distance(name, at.text) <= (at.text.length > 8 ? 2 : 1) &&
    name.replace(/\d/g, "") !== at.text.replace(/\d/g, "") &&
    !list.some((each) => each.get("name").text === name);
  const isMeant = (object: Deployed): boolean =>
    [namespace, ""].includes(object.name.namespace) && (isGenerated(object) || isAlike(object));
  const [meant] = reference.get("optional").value === true ? [] : site.all(kind, isMeant);
  if (!meant) return undefined;
  const remedy = isGenerated(meant)
    ? "set disableNameSuffixHash, or give Kustomize a nameReference for this field"
    : "correct the name";
  return faultAt(
    at,
    `its ${kind} has another name`,
    `it asks for "${at.text}", and the cluster gets "${meant.name.name}"`,
    remedy,
  );
}
