import type { Arguments, Flag } from "../cli/command.ts";

export const FIX_FLAGS: Record<string, Flag> = {};

export function wantsFixes(given: Arguments): boolean {
  return given.has("fix") || given.has("diff");
}
