/** Turns the checks that a kube-linter configuration runs, and those that it turns off, into rules. */

import type { RuleEntry } from "../../model/catalogue.ts";
import type { Checker } from "../../runtime/checker.ts";
import { groupedBy } from "../../util/lists.ts";
import { suggestion } from "../../util/nearest.ts";
import { getOrSet } from "../../util/once.ts";
import type { Settings } from "../../util/values.ts";
import type { MigratedRule, Migration } from "../migration/migration.ts";
import { ALIAS_PREFIX, DEFAULT_CHECKS, LEFT_OUT, MORE_LENIENT, PARAMETERS, REST_OF_RULE, WORKLOADS } from "./checks.ts";
import type { CustomCheck, KubeLinterConfig } from "./config.ts";
import { mergedParameters } from "./merge.ts";
import { Parameters } from "./parameters.ts";
import { excludesOf } from "./paths.ts";
import { TEMPLATES, type Translation } from "./templates.ts";
import { Untranslatable } from "./untranslatable.ts";

const KIND_GROUPS = new Map([
  ["DeploymentLike", WORKLOADS],
  ["JobLike", ["Job", "CronJob"]],
]);

/** Only this rule has checks that divide its kinds between them. */
const REPLICAS = "too-few-replicas";
const REPLICA_KINDS = new Map([
  ["minimum-three-replicas", ["Deployment", "DeploymentConfig"]],
  ["hpa-minimum-three-replicas", ["HorizontalPodAutoscaler"]],
]);

interface PlannedRule extends MigratedRule {
  unjudgedKinds: string[];
}

class CarryOver {
  readonly rules = new Map<string, PlannedRule>();
  readonly elsewhere: Settings[] = [];
  readonly notes: string[] = [];
  /** The checks that were carried over come to these built-in ones. */
  readonly used = new Set<string>();
  readonly #rulesByCheck = new Map<string, RuleEntry[]>();

  constructor(private readonly checker: Checker) {
    for (const rule of checker.module.catalogue.rules) {
      for (const alias of rule.aliases.filter((name) => name.startsWith(ALIAS_PREFIX)))
        getOrSet(this.#rulesByCheck, alias.slice(ALIAS_PREFIX.length), () => []).push(rule);
    }
  }

  get builtIn(): string[] {
    return [...this.#rulesByCheck.keys(), ...Object.keys(LEFT_OUT)].sort();
  }

  rulesOf(check: string): RuleEntry[] {
    return this.#rulesByCheck.get(check) ?? [];
  }

  /** Carries over all of a check, or else only says why not. */
  attempt(name: string, carry: () => void): boolean {
    try {
      carry();
      return true;
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      this.notes.push(`${name}: not carried over: ${error.message}`);
      return false;
    }
  }

  addBuiltIn(check: string): void {
    this.#add(check, { checks: [check] }, REPLICA_KINDS.get(check) ?? [], []);
  }

  addCustom({ name, template: key, parameters: values, scope }: CustomCheck): void {
    const template = TEMPLATES.get(key);
    if (!template) throw new Untranslatable(`no rule does what the template "${key}" does; "wardpack new" starts one`);
    const asked = scope?.includes("Any") ? undefined : scope?.flatMap((kind) => KIND_GROUPS.get(kind) ?? [kind]);
    const judges = (kind: string): boolean => template.kinds.length === 0 || template.kinds.includes(kind);
    const kinds = [...new Set(asked?.filter(judges) ?? template.kinds)].sort(byWorkloadOrder);
    if (asked && kinds.length === 0) throw new Untranslatable("its scope holds no kind that its template judges");
    const parameters = new Parameters(values);
    const translation = template.translate(parameters, kinds);
    this.#add(name, translation, kinds, template.kinds);
    const unread = [...parameters.unread].join(", ");
    const caveats = [...(translation.caveats ?? []), unread && `its rule has no parameter like ${unread}`];
    for (const caveat of caveats.filter(Boolean)) this.notes.push(`${name}: carried over, but ${caveat}`);
  }

  /** The check judged `kinds`, out of `possible`. */
  #add(name: string, translation: Translation, kinds: string[], possible: string[]): void {
    const { checks = [], rules = {}, elsewhere = [] } = translation;
    const wanted: Record<string, Settings> = { ...rules };
    for (const check of checks) {
      const reason = LEFT_OUT[check];
      if (reason) throw new Untranslatable(`wardpack has no such rule. ${reason.replace(/\.$/, "")}`);
      for (const rule of this.rulesOf(check)) wanted[rule.name] = {};
      Object.assign(wanted, PARAMETERS[check]);
    }
    const merged = Object.entries(wanted).map(([rule, later]): [string, PlannedRule] => {
      const [problem] = this.checker.begin(JSON.stringify({ rules: { [rule]: later } }), "{}").problems;
      if (problem) throw new Untranslatable(problem.message);
      const all = rule === REPLICAS ? [...REPLICA_KINDS.values()].flat() : possible;
      const earlier = this.rules.get(rule);
      const unjudgedKinds = all.filter(
        (kind) => !kinds.includes(kind) && (earlier?.unjudgedKinds.includes(kind) ?? true),
      );
      const parameters = earlier ? mergedParameters(rule, earlier.parameters, later, earlier.checks) : later;
      return [rule, { severity: "error", parameters, checks: [...(earlier?.checks ?? []), name], unjudgedKinds }];
    });
    for (const [rule, value] of merged) this.rules.set(rule, value);
    for (const check of checks) this.used.add(check);
    this.elsewhere.push(...elsewhere.map((entry) => ({ ...entry, reason: `ignored by ${name}` })));
  }

  /** `isExcluded` tells a check that was named from a default that was merely not added. */
  turnOff(check: string, isExcluded: boolean): void {
    for (const { name, category } of this.rulesOf(check)) {
      // What the API server would refuse is no matter of taste.
      if (!isExcluded && category === "validity") continue;
      const earlier = this.rules.get(name);
      if (earlier?.severity === "error") {
        const isExempted = REPLICA_KINDS.get(check)?.every((kind) => earlier.unjudgedKinds.includes(kind));
        if (isExcluded && !isExempted)
          this.notes.push(`${check}: excluded, but its rule ${name} stays on for ${earlier.checks.join(", ")}`);
        continue;
      }
      const checks = [...(earlier?.checks ?? []), check];
      this.rules.set(name, { severity: "off", parameters: {}, checks, unjudgedKinds: [] });
      const rest = REST_OF_RULE[check];
      if (isExcluded && rest) this.notes.push(`${check}: excluded, so ${name} is off, which also finds ${rest}`);
    }
  }
}

function byWorkloadOrder(a: string, b: string): number {
  return WORKLOADS.indexOf(a) - WORKLOADS.indexOf(b) || (a < b ? -1 : 1);
}

/** Each set of kinds that was outside a check's scope gets one exemption. */
function exemptionsOf(rules: Map<string, PlannedRule>): Settings[] {
  const limited = [...rules].filter(([, { unjudgedKinds }]) => unjudgedKinds.length > 0);
  const byKinds = groupedBy(limited, ([, { unjudgedKinds }]) => unjudgedKinds.join());
  const reason = "outside the scope of the kube-linter check";
  return [...byKinds].map(([kinds, group]) => ({
    rules: group.map(([rule]) => rule),
    kinds: kinds.split(","),
    reason,
  }));
}

/** `folder` is where kube-linter ran, and where wardpack.yaml goes. */
export function carryOver(config: KubeLinterConfig, folder: string, checker: Checker): Migration {
  const work = new CarryOver(checker);
  const { builtIn, notes } = work;
  notes.push(...config.notes);
  const known = [...builtIn, ...config.customChecks.map(({ name }) => name)];
  for (const name of new Set([...config.include, ...config.exclude])) {
    if (!known.includes(name)) notes.push(`${name}: no known check has this name${suggestion(name, known)}`);
  }

  const runs = (check: string): boolean =>
    !config.exclude.includes(check) &&
    (config.addAllBuiltIn ||
      config.include.includes(check) ||
      (!config.doNotAutoAddDefaults && DEFAULT_CHECKS.includes(check)));
  // A team's own checks go first, so that their parameters win over a built-in one's.
  const custom = config.customChecks
    .filter(({ name }) => !config.exclude.includes(name))
    .filter((check) => work.attempt(check.name, () => work.addCustom(check)));
  for (const check of builtIn.filter(runs)) work.attempt(check, () => work.addBuiltIn(check));
  for (const check of builtIn.filter((name) => !runs(name))) {
    const isExcluded = config.exclude.includes(check);
    if (isExcluded || DEFAULT_CHECKS.includes(check)) work.turnOff(check, isExcluded);
  }

  const exclude = excludesOf(config.ignorePaths, folder, notes);
  const customNames = custom.map(({ name }) => name).join(", ");
  if (customNames)
    notes.push(`ignore-check.kube-linter.io annotations do not count for the custom checks: ${customNames}`);
  const milder = MORE_LENIENT.filter((check) => work.used.has(check)).join(", ");
  if (milder) notes.push(`some objects that these flag pass here on purpose, as docs/migration.md explains: ${milder}`);
  return { rules: work.rules, exemptions: exemptionsOf(work.rules), elsewhere: work.elsewhere, exclude, notes };
}
