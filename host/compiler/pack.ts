/** The sources of a pack: assembly/rules/, test/rules/ and policies/ below one folder. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "yaml";
import { causeOf, UserError } from "../errors.ts";
import { suggestion } from "../nearest.ts";
import { requireRules } from "../runtime/catalogue.ts";
import { type RuleDefinition, readRuleHeader } from "./rule-header.ts";

export interface PolicyDefinition {
  name: string;
  description: string;
  rules: RuleDefinition[];
  settings: Record<string, unknown>;
  /** The custom API groups that the module's metadata asks for. With none, it asks for built-in kinds. */
  apiGroups: string[];
}

const POLICY_KEYS = ["description", "rules", "settings", "apiGroups"];

function foldersIn(folder: string): string[] {
  if (!existsSync(folder)) throw new UserError(`${folder} does not exist, so this folder is not a pack`);
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? [entry.name] : [])).sort();
}

/** Relative to the pack. */
export function ruleFiles(root: string): string[] {
  return foldersIn(join(root, "assembly/rules")).flatMap((category) =>
    readdirSync(join(root, "assembly/rules", category))
      .filter((file) => file.endsWith(".ts"))
      .sort()
      .map((file) => `assembly/rules/${category}/${file}`),
  );
}

export function readRule(root: string, file: string): RuleDefinition {
  return readRuleHeader(file, readFileSync(join(root, file), "utf8"));
}

export function readRules(root: string): RuleDefinition[] {
  const rules = ruleFiles(root).map((file) => readRule(root, file));
  const names = rules.map((rule) => rule.name);
  for (const [index, rule] of rules.entries()) {
    const twin = rules[names.indexOf(rule.name)];
    if (names.indexOf(rule.name) !== index) throw new UserError(`${rule.file}: ${twin?.file} has the same name`);
    const unknown = rule.yieldsTo.find((name) => !names.includes(name));
    if (unknown)
      throw new UserError(`${rule.file}: @yields-to: unknown rule "${unknown}"${suggestion(unknown, names)}`);
  }
  return rules;
}

/** The rules whose name or category is among `wanted`, read without the others. */
export function readSomeRules(root: string, wanted: string[]): RuleDefinition[] {
  const files = ruleFiles(root);
  const namesOf = (file: string): string[] => [basename(file, ".ts"), file.split("/")[2] ?? ""];
  const known = files.flatMap(namesOf);
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown) throw new UserError(`unknown rule or category "${unknown}"${suggestion(unknown, known)}`);
  return files
    .filter((file) => namesOf(file).some((name) => wanted.includes(name)))
    .map((file) => readRule(root, file));
}

export function readPolicies(root: string, rules: RuleDefinition[]): PolicyDefinition[] {
  return foldersIn(join(root, "policies")).map((name) => {
    const file = `policies/${name}/policy.yaml`;
    try {
      return policyFrom(name, parse(readFileSync(join(root, file), "utf8"), { prettyErrors: true }) ?? {}, rules);
    } catch (error) {
      throw new UserError(`${file}: ${causeOf(error)}`);
    }
  });
}

function policyFrom(name: string, written: Record<string, unknown>, rules: RuleDefinition[]): PolicyDefinition {
  const unknown = Object.keys(written).find((key) => !POLICY_KEYS.includes(key));
  if (unknown) throw new Error(`unknown key "${unknown}"${suggestion(unknown, POLICY_KEYS)}`);
  const { description, rules: wanted, settings = {}, apiGroups = [] } = written;
  if (typeof description !== "string") throw new Error("give a description");
  if (!Array.isArray(wanted) || wanted.length === 0) throw new Error("give rules: a list of rule names or categories");
  if (!Array.isArray(apiGroups)) throw new Error("apiGroups is not a list");
  const chosen = new Set(wanted.flatMap((typed) => requireRules(rules, String(typed))));
  return {
    name,
    description: description.trim(),
    rules: rules.filter((rule) => chosen.has(rule)),
    settings: settings as Record<string, unknown>,
    apiGroups,
  };
}
