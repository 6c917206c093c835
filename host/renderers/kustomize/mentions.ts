/** Reads the entries of a kustomization that are commented out, or written in a form that Kustomize no longer takes. */

import { resolve } from "node:path";
import type { UnusedRole } from "../../model/deployment.ts";
import type { Kustomization } from "./kustomization.ts";

const FIELD =
  /^(?:#+ *)?(resources|bases|components|patches\w*|\w+Generator|transformers|replacements|configurations):/;
/** Prose that names a file, such as "apply crds.yaml first", is no entry. */
const ENTRY = /^([\s#]*)(?:(?:- +)?path:|-) *["']?([^\s"'#]+\.(?:ya?ml|json))["']?\s*(?:#.*)?$/;

export interface Mention {
  file: string;
  role: UnusedRole;
}

export function mentionsIn({ root, folder }: Kustomization): Mention[] {
  const mentions: Mention[] = [];
  let field = "";
  for (const line of root?.document.text.bytes.toString().split(/\r?\n/) ?? []) {
    field = FIELD.exec(line.replace(/^\uFEFF/, ""))?.[1] ?? field;
    const [, margin = "", path] = ENTRY.exec(line) ?? [];
    const role = field.startsWith("patches") ? "patch" : "resource";
    if (path && (role === "patch" || margin.includes("#"))) mentions.push({ file: resolve(folder, path), role });
  }
  return mentions;
}
