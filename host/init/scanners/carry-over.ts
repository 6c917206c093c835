/** Turns the checks that a security scanner runs and skips into rules and ignores. */

import { aliasesMatching, type RuleEntry, withoutPrefix } from "../../model/catalogue.ts";
import { isInForce } from "../../model/expiry.ts";
import type { Settings } from "../../util/values.ts";
import type { MigratedRule, Migration } from "../migration/migration.ts";

const MOST_LISTED = 5;

export interface Skip {
  /** This is a name of a check, or a glob. */
  id: string;
  /** These are written as in .gitignore. */
  paths?: string[];
  expires?: string;
  reason?: string;
}

export interface ScannerConfig {
  prefix: "trivy" | "checkov";
  skips: Skip[];
  /** Says how a check's findings count, if the file tells and the check runs. */
  severityOf(id: string): "error" | "warning" | undefined;
  notes: string[];
}

function listed(ids: string[]): string {
  const more = ids.length - MOST_LISTED;
  return ids.slice(0, MOST_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** A rule is off only if all of the scanner's checks for it are skipped. `skipped` has the reason for each alias. */
function ruleFor(
  rule: RuleEntry,
  config: ScannerConfig,
  skipped: Map<string, string | undefined>,
  notes: string[],
): MigratedRule | undefined {
  const aliases = rule.aliases.filter((alias) => alias.startsWith(`${config.prefix}:`));
  const left = aliases.filter((alias) => !skipped.has(alias)).map(withoutPrefix);
  const gone = aliases.filter((alias) => skipped.has(alias));
  if (gone.length > 0 && left.length === 0) {
    const checks = gone.map((alias) => withoutPrefix(alias) + (skipped.get(alias) ? ` (${skipped.get(alias)})` : ""));
    return { severity: "off", parameters: {}, checks };
  }
  if (gone.length > 0)
    notes.push(
      `${gone.map(withoutPrefix).join(", ")}: skipped, but the rule ${rule.name} stays for ${left.join(", ")}`,
    );
  for (const severity of ["error", "warning"] as const) {
    const checks = left.filter((id) => config.severityOf(id) === severity);
    if (checks.length > 0) return { severity, parameters: {}, checks };
  }
  return undefined;
}

export function carryOverScanner(config: ScannerConfig, catalogue: readonly RuleEntry[]): Migration {
  const notes = [...config.notes];
  // What the API server would refuse is no matter of taste.
  const optional = catalogue.filter(({ category }) => category !== "validity");
  const skipped = new Map<string, string | undefined>();
  const ignores: Settings[] = [];
  const unknown = new Set<string>();
  for (const skip of config.skips) {
    const { id, paths, expires, reason } = skip;
    const glob = `${config.prefix}:${id}`;
    const aliases = aliasesMatching(optional, glob);
    if (aliasesMatching(catalogue, glob).length === 0) unknown.add(id);
    else if (!isInForce(skip)) notes.push(`${id}: not carried over: it expired on ${expires}`);
    else if (aliases.length === 0) notes.push(`${id}: not carried over: its rule finds what the API server refuses`);
    else if (paths || expires) {
      const rules = optional.filter((rule) => rule.aliases.some((alias) => aliases.includes(alias)));
      const entry = {
        paths: paths ?? ["*"],
        rules: rules.map(({ name }) => name),
        reason: reason || `skipped as ${id}`,
      };
      ignores.push(expires ? { ...entry, expires } : entry);
    } else for (const alias of aliases) skipped.set(alias, reason);
  }
  if (unknown.size > 0) notes.push(`no rule stands for these skipped checks: ${listed([...unknown])}`);
  const rules = new Map<string, MigratedRule>();
  for (const rule of optional) {
    const migrated = ruleFor(rule, config, skipped, notes);
    if (migrated) rules.set(rule.name, migrated);
  }
  if (ignores.length > 0)
    notes.push("a skip with paths or an expiry is under ignores, which hide a whole rule, and only in files");
  return { rules, exemptions: [], elsewhere: [], exclude: [], ignores, notes };
}
