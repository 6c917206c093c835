import { describe, it, TestRunner } from "vitest";

const tags = ["integration"];

/**
 * Declares a suite that needs more than Node, which makes it part of `npm run test:integration` and not of `npm test`.
 * Each reason names something that is missing, and any reason skips the suite.
 */
export function describeUnless(reasons: (string | undefined)[], name: string, suite: () => void) {
  const note = reasons.filter(Boolean).join("; ");
  // A suite that will not run is not collected either, since collecting it may read what is missing.
  if (note || !TestRunner.matchesTags(tags)) it(name, { tags }, (context) => context.skip(note));
  else describe(name, { tags }, suite);
}
