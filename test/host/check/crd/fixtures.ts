import { stringify } from "yaml";
import type { Json } from "./table.ts";

export const SIZED: Json = { type: "object", properties: { size: { type: "integer" } } };

/** The YAML of a CRD whose `spec` has this schema. */
export function crdOf(spec: Json, kind = "Widget", group = "example.com"): string {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  return stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural },
      scope: "Namespaced",
      versions: [{ name: "v1", served: true, storage: true, schema }],
    },
  });
}

/** The YAML of a resource, whose `spec` starts on line 5. */
export function resourceOf(spec: unknown, kind = "Widget", group = "example.com"): string {
  return stringify({ apiVersion: `${group}/v1`, kind, metadata: { name: "sample" }, spec });
}
