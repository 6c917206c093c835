import { describe, it } from "vitest";

/** A suite that needs something from outside. The first reason that is given skips it, and is shown. */
export function describeUnless(reasons: (string | undefined)[], name: string, suite: () => void) {
  const reason = reasons.find(Boolean);
  if (!reason) {
    describe(name, suite);
    return;
  }
  it(name, (context) => {
    // The default reporter shows only how many were skipped.
    process.stderr.write(`skipped "${name}": ${reason}\n`);
    context.skip(reason);
  });
}
