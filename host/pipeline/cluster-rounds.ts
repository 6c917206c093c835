import type { InputSet } from "../model/input.ts";
import type { ObjectName, Question } from "../model/records.ts";
import type { InputError, Results } from "../model/results.ts";
import type { DefinitionSource } from "./definitions.ts";
import type { EvaluationOptions } from "./evaluate.ts";
import type { ConfiguredPolicy } from "./policies.ts";
import { evaluateAll } from "./setup.ts";

/** Only a chain of references through ever new namespaces needs more than three. */
const MOST_ROUNDS = 8;

/** Supplies from a cluster the objects and CRDs that rules ask about. */
export interface ClusterSource {
  /** A module's `begin` takes these under `cluster`. */
  readonly moduleOptions: object;
  /** These are Lists of the objects that have been read so far. */
  readonly objects: Buffer[];
  readonly definitions: DefinitionSource[];
  readonly errors: InputError[];
  /** Gives the cluster's version of an object, unless it has none or that cannot be read. */
  stored(name: ObjectName): Promise<object | undefined>;
  /** Says whether anything was learnt. */
  answer(questions: Question[]): Promise<boolean>;
  /** Marks the answers as unknown, so that no rule takes an object for missing. */
  leaveOpen(questions: Question[]): void;
}

/** Runs the rules, reads from the cluster what they asked about, and runs them again, until they ask nothing new. */
export async function evaluateInRounds(
  policies: ConfiguredPolicy[],
  sets: InputSet[],
  options: EvaluationOptions,
  cluster: ClusterSource,
): Promise<Results> {
  for (let round = 1; ; round++) {
    const results = await evaluateAll(policies, sets, {
      ...options,
      definitions: [...(options.definitions ?? []), ...cluster.definitions],
      cluster: { options: cluster.moduleOptions, objects: cluster.objects },
    });
    if (round === MOST_ROUNDS) cluster.leaveOpen(results.questions);
    else if (round > MOST_ROUNDS || !(await cluster.answer(results.questions))) return results;
  }
}
