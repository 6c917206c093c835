/** Reads the sources of a pack: assembly/rules/, test/rules/ and policies/ below one folder. */

import { join } from "node:path";
import { parse } from "yaml";
import { packageRoot } from "../../installation.ts";
import { requireRules } from "../../model/catalogue.ts";
import { isNamespaced, type Kind, kindName, kindsAskedFor } from "../../model/kinds.ts";
import { orUserError, UserError } from "../../util/errors.ts";
import { requireKnown } from "../../util/nearest.ts";
import { getOrSet } from "../../util/once.ts";
import { isMap } from "../../util/values.ts";
import { foldersIn, holdsSdk, NAME, policyFileOf, type RulePath, readPackFile, rulePaths } from "./paths.ts";
import { PUBLIC_SUBJECTS } from "./public-sdk.ts";
import { EVERY_BORROWED_RULE, requireFreeNames, requireFreePolicyName } from "./reserved-names.ts";
import { type RuleDefinition, readRuleHeader } from "./rule-header.ts";

export interface PolicyDefinition {
  name: string;
  description: string;
  rules: RuleDefinition[];
  settings: Record<string, unknown>;
  /** The module's metadata asks for these custom API groups. With none, it asks for built-in kinds. */
  apiGroups: string[];
  /** This is true if the module is to be small, rather than quick on large input. */
  favoursSize?: boolean;
  /** A pack that builds on wardpack lists its own rules here. The kinds that they name are taken to be served. */
  ownRules?: RuleDefinition[];
}

const POLICY_KEYS = ["description", "rules", "settings", "apiGroups", "optimize"];

export function readRule(root: string, file: string): RuleDefinition {
  const rule = readRuleHeader(file, readPackFile(root, file), holdsSdk(root) ? undefined : PUBLIC_SUBJECTS);
  if (!holdsSdk(root)) requireFreeNames(rule);
  return rule;
}

/** A pack that builds on wardpack may borrow its rules, but keeps a name that wardpack has come to use too. */
export function borrowableRules(root: string, own: RuleDefinition[]): RuleDefinition[] {
  if (holdsSdk(root)) return [];
  return readRules(packageRoot)
    .filter(({ name }) => !own.some((rule) => rule.name === name))
    .map((rule) => ({ ...rule, isBorrowed: true }));
}

/** Kubewarden's metadata and RBAC can hold only one plural and one scope for a kind. */
function requireOneSpelling(rules: RuleDefinition[]): void {
  const first = new Map<string, { file: string; facts: string }>();
  const factsOf = (kind: Kind): string => `${isNamespaced(kind) ? "namespaced" : "cluster-wide"} ${kind.plural}`;
  for (const { file, kinds, reads } of rules) {
    for (const kind of kindsAskedFor([...kinds, ...reads])) {
      const [name, facts] = [kindName(kind), factsOf(kind)];
      const earlier = getOrSet(first, name, () => ({ file, facts }));
      if (earlier.facts !== facts)
        throw new UserError(`${file}: ${name} is ${facts} here, but ${earlier.facts} in ${earlier.file}`);
    }
  }
}

export function readRules(root: string): RuleDefinition[] {
  const rules = rulePaths(root).map(({ file }) => readRule(root, file));
  const names = [...rules, ...borrowableRules(root, rules)].map((rule) => rule.name);
  for (const [index, rule] of rules.entries()) {
    const twin = rules[names.indexOf(rule.name)];
    if (names.indexOf(rule.name) !== index) throw new UserError(`${rule.file}: ${twin?.file} has the same name`);
    requireKnown(rule.yieldsTo, names, `${rule.file}: @yields-to: unknown rule`);
  }
  requireOneSpelling(rules);
  return rules;
}

/** Reads only the rules whose name or category is among `wanted`. */
export function readSomeRules(root: string, wanted: string[]): RuleDefinition[] {
  const paths = rulePaths(root);
  const namesOf = ({ name, category }: RulePath): string[] => [name, category];
  requireKnown(wanted, paths.flatMap(namesOf), "unknown rule or category");
  const chosen = paths.filter((path) => namesOf(path).some((name) => wanted.includes(name)));
  return chosen.map(({ file }) => readRule(root, file));
}

export function readPolicies(root: string, rules: RuleDefinition[]): PolicyDefinition[] {
  const borrowable = borrowableRules(root, rules);
  return foldersIn(join(root, "policies")).map((name) => {
    const file = policyFileOf(name);
    const text = readPackFile(root, file);
    return orUserError(file, () => {
      const policy = policyFrom(name, parse(text, { prettyErrors: true }) ?? {}, rules, borrowable);
      if (holdsSdk(root)) return policy;
      if (!NAME.test(name)) throw new Error("name its folder in kebab-case");
      requireFreePolicyName(name);
      return { ...policy, ownRules: policy.rules.filter(({ isBorrowed }) => !isBorrowed) };
    });
  });
}

/** The pack's own come first, so that no later rule or category of wardpack's changes what a word stands for. */
function rulesListedAs(typed: string, own: RuleDefinition[], borrowable: RuleDefinition[]): RuleDefinition[] {
  if (typed === EVERY_BORROWED_RULE && borrowable.length > 0) return borrowable;
  const isOwn = typed === "all" || own.some(({ name, category }) => name === typed || category === typed);
  return requireRules(isOwn ? own : [...borrowable, ...own], typed) as RuleDefinition[];
}

function policyFrom(
  name: string,
  written: unknown,
  own: RuleDefinition[],
  borrowable: RuleDefinition[],
): PolicyDefinition {
  if (!isMap(written)) throw new Error("expected a map with a description and rules");
  requireKnown(Object.keys(written), POLICY_KEYS, "unknown key");
  const { description, rules: wanted, settings = {}, apiGroups = [], optimize = "speed" } = written;
  if (typeof description !== "string") throw new Error("give a description");
  if (!Array.isArray(wanted) || wanted.length === 0) throw new Error("give rules: a list of rule names or categories");
  if (!Array.isArray(apiGroups)) throw new Error("apiGroups is not a list");
  if (optimize !== "speed" && optimize !== "size")
    throw new Error(`optimize: expected speed or size, found ${JSON.stringify(optimize)}`);
  const chosen = new Set(wanted.flatMap((typed) => rulesListedAs(String(typed), own, borrowable)));
  return {
    name,
    description: description.trim(),
    rules: [...own, ...borrowable].filter((rule) => chosen.has(rule)),
    settings: settings as Record<string, unknown>,
    apiGroups,
    favoursSize: optimize === "size",
  };
}
