/** This file tells a slip of the finger for a built-in API group from the group of a CRD, which always has a dot. */
import { editDistance } from "../text/nearest";
import { isOneOf } from "../text/strings";

const LONGEST_GROUP = 253;
const DOMAIN_LABELS = "k8s kubernetes api io com org net";

export function isWithinEdits(typed: string, right: string, most: i32): bool {
  return abs(typed.length - right.length) <= most && editDistance(typed, right) <= most;
}

/** The stem is a group without its domain: `rbac.authorization`, or "" for the core group. */
function stemOf(group: string): string {
  const labels = group.split(".").filter((label) => label != "core" && !isOneOf(label, DOMAIN_LABELS));
  return labels.join(".");
}

/**
 * It says enough only together with a kind of `right`: `autoscaling.k8s.io` and `app.k8s.io` are real groups, with
 * kinds of their own. So are the groups of `x-k8s.io`, which even share some kinds.
 */
export function isNearGroup(group: string, right: string): bool {
  if (group.length > LONGEST_GROUP || group.endsWith(".x-k8s.io")) return false;
  if (right != "" && isWithinEdits(group, right, 2)) return true;
  const stem = stemOf(group);
  const rightStem = stemOf(right);
  if (stem == rightStem) return true;
  if (rightStem == "" || !group.includes(".k8s")) return false;
  return rightStem.startsWith(stem) || isWithinEdits(stem, rightStem, 2);
}
