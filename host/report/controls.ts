/** Words the verdicts on a framework's controls for people. */

import { type ControlResult, FRAMEWORKS } from "../model/frameworks.ts";
import type { Results } from "../model/results.ts";
import { groupedBy } from "../util/lists.ts";
import { counted, joinWithAnd } from "../util/words.ts";

const MOST_RULES_NAMED = 2;

/** The keys are the frameworks' titles. */
export function controlsByFramework({ controls = [] }: Results): Map<string, ControlResult[]> {
  return groupedBy(controls, ({ framework }) => FRAMEWORKS.get(framework)?.title ?? framework);
}

/** Says why a control has its status. */
export function describeControl({ status, rules, findings, hidden, exempt, reason }: ControlResult): string {
  if (reason) return reason;
  const named = rules.length > MOST_RULES_NAMED ? `its ${rules.length} rules` : rules.join(" or ");
  if (status === "passed") return `no finding of ${named}`;
  const shares = Object.entries({ reported: findings, hidden, exempt }).filter(([, count]) => count > 0);
  const total = `${counted(findings + hidden + exempt, "finding")} of ${named}`;
  if (hidden + exempt === 0) return total;
  return `${total}: ${joinWithAnd(shares.map(([name, count]) => `${count} ${name}`))}`;
}

export function describeControls(results: Results): string[] {
  const counts = [...groupedBy(results.controls ?? [], ({ framework }) => framework)].map(([framework, controls]) => {
    const [passed, failed, unknown] = ["passed", "failed", "unknown"].map(
      (wanted) => controls.filter(({ status }) => status === wanted).length,
    );
    return `Of ${counted(controls.length, "control")} of ${framework}, ${passed} passed, ${failed} failed and ${unknown} cannot be told`;
  });
  const isLenient =
    results.outcome(false) === "passed" &&
    results.controls?.some(({ status, findings }) => status === "failed" && findings > 0);
  return isLenient ? [...counts, "Add --fail-on info to fail the run for the controls' findings"] : counts;
}
