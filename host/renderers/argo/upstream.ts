import type { RenderingScope } from "../../render/objects.ts";
import type { Deployed } from "../gitops/controller.ts";

export function upstreamOf({ node }: Deployed): RenderingScope["upstream"] {
  const sources = [...node.select("spec.source"), ...node.select("spec.sources[]")];
  return {
    versions: sources.map((source) => source.get("targetRevision")),
    given: sources.map(({ value }) => ({ ...(value as object), targetRevision: undefined })),
  };
}
