/** A module describes its rules in a custom section. */
import { UserError } from "../util/errors.ts";
import { matchesGlob } from "../util/globs.ts";
import { suggestion } from "../util/nearest.ts";
import { type Control, controlsNamed, FRAMEWORKS } from "./frameworks.ts";
import { spellingsOf } from "./spellings.ts";

export const CATALOGUE_SECTION = "wardpack.catalogue";

export const SCHEMA_RULE = "schema-violation";
export const ADMISSION_POLICY_RULE = "admission-policy-violation";
export const REMOVAL_RULE = "destructive-removal";
export const IMMUTABLE_RULE = "immutable-field-changed";

/** This built-in module holds every rule. */
export const DEFAULT_POLICY = "all";

export type Severity = "info" | "warning" | "error";
export const SEVERITIES: readonly Severity[] = ["info", "warning", "error"];

/** The tag of an image includes its digest. */
export type ImagePart = "name" | "tag";

export interface RuleEntry {
  name: string;
  category: string;
  severity: Severity | "off";
  aliases: string[];
  summary: string;
  fix?: "safe" | "unsafe";
  /** The rule is left out at admission. */
  filesOnly: boolean;
  /** A finding at an image is about this part of it. A kustomization often sets the two parts in different files. */
  imagePart?: ImagePart;
}

/** Users' rules from the first release declare no part, so a rule's name gives the default. */
export function imagePartOf({ name, imagePart }: RuleEntry): ImagePart {
  return imagePart ?? (/\b(?:tag|version|digest)\b/.test(name) ? "tag" : "name");
}

export interface Catalogue {
  policy: string;
  rules: RuleEntry[];
}

const SCANNER_ID = /^(?:trivy:|checkov:|kubescape:)?(?:(?:AVD-)?K[SC]V-?|CKV2?_K8S_|C-)\d+$/i;

export function withoutPrefix(alias: string): string {
  return alias.slice(alias.indexOf(":") + 1);
}

/** Gives the rules that a name or alias stands for. An alias may lack its prefix, and be in any letter case. */
export function rulesNamed(rules: readonly RuleEntry[], typed: string): RuleEntry[] {
  const own = rules.filter((rule) => rule.name === typed);
  if (own.length > 0) return own;
  const wanted = typed.toLowerCase();
  return rules.filter((rule) =>
    rule.aliases
      .flatMap(spellingsOf)
      .some((alias) => alias.toLowerCase() === wanted || withoutPrefix(alias).toLowerCase() === wanted),
  );
}

/** Gives the aliases that have a spelling which `glob` matches, prefix included, in any letter case. */
export function aliasesMatching(rules: readonly RuleEntry[], glob: string): string[] {
  const aliases = [...new Set(rules.flatMap((rule) => rule.aliases))];
  const matches = (spelling: string): boolean => matchesGlob(glob.toLowerCase(), spelling.toLowerCase());
  return aliases.filter((alias) => spellingsOf(alias).some(matches));
}

/** Gives the rules of a category, or of `all`. */
export function rulesInGroup(rules: readonly RuleEntry[], typed: string): RuleEntry[] {
  return rules.filter((rule) => typed === "all" || rule.category === typed);
}

/** Gives the controls of a framework, or of a part of one. A user's rule or category of that name comes first. */
export function controlsMeant(rules: readonly RuleEntry[], typed: string): Control[] {
  return rulesInGroup(rules, typed).length + rulesNamed(rules, typed).length > 0 ? [] : controlsNamed(typed);
}

/** Gives the rules that a name, alias, category, framework, control or `all` stands for, and throws if there are none. */
export function requireRules(rules: readonly RuleEntry[], typed: string): RuleEntry[] {
  const group = rulesInGroup(rules, typed);
  const found = group.length > 0 ? group : rulesNamed(rules, typed);
  if (found.length > 0) return found;
  const controls = controlsNamed(typed);
  const serving = rules.filter(({ name }) => controls.some((control) => control.rules.includes(name)));
  if (serving.length > 0) return serving;
  // The nearest number is another check altogether.
  if (SCANNER_ID.test(typed))
    throw new UserError(`no rule stands for "${typed}"; docs/migration.md lists the checks that are left out`);
  const aliases = rules.flatMap((rule) => rule.aliases).flatMap(spellingsOf);
  const known = [...rules.map((rule) => rule.name), ...rules.map((rule) => rule.category), "all", ...FRAMEWORKS.keys()];
  const candidates = typed.includes(":") ? aliases : [...known, ...aliases.map(withoutPrefix)];
  throw new UserError(`unknown rule "${typed}"${suggestion(typed, candidates, '; "wardpack rules" lists them')}`);
}

export function rulesOf(modules: { catalogue: Catalogue }[]): RuleEntry[] {
  return [
    ...new Map(modules.flatMap(({ catalogue }) => catalogue.rules.map((rule) => [rule.name, rule] as const))).values(),
  ];
}

const KUBEWARDEN_PREFIX = "kubewarden:";

/** Kubewarden's own policies are whole modules rather than checks, so they are listed apart from the aliases. */
export function ruleJson({ aliases, imagePart: _, ...rule }: RuleEntry): object {
  const policies = aliases.filter((alias) => alias.startsWith(KUBEWARDEN_PREFIX));
  return {
    ...rule,
    aliases: aliases.filter((alias) => !policies.includes(alias)),
    kubewardenPolicies: policies.map((alias) => alias.slice(KUBEWARDEN_PREFIX.length)),
  };
}

/** A bare word names a module of the pack. Anything else is a path. */
export function isPackName(nameOrFile: string): boolean {
  return /^[\w-]+$/.test(nameOrFile);
}
