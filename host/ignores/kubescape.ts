/** A module has no clock, so it hands back the `kubescape.io/skip-expiry` of an ignore, at the end of its reason. */

import type { GuestIgnore } from "../model/records.ts";

export function expiryOf({ name, reason, isOwn }: GuestIgnore): string | undefined {
  return isOwn || !name.startsWith("kubescape:") ? undefined : /^.* \[skip-expiry: (.+)\]$/s.exec(reason)?.[1];
}
