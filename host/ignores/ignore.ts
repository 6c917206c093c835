import { type RuleEntry, rulesInGroup, rulesNamed } from "../model/catalogue.ts";
import { isInForce, isMoment } from "../model/expiry.ts";
import type { Ignore } from "../model/ignore.ts";
import type { Notice } from "../model/results.ts";
import { distinctByJson } from "../util/lists.ts";
import { suggestion } from "../util/nearest.ts";
import { getOrSet } from "../util/once.ts";

/** Resolves the names in ignores. The catalogue is read only if there is one. */
export class RuleNames {
  readonly #resolved = new Map<string, Set<string>>();

  constructor(readonly catalogue: () => readonly RuleEntry[]) {}

  of(typed: string): Set<string> {
    return getOrSet(this.#resolved, typed, () => {
      const rules = typed === "" ? [] : this.catalogue();
      return new Set([...rulesInGroup(rules, typed), ...rulesNamed(rules, typed)].map(({ name }) => name));
    });
  }
}

/** Finds the first of the ignores that names the rule, and marks it as used. */
export function firstCovering(ignores: Ignore[], rule: string, names: RuleNames): Ignore | undefined {
  const ignore = ignores.find(({ name }) => names.of(name).has(rule));
  if (ignore) ignore.isUsed = true;
  return ignore;
}

type IgnoreProblem = Pick<Notice, "kind" | "message">;

function problemOf(ignore: Ignore, names: RuleNames, ranWhole: (name: string) => boolean): IgnoreProblem | undefined {
  const { by, name, reason, expires, isUsed } = ignore;
  const subject = by === "path" ? "the entry of ignores" : `the ignore ${by}`;
  if (!isInForce(ignore)) {
    return isMoment(expires)
      ? { kind: "expired-ignore", message: `${subject} expired on ${expires}, so it hides nothing` }
      : { kind: "invalid-ignore", message: `${subject} has an expiry that is no date, so it hides nothing` };
  }
  if (ignore.isForPeer) return undefined;
  if (name === "") return { kind: "invalid-ignore", message: `${subject} names no rule, so it hides nothing` };
  if (names.of(name).size === 0) {
    const known = names.catalogue().map((rule) => rule.name);
    return { kind: "invalid-ignore", message: `${subject} names the unknown rule "${name}"${suggestion(name, known)}` };
  }
  if (!isUsed && !ignore.mayServeElsewhere && ranWhole(name))
    return { kind: "unused-ignore", message: `${subject} hides no finding${name === "all" ? "" : ` of ${name}`}` };
  if (isUsed && reason === "") {
    const remedy = by === "path" ? 'add "reason"' : 'add one after " -- "';
    return { kind: "unexplained-ignore", message: `${subject} gives no reason; ${remedy}` };
  }
  return undefined;
}

/** One configuration met these ignores. */
export interface IgnoreUse {
  ignores: Ignore[];
  names: RuleNames;
  /** Says whether the rules of this name ran on all that could give a finding. */
  ranWhole(name: string): boolean;
}

/** An ignore that several renderings, modules or configurations met is used if any of them used it. */
export function noticesOf(uses: IgnoreUse[]): Notice[] {
  const keyOf = ({ file, line, column, name }: Ignore): string => JSON.stringify([file, line, column, name]);
  const used = new Set(uses.flatMap(({ ignores }) => ignores.filter(({ isUsed }) => isUsed).map(keyOf)));
  const notices = uses.flatMap(({ ignores, names, ranWhole }) =>
    ignores.flatMap((ignore) => {
      const { file, line, column } = ignore;
      const problem = problemOf({ ...ignore, isUsed: used.has(keyOf(ignore)) }, names, ranWhole);
      return problem ? { kind: problem.kind, file, line, column, message: problem.message } : [];
    }),
  );
  return distinctByJson(notices);
}
