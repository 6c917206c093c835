/** The cluster is taken to serve the built-in kinds, and those of the operators that the user names. */

import { kindName } from "../../model/kinds.ts";
import type { CoveredKind } from "../../model/rule-coverage.ts";
import { matchesGlob } from "../../util/globs.ts";
import { requireKnown } from "../../util/nearest.ts";
import type { ActiveRule, DescribedModule } from "./modules.ts";
import type { ScaffoldOptions } from "./options.ts";

export function operatorsOf(kinds: CoveredKind[]): string[] {
  return [...new Set(kinds.flatMap(({ operator }) => operator ?? []))].sort();
}

function spellings(kind: CoveredKind): string[] {
  return [kind.kind, kindName(kind)];
}

/** This must agree with `matchesKind` in the module. */
function isChosenBy({ kindGlobs }: ActiveRule, { group, kind }: CoveredKind): boolean {
  const matches = (glob: string): boolean => matchesGlob(glob, kind) || matchesGlob(glob, `${group}/${kind}`);
  return kindGlobs.length === 0 || kindGlobs.some(matches);
}

/** To choose a module that is made for an operator is to name that operator. */
function impliedKinds({ kinds, metadata, served }: DescribedModule): CoveredKind[] {
  const groups = metadata.rules.flatMap(({ apiGroups }) => apiGroups);
  return [...kinds.filter(({ group }) => groups.includes(group)), ...served];
}

export class ClusterKinds {
  /** The user names these operators, or a module implies them. */
  readonly operators: string[];

  constructor(
    modules: DescribedModule[],
    readonly options: ScaffoldOptions,
  ) {
    const known = [...modules.flatMap(({ kinds }) => kinds), ...options.addedKinds];
    const names = operatorsOf(known);
    const listed = names.length > 0 ? `; the operators are ${names.join(", ")}` : "";
    requireKnown([...options.operators.keys()], names, "--operator: no rule knows the kinds of", listed);
    requireKnown(options.skippedKinds, known.flatMap(spellings), "--skip-kind: no rule knows");
    this.operators = [...new Set([...options.operators.keys(), ...operatorsOf(modules.flatMap(impliedKinds))])];
  }

  judgedBy(rule: ActiveRule): CoveredKind[] {
    const added = this.options.addedKinds.filter((kind) => this.#takes(rule, kind));
    const kinds = [...rule.judges.filter((kind) => this.#serves(kind)), ...added].filter((kind) =>
      isChosenBy(rule, kind),
    );
    return this.options.namespace ? kinds.filter(({ isClusterWide }) => !isClusterWide) : kinds;
  }

  readBy(rule: ActiveRule): CoveredKind[] {
    return rule.reads.filter((kind) => this.#serves(kind) && (this.options.readsSecrets || !isSecret(kind)));
  }

  #takes({ openEnded, judges }: ActiveRule, added: CoveredKind): boolean {
    if (openEnded.includes("any") || (openEnded.includes("workloads") && added.operator)) return true;
    if (openEnded.some((word) => word.startsWith("*.") && added.group.endsWith(word.slice(1)))) return true;
    return judges.some((kind) => kindName(kind) === kindName(added));
  }

  #serves(kind: CoveredKind): boolean {
    if (spellings(kind).some((name) => this.options.skippedKinds.includes(name))) return false;
    return kind.operator === undefined || this.operators.includes(kind.operator);
  }
}

export function isSecret(kind: CoveredKind): boolean {
  return kindName(kind) === "Secret";
}
