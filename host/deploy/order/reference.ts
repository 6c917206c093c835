/** Reads what one object says of another. */

import type { InputObject } from "../../pipeline/objects.ts";
import { valueAt } from "../../util/values.ts";

/** `kind` is `Namespace` or `group/Kind`. `namespace` is "" where none is written. */
export interface Reference {
  kind: string;
  namespace: string;
  name: string;
}

export function stringAt(value: unknown, path: string): string {
  const found = valueAt(value, path);
  return typeof found === "string" ? found : "";
}

export function specOf({ json }: InputObject): unknown {
  return valueAt(JSON.parse(json), "spec");
}

export function accountOf(podSpec: unknown): string {
  return stringAt(podSpec, "serviceAccountName") || stringAt(podSpec, "serviceAccount") || "default";
}
