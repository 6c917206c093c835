/** A migration is what other tools' configuration comes to in wardpack.yaml. */

import type { Settings } from "../../util/values.ts";

export interface MigratedRule {
  severity: "error" | "warning" | "off";
  parameters: Settings;
  /** The rule stands for these checks of the other tool. */
  checks: string[];
}

export interface Migration {
  rules: ReadonlyMap<string, MigratedRule>;
  exemptions: Settings[];
  elsewhere: Settings[];
  exclude: string[];
  ignores?: Settings[];
  /** The notes say what was not carried over, or not exactly. */
  notes: string[];
}

const STRICTNESS = ["off", "warning", "error"];

/** A file passed only if it passed both tools, so the stricter severity holds. */
export function joinMigrations(first: Migration, second: Migration): Migration {
  const rules = new Map(first.rules);
  const notes = [...new Set([...first.notes, ...second.notes])];
  for (const [name, later] of second.rules) {
    const earlier = rules.get(name) ?? { ...later, checks: [] };
    const order = STRICTNESS.indexOf(later.severity) - STRICTNESS.indexOf(earlier.severity);
    const [milder, stricter] = order > 0 ? [earlier, later] : [later, earlier];
    const checks = order === 0 ? [...earlier.checks, ...later.checks] : stricter.checks;
    rules.set(name, { ...stricter, checks });
    if (order !== 0 && milder.severity === "off")
      notes.push(`${milder.checks.join(", ")}: skipped, but the rule ${name} stays for ${checks.join(", ")}`);
  }
  return {
    rules,
    exemptions: [...first.exemptions, ...second.exemptions],
    elsewhere: [...first.elsewhere, ...second.elsewhere],
    exclude: [...first.exclude, ...second.exclude],
    ignores: [...(first.ignores ?? []), ...(second.ignores ?? [])],
    notes,
  };
}
