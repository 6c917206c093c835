/** Marks the findings that a change does not bring. Admission's word counts, and for the rest a run on the base decides. */

import { SEVERITIES } from "../model/catalogue.ts";
import type { InputSet } from "../model/input.ts";
import type { Finding, Results } from "../model/results.ts";
import { groupedBy } from "../util/lists.ts";

function identityOf({ object, rule, stablePath, detail, value }: Finding): string {
  return JSON.stringify([object.kind, object.name, rule, stablePath, detail, value]);
}

function rankOf({ severity }: Finding): number {
  return SEVERITIES.indexOf(severity);
}

/** Admission takes a container with another image for a new one, and yet lets all its warnings stand. */
function isNeverDenied({ age, severity, fails }: Finding): boolean {
  return age === "new" && severity !== "error" && !fails;
}

export function markStanding({ findings, hidden }: Results): void {
  for (const finding of [...findings, ...hidden]) finding.isOld = finding.age === "old";
}

/** `judge` runs the module that gave `results` on sets of the base. */
export async function markFoundInBase(
  results: Results,
  sets: InputSet[],
  judge: (sets: InputSet[]) => Promise<Results>,
  hasCluster: boolean,
): Promise<void> {
  // The change may have caused a fault in an object that it leaves alone. A foreign policy has no findings that stand.
  const isOpen = (finding: Finding): boolean => {
    const { age, past } = finding;
    if (past === undefined || age === undefined) return false;
    return age === "unseen-at-admission" || (!hasCluster && (!past.isChanged || isNeverDenied(finding)));
  };
  const open = groupedBy([...results.findings, ...results.hidden].filter(isOpen), ({ past }) => past?.old);
  if (open.size === 0) return;
  const isWanted = ({ past }: InputSet[number]): boolean =>
    [...(past?.values() ?? [])].some((each) => open.has(each?.old));
  const before = await judge(sets.map((set) => set.map((input) => ({ ...input, isContext: !isWanted(input) }))));
  results.questions = results.questions.concat(before.questions);
  for (const [old, had] of groupedBy([...before.findings, ...before.hidden], ({ past }) => past?.old)) {
    const byIdentity = groupedBy(had, identityOf);
    for (const now of groupedBy(open.get(old) ?? [], ({ input }) => input).values()) {
      const used = new Set<Finding>();
      for (const finding of now) {
        const twin = byIdentity
          .get(identityOf(finding))
          ?.find((each) => !used.has(each) && rankOf(each) >= rankOf(finding));
        if (twin) used.add(twin);
        finding.isOld = twin !== undefined;
      }
    }
  }
}
