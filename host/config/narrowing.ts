/** One wardpack.yaml serves several modules, each of which refuses a rule that it does not have. */

import { type RuleEntry, rulesNamed } from "../model/catalogue.ts";
import type { ModuleInfo } from "../model/checker.ts";
import type { SettingsProblem } from "../model/records.ts";
import { isMap, type Settings } from "../util/values.ts";

export interface NarrowedSettings {
  settings: Settings;
  /** This is true if `only` names none of the module's rules. */
  isSilent: boolean;
  /** Points a problem with `settings` at its place in the file. */
  asWritten(problem: SettingsProblem): SettingsProblem;
}

/** `typed` is a name, an alias, a category or a glob. */
export function matchesAnyRule(rules: RuleEntry[], typed: string): boolean {
  const literal = typed.replace(/[^\w*?-]/g, "\\$&");
  const glob = new RegExp(`^${literal.replaceAll("?", ".").replace(/\*+/g, ".*")}$`);
  return (
    rulesNamed(rules, typed).length > 0 || rules.some(({ name, category }) => glob.test(name) || category === typed)
  );
}

/** Leaves out what the settings say about rules that only other modules have. */
export function narrowSettings(
  settings: Settings,
  { catalogue, isForeign }: ModuleInfo,
  known: RuleEntry[],
): NarrowedSettings {
  const own = catalogue.rules;
  const hasName = (rules: RuleEntry[], typed: string): boolean => rules.some(({ name }) => name === typed);
  // A foreign policy may be called by a word that is also an alias of ours. The name wins.
  const isOthers = (typed: unknown): boolean =>
    typeof typed === "string" &&
    (hasName(known, typed) ? !hasName(own, typed) : !matchesAnyRule(own, typed) && matchesAnyRule(known, typed));
  /** A list of which nothing is left becomes undefined, since an empty one would be refused. */
  const ownIn = (words: unknown): unknown => {
    if (!Array.isArray(words) || words.length === 0) return words;
    const kept = words.filter((typed) => !isOthers(typed));
    return kept.length > 0 ? kept : undefined;
  };
  const { rules, exemptions } = settings;
  // A foreign policy is one rule, which its category or a glob may stand for.
  const spelt = (typed: unknown): unknown =>
    isForeign && typeof typed === "string" && matchesAnyRule(own, typed) ? own[0]?.name : typed;
  const only = Array.isArray(settings.only) ? settings.only.map(spelt) : settings.only;
  const kept = (Array.isArray(exemptions) ? exemptions : []).flatMap((exemption, index) => {
    if (!isMap(exemption) || exemption.rules === undefined) return [{ exemption, index }];
    const rules = ownIn(exemption.rules);
    return rules === undefined ? [] : [{ exemption: { ...exemption, rules }, index }];
  });
  const writtenIndex = (_: string, before: string, index: string): string => `${before}${kept[Number(index)]?.index}`;
  return {
    settings: {
      ...settings,
      rules: isMap(rules) ? Object.fromEntries(Object.entries(rules).filter(([typed]) => !isOthers(typed))) : rules,
      exemptions: Array.isArray(exemptions) ? kept.map(({ exemption }) => exemption) : exemptions,
      only: ownIn(only),
    },
    isSilent: only !== undefined && ownIn(only) === undefined,
    asWritten: ({ message, path }) => ({
      message: message.replace(/^(exemptions\[)(\d+)/, writtenIndex),
      path: path.replace(/^(\/exemptions\/)(\d+)/, writtenIndex),
    }),
  };
}
