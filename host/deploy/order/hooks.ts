import { isMap } from "../../config/settings.ts";
import type { InputObject } from "../../input/objects.ts";

/** `helm template` also prints hooks that `helm install` would not create, such as a test or a clean-up Job. */
export function isIdleHook({ rendering, json }: InputObject): boolean {
  if (rendering?.tool !== "helm") return false;
  const annotations = JSON.parse(json).metadata?.annotations;
  const events = isMap(annotations) ? annotations["helm.sh/hook"] : undefined;
  return typeof events === "string" && !/\b(?:pre|post)-install\b/i.test(events);
}
