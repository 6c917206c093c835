/** Finds the candidates for a value from the name that the help gives it. */

import { DEFAULT_POLICY, type RuleEntry } from "../../model/catalogue.ts";
import { PolicyModule, packModuleNames } from "../../runtime/module.ts";
import { UserError } from "../../util/errors.ts";
import { once } from "../../util/once.ts";
import { POD_SECURITY_LEVELS } from "../flags/rules.ts";

export interface Candidate {
  text: string;
  description?: string;
}

export interface Values {
  candidates: Candidate[];
  /** The shell offers these if no candidate fits. */
  paths?: "files" | "folders";
}

export function asCandidates(texts: readonly string[]): Candidate[] {
  return texts.map((text) => ({ text }));
}

function rulesIn(policies: string[]): RuleEntry[] {
  return (policies.length > 0 ? policies : [DEFAULT_POLICY]).flatMap((policy) => {
    try {
      return PolicyModule.load(policy).catalogue.rules;
    } catch (error) {
      // The command will say what is wrong with it. A prompt is no place for that.
      if (error instanceof UserError) return [];
      throw error;
    }
  });
}

/** Aliases outnumber the rules, so a tool's are listed only once its prefix is all that fits. */
function ruleCandidates(rules: RuleEntry[], typed: string): Candidate[] {
  const own = rules.map(({ name, summary }) => ({ text: name, description: summary }));
  const aliases = rules.flatMap(({ name, aliases }) => aliases.map((text) => ({ text, description: name })));
  const isOwn = rules.some(({ name, category }) => name.startsWith(typed) || category.startsWith(typed));
  const prefixes = aliases.map(({ text }) => text.replace(/:.*/, ":"));
  if (!isOwn && new Set(prefixes.filter((prefix) => prefix.startsWith(typed))).size < 2) return aliases;
  return [...own, ...prefixes.map((text) => ({ text, description: "aliases" }))];
}

/** `name` is such as `FILE`, `RULE|CATEGORY` or `bash|zsh`. `policies` are those that the line names. */
export function valuesNamed(name: string, typed: string, policies: string[]): Values {
  const values: Values = { candidates: [] };
  const rules = once(() => rulesIn(policies));
  for (const word of name.split("|")) {
    if (word === "RULE") values.candidates.push(...ruleCandidates(rules(), typed));
    if (word === "CATEGORY")
      values.candidates.push(...rules().map(({ category }) => ({ text: category, description: "category" })));
    if (word === "POLICY" || word === "MODULE") values.candidates.push(...asCandidates(packModuleNames()));
    if (word === "LEVEL") values.candidates.push(...asCandidates(POD_SECURITY_LEVELS));
    if (/^[a-z][a-z-]*$/.test(word)) values.candidates.push({ text: word });
    if (/^(?:(?:\w+=)?FILE|PATH|MODULE)$/.test(word)) values.paths = "files";
    if (word === "DIR" || word === "FOLDER") values.paths ??= "folders";
  }
  return values;
}
