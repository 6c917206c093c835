/** Holds what a Kustomization and a HelmRelease do alike. */

import { fieldsOf } from "../../render/derived.ts";
import type { RenderedObject } from "../../render/objects.ts";
import { groupOf } from "../../util/api-version.ts";
import type { Deployed } from "../gitops/controller.ts";
import { withMetadata } from "../gitops/metadata.ts";

/** Flux labels each object with what applied it. */
export function withCommonMetadata(object: RenderedObject, { node, name }: Deployed): RenderedObject {
  const common = node.field("spec.commonMetadata");
  const group = groupOf(name.apiVersion);
  const owner = { [`${group}/name`]: name.name, ...(name.namespace && { [`${group}/namespace`]: name.namespace }) };
  const labels = { ...fieldsOf(common.get("labels")), ...owner };
  return withMetadata(object, { labels, annotations: fieldsOf(common.get("annotations")) });
}

/** With `kubeConfig`, the output goes to another cluster than the one that runs Flux. */
export function targetOf({ node, name }: Deployed): string | undefined {
  const [holder] = [
    ...node.select("spec.kubeConfig.secretRef.name"),
    ...node.select("spec.kubeConfig.configMapRef.name"),
  ];
  return holder && `${name.namespace}/${holder.text}`;
}
