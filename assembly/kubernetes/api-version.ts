import { DOT, SLASH } from "../text/ascii";
import { holdsUnit, nextUnit } from "../text/units";

/** The core group is "". */
export function groupOf(apiVersion: string): string {
  const slash = nextUnit(apiVersion, SLASH, 0, apiVersion.length);
  return slash < apiVersion.length ? apiVersion.substring(0, slash) : "";
}

export function isBuiltInGroup(group: string): bool {
  if (!holdsUnit(group, DOT)) return true;
  return group.endsWith(".k8s.io") && !group.endsWith(".networking.k8s.io") && !group.endsWith(".storage.k8s.io");
}
