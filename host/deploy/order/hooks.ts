import type { InputObject } from "../../pipeline/objects.ts";
import { isMap } from "../../util/values.ts";

/** `helm template` also prints hooks that `helm install` would not create, such as a test or a clean-up Job. */
export function isIdleHook({ rendering, json }: InputObject): boolean {
  if (rendering?.tool !== "helm") return false;
  const annotations = JSON.parse(json).metadata?.annotations;
  const events = isMap(annotations) ? annotations["helm.sh/hook"] : undefined;
  return typeof events === "string" && !/\b(?:pre|post)-install\b/i.test(events);
}
