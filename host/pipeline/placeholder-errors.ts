/** Finds the errors that a chart has only under the placeholder for its release's name, whichever rule gives them. */

import pLimit from "p-limit";
import { IMMUTABLE_RULE } from "../model/catalogue.ts";
import type { Input, InputSet } from "../model/input.ts";
import type { Finding, Results } from "../model/results.ts";
import { groupedBy } from "../util/lists.ts";
import type { EvaluationOptions } from "./evaluate.ts";
import type { ConfiguredPolicy } from "./policies.ts";

const RENDERINGS_AT_ONCE = 4;
const WHY = ", but only with the placeholder for the release's name";
const HELP = 'give the real name as "release" under "charts" in wardpack.yaml';

/** Gives the objects of the errors' renderings under the shortest name. */
async function twinsFor(errors: Finding[], sets: InputSet[]): Promise<Map<Input, Input>> {
  const renderings = new Set(errors.map(({ input }) => input?.rendered?.by));
  const inputs = sets.flat().filter(({ rendered }) => rendered && renderings.has(rendered.by));
  const twins = new Map<Input, Input>();
  await pLimit(RENDERINGS_AT_ONCE).map(groupedBy(inputs, ({ rendered }) => rendered?.by).values(), async (group) => {
    for (const input of group) {
      const twin = await input.rendered?.withShortName?.();
      if (twin) twins.set(input, { ...twin, isContext: input.isContext, delivery: input.delivery });
    }
  });
  return twins;
}

/** An error that the module does not give under the shortest name becomes a warning. */
export async function softenPlaceholderErrors(
  results: Results,
  policy: ConfiguredPolicy,
  sets: InputSet[],
  options: EvaluationOptions,
): Promise<void> {
  // An object under another name has no old version to be compared with.
  const isError = ({ severity, rule }: Finding): boolean => severity === "error" && rule !== IMMUTABLE_RULE;
  const errors = results.findings.filter((finding) => isError(finding) && finding.input?.rendered?.withShortName);
  if (errors.length === 0) return;
  const twins = await twinsFor(errors, sets);
  const { failOn } = policy.evaluator.begin(policy.settings, policy.options);
  // An error may rest on any other input, such as a CRD or the labels of a Namespace.
  const renamed = sets.map((set) => set.map((input) => twins.get(input) ?? { ...input, isContext: true }));
  const again = await policy.evaluator.evaluate(policy, renamed, { ...options, excerpts: undefined });
  results.questions = results.questions.concat(again.questions);
  const unjudged = new Set(again.errors.map(({ file }) => file));
  const standing = groupedBy([...again.findings, ...again.hidden].filter(isError), ({ input }) => input);
  for (const finding of errors) {
    const twin = twins.get(finding.input as Input);
    if (!twin || unjudged.has(twin.file)) continue;
    // A key may hold the name too, and then the paths differ while the template's line does not.
    const isSame = ({ rule, path, line }: Finding): boolean =>
      rule === finding.rule && (path === finding.path || line === finding.line);
    if (standing.get(twin)?.some(isSame)) continue;
    const fails = failOn === "warning" || failOn === "info";
    Object.assign(finding, { severity: "warning", fails, message: finding.message + WHY, help: HELP });
  }
}
