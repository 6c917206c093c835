import { checkSets } from "../../check/check.ts";
import type { CheckOptions } from "../../check/check-set.ts";
import type { Results } from "../../check/results.ts";
import type { Setup } from "../../check/setup.ts";
import type { InputSet } from "../../input/inputs.ts";
import { errorsOf } from "./failures.ts";
import type { Knowledge } from "./knowledge.ts";

/** Only a chain of references through ever new namespaces needs more than three. */
const MOST_ROUNDS = 8;

/** Runs the rules, reads from the cluster what they asked about, and runs them again, until they ask nothing new. */
export async function checkWithCluster(
  { policies }: Setup,
  sets: InputSet[],
  options: CheckOptions,
  knowledge: Knowledge,
): Promise<Results> {
  for (let round = 1; ; round++) {
    const results = await checkSets(policies, sets, {
      ...options,
      definitions: [...(options.definitions ?? []), ...knowledge.definitions],
      cluster: { options: knowledge.moduleOptions, objects: knowledge.objects },
    });
    if (round === MOST_ROUNDS) knowledge.leaveOpen(results.questions);
    else if (round > MOST_ROUNDS || !(await knowledge.answer(results.questions))) {
      results.errors = results.errors.concat(errorsOf(knowledge.failures));
      return results;
    }
  }
}
