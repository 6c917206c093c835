/**
 * Exemptions are matched in WASM, by code that a foreign policy lacks. So a rule of the pack stands in for the policy,
 * set to find fault with every object: what it still reports is not exempt.
 */

import { standsFor } from "../config/narrowing.ts";
import type { RuleEntry, Severity } from "../model/catalogue.ts";
import { isMap, type Settings } from "../util/values.ts";

const STAND_IN = "annotation-missing";
/** No valid object has an annotation with this key. */
const PARAMETERS = { severity: "error", keys: ["(never)"] };

/** The settings and options for the pack's `begin`. What they say of `rule` is left for the pack to check. */
export function standInFor(rule: RuleEntry, settings: Settings, options: Settings): [string, string] {
  const renamed = (words: unknown): unknown =>
    Array.isArray(words)
      ? words.map((word) => (typeof word === "string" && standsFor([rule], word) ? STAND_IN : word))
      : words;
  const { rules = {}, exemptions, only } = settings;
  const others = isMap(rules) && Object.entries(rules).filter(([name]) => name !== rule.name);
  const translated = {
    ...settings,
    rules: others ? { ...Object.fromEntries(others), [STAND_IN]: PARAMETERS } : rules,
    exemptions: Array.isArray(exemptions)
      ? exemptions.map((entry) => (isMap(entry) ? { ...entry, rules: renamed(entry.rules) } : entry))
      : exemptions,
    only: renamed(only),
    // In the cluster a foreign policy knows nothing of them.
    allowIgnoreAnnotations: settings.allowIgnoreAnnotations === true ? false : settings.allowIgnoreAnnotations,
  };
  return [JSON.stringify(translated), JSON.stringify({ ...options, select: [STAND_IN], named: [], ignore: [] })];
}

/** Whether the stand-in's silence can only mean an exemption. It passes over metadata of the wrong type. */
export function isWellFormed(json: string): boolean {
  const metadata = JSON.parse(json).metadata ?? {};
  return isMap(metadata) && isMap(metadata.annotations ?? {});
}

/** What `rules` in the settings says of it, as written. */
export function writtenSeverity(rule: RuleEntry, { rules }: Settings): unknown {
  const written = isMap(rules) && Object.hasOwn(rules, rule.name) ? rules[rule.name] : undefined;
  const isOnlySeverity = isMap(written) && Object.keys(written).every((key) => key === "severity");
  const severity = isOnlySeverity ? written.severity : written;
  // YAML reads a bare `off` as false.
  return severity === false ? "off" : (severity ?? rule.severity);
}

/** Undefined if it does not run. */
export function severityOf(rule: RuleEntry, settings: Settings, options: Settings): Severity | undefined {
  const has = (list: unknown): boolean => Array.isArray(list) && list.includes(rule.name);
  if (has(options.ignore) || (options.select && !has(options.select))) return undefined;
  const severity = writtenSeverity(rule, settings) as Severity | "off";
  if (severity !== "off") return severity;
  if (!has(options.named)) return undefined;
  return rule.severity === "off" ? "warning" : rule.severity;
}
