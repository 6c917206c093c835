/** Reads what anybody's module says about itself. None of it can be relied on to have the right type. */

import { isMap, type Settings } from "../util/values.ts";
import type { GrantedKind } from "./context.ts";
import type { PolicyModule } from "./module.ts";
import { METADATA_SECTION } from "./sections.ts";

export function metadataOf(module: PolicyModule): Settings {
  const metadata = module.section(METADATA_SECTION);
  return isMap(metadata) ? metadata : {};
}

/** `key` lacks the prefix `io.kubewarden.policy.`. */
export function annotationOf(module: PolicyModule, key: string): string | undefined {
  const { annotations } = metadataOf(module);
  const value = isMap(annotations) ? annotations[`io.kubewarden.policy.${key}`] : undefined;
  return (typeof value === "string" && value.trim()) || undefined;
}

/** Gives the kinds that kwctl's --allow-context-aware grants. */
export function declaredKinds(module: PolicyModule): GrantedKind[] {
  const declared = metadataOf(module).contextAwareResources;
  return Array.isArray(declared)
    ? declared.filter((entry) => typeof entry?.apiVersion === "string" && typeof entry.kind === "string")
    : [];
}

const OTHER_MODES = new Map<unknown, string>([
  ["opa", "an Open Policy Agent policy"],
  ["gatekeeper", "a Gatekeeper policy"],
  ["wasi", "a WASI command"],
]);

/** Names the sort of policy, if Kubewarden runs it in some other way than through waPC. */
export function otherKindOfPolicy(module: PolicyModule): string | undefined {
  const declared = OTHER_MODES.get(metadataOf(module).executionMode);
  const exported = WebAssembly.Module.exports(module.compiled).map(({ name }) => name);
  if (declared || exported.includes("__guest_call")) return declared;
  if (exported.some((name) => name.startsWith("opa_"))) return "a Rego policy, for Open Policy Agent or Gatekeeper";
  return exported.includes("_start") ? OTHER_MODES.get("wasi") : undefined;
}
