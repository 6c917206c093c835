import { describe, it } from "vitest";

/** A suite that needs something from outside. The first reason that is given skips it, and is shown. */
export function describeUnless(reasons: (string | undefined)[], name: string, suite: () => void) {
  const reason = reasons.find(Boolean);
  if (reason) it(name, (context) => context.skip(reason));
  else describe(name, suite);
}
