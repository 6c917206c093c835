/** Fills in Argo CD's build environment, in the fields that take it. */

import type { SourceNode } from "../../document/node.ts";
import type { Deployed } from "../gitops/controller.ts";

/** The commit is not known before the change is merged. */
export const UNKNOWN_REVISION = `\${ARGOCD_APP_REVISION}`;

export function expanderFor({ name, node }: Deployed, source: SourceNode): (text: string) => string {
  const values = new Map([
    ["NAME", name.name],
    ["NAMESPACE", node.field("spec.destination.namespace").text],
    ["PROJECT_NAME", node.field("spec.project").text],
    ["SOURCE_REPO_URL", source.get("repoURL").text],
    ["SOURCE_PATH", source.get("path").text],
    ["SOURCE_TARGET_REVISION", source.get("targetRevision").text],
    ...["REVISION", "REVISION_SHORT", "REVISION_SHORT_8"].map((key) => [key, UNKNOWN_REVISION] as const),
  ]);
  return (text) =>
    text.replace(/\$(?:\$|\{([^}]*)\}|(\w+))/g, (_, braced?: string, bare?: string) => {
      const key = braced ?? bare;
      if (key === undefined) return "$";
      return key.startsWith("ARGOCD_APP_") ? (values.get(key.slice("ARGOCD_APP_".length)) ?? "") : "";
    });
}
