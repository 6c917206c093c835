/** Shares out the modules' rules among policies, whatever form they are then printed in. */

import { DEFAULT_POLICY } from "../../model/catalogue.ts";
import { distinctKinds, kindName } from "../../model/kinds.ts";
import type { CoveredKind } from "../../model/rule-coverage.ts";
import { settingsComplaint } from "../../runtime/admission.ts";
import { WapcGuest } from "../../runtime/wapc.ts";
import { UserError } from "../../util/errors.ts";
import { getOrSet } from "../../util/once.ts";
import { isMap, type Settings } from "../../util/values.ts";
import { type ClusterKinds, operatorsOf } from "./cluster-kinds.ts";
import { type ActiveRule, type DescribedModule, settingOf } from "./modules.ts";
import type { ScaffoldOptions } from "./options.ts";
import { shareRules } from "./sharing.ts";

/** Only a `validator` denies. It sees an object after every mutating webhook, ours included. */
export type Role = "validator" | "advisor" | "mutator" | "context";

/** The rules that deny could deny a request only within these bounds. */
export interface Reach {
  kinds: CoveredKind[];
  /** The `scale` subresource of these kinds is judged too. */
  scaled: CoveredKind[];
  /** Only scaling to under this count can be denied. Without it, any can. */
  scaleBelow?: number;
  /** Only a ConfigMap that holds one of these can be denied. Without them, any can. */
  configMapTexts?: string[];
}

export interface PlannedPolicy {
  name: string;
  role: Role;
  mode: ScaffoldOptions["mode"];
  module: DescribedModule;
  rules: ActiveRule[];
  judges: CoveredKind[];
  reads: CoveredKind[];
  settings: Settings;
  /** A validator that denies is sent only what lies within its reach, and an advisor all that does not. */
  reach?: Reach;
}

/** A group holds some of a module's rules, before they are split by operator. */
interface RuleGroup {
  /** The label ends the policy's name. */
  label?: string;
  role: Role;
  rules: ActiveRule[];
  /** These are laid over the common settings. */
  settings: Settings;
  /** This is true if the module would report more than `rules` unless told. */
  isNarrowed: boolean;
}

/** An info finding is neither a denial nor a warning. */
function isReportedAtAdmission(rule: ActiveRule): boolean {
  return rule.denies || rule.severity !== "info";
}

/** Says whether a rule has something to say about an object without seeing others. */
export function runsWithoutContext(rule: ActiveRule): boolean {
  return rule.fromOthers !== "all" && isReportedAtAdmission(rule);
}

export function contextRules(rules: ActiveRule[]): ActiveRule[] {
  return rules.filter((rule) => rule.fromOthers && isReportedAtAdmission(rule));
}

/** Turns a setting off, but writes it only where the module's defaults turn it on. */
function turnedOff(module: DescribedModule, key: string, off: unknown): Settings {
  return { [key]: module.defaults[key] ? off : undefined };
}

/** An advisor has the rules and settings of what it stands in for, so each request is judged once, and by them all. */
function validatorGroups(module: DescribedModule, own: ActiveRule[], options: ScaffoldOptions): RuleGroup[] {
  const rules = own.filter(runsWithoutContext);
  const settings = { ...turnedOff(module, "contextAware", false), ...turnedOff(module, "mutate", "off") };
  const group = { role: "validator", settings, isNarrowed: true } as const;
  // A policies.yml cannot say which requests a policy is sent.
  const advising = (guard: RuleGroup): RuleGroup[] =>
    options.isStandalone ? [] : [{ ...guard, role: "advisor", label: "advisory" }];
  if (!options.isPerRule) {
    const whole = { ...group, rules, isNarrowed: rules.length < module.rules.filter(runsWithoutContext).length };
    return [whole, ...advising(whole)];
  }
  const denying = rules.filter(({ denies }) => denies);
  // Audit reports hold denials only, so rules that warn gain nothing from a webhook each.
  return [
    ...denying.map((rule) => ({ ...group, label: rule.name, rules: [rule] })),
    { ...group, label: "warnings", rules: rules.filter(({ denies }) => !denies) },
    ...advising({ ...group, rules: denying }),
  ];
}

function asWarnings({ settings }: DescribedModule, rules: ActiveRule[]): Settings {
  if (rules.length === 0) return {};
  const written = isMap(settings.rules) ? { ...settings.rules } : {};
  for (const { name } of rules)
    written[name] = isMap(written[name]) ? { ...written[name], severity: "warning" } : "warning";
  return { rules: written };
}

function mutatorGroups(module: DescribedModule, own: ActiveRule[]): RuleGroup[] {
  const mutate = settingOf(module, "mutate");
  if (mutate !== "safe" && mutate !== "unsafe") return [];
  const rules = own.filter((rule) => runsWithoutContext(rule) && (rule.fix === "safe" || rule.fix === mutate));
  // The validator does the denying. With failOn: never, an info finding would not be fixed, so it becomes a warning.
  const raised = rules.filter(({ severity }) => severity === "info");
  const settings = { ...turnedOff(module, "contextAware", false), failOn: "never", ...asWarnings(module, raised) };
  return [{ label: "mutate", role: "mutator", rules, settings, isNarrowed: true }];
}

function contextGroup(module: DescribedModule, own: ActiveRule[], cluster: ClusterKinds): RuleGroup {
  const rules = contextRules(own).filter((rule) => cluster.readBy(rule).length > 0);
  const settings = { ...turnedOff(module, "mutate", "off"), contextAware: "only" };
  return { label: "context", role: "context", rules, settings, isNarrowed: true };
}

/** An operator's pods were judged as part of its custom resources. */
function controllersOf({ controllers }: DescribedModule, { operators }: ScaffoldOptions): Settings {
  const accounts = [...operators.values()].flat();
  return accounts.length > 0 ? { controllers: [...new Set([...controllers, ...accounts])] } : {};
}

function nameOf(words: (string | undefined)[]): string {
  const name = [...new Set(words.filter(Boolean))].join("-");
  return name.toLowerCase().replace(/[^a-z0-9]+/g, "-");
}

function reachOf(
  module: DescribedModule,
  rules: ActiveRule[],
  kindsOf: (rule: ActiveRule) => CoveredKind[],
): Reach | undefined {
  const denying = rules.filter(({ denies }) => denies);
  if (denying.length === 0) return undefined;
  const judges = (rule: ActiveRule, name: string): boolean => kindsOf(rule).some((kind) => kindName(kind) === name);
  // A Scale does not show the annotations of its workload, so the module denies none where they count.
  const scaledBy = (rule: ActiveRule): CoveredKind[] =>
    settingOf(module, "allowIgnoreAnnotations") ? [] : rule.scaled.filter((kind) => judges(rule, kindName(kind)));
  const bounds = denying.filter((rule) => scaledBy(rule).length > 0).map(({ scaleBelow }) => scaleBelow);
  const texts = denying.filter((rule) => judges(rule, "ConfigMap")).map(({ configMapText }) => configMapText);
  const areKnown = <T>(values: (T | undefined)[]): values is T[] => values.length > 0 && !values.includes(undefined);
  return {
    kinds: distinctKinds(denying.flatMap(kindsOf)),
    scaled: distinctKinds(denying.flatMap(scaledBy)),
    scaleBelow: areKnown(bounds) ? Math.max(...bounds) : undefined,
    configMapTexts: areKnown(texts) ? [...new Set(texts)] : undefined,
  };
}

/** One absent CRD makes Kubewarden's audit fail a whole policy, so each operator's kinds get their own. */
function policiesOf(module: DescribedModule, group: RuleGroup, stem: string[], cluster: ClusterKinds): PlannedPolicy[] {
  const { options } = cluster;
  const judged = new Map(group.rules.map((rule) => [rule, cluster.judgedBy(rule)]));
  return [undefined, ...operatorsOf([...judged.values()].flat())].flatMap((operator): PlannedPolicy | [] => {
    const kindsOf = (rule: ActiveRule): CoveredKind[] =>
      (judged.get(rule) ?? []).filter((kind) => kind.operator === operator);
    const rules = group.rules.filter((rule) => kindsOf(rule).length > 0);
    if (rules.length === 0) return [];
    const only = group.isNarrowed ? { only: rules.map(({ name }) => name) } : {};
    const isContext = group.role === "context";
    const isAdvisor = group.role === "advisor";
    const reach = isAdvisor || group.role === "validator" ? reachOf(module, rules, kindsOf) : undefined;
    if (isAdvisor && !reach) return [];
    const isGuard = reach && !isAdvisor && !options.isStandalone;
    return {
      name: nameOf([...stem, operator, group.label]),
      role: group.role,
      // Unlike failurePolicy, monitor mode also opens a time-out inside the server. Warnings survive it.
      mode: isContext || isAdvisor ? "monitor" : options.mode,
      module,
      rules,
      judges: isGuard ? reach.kinds : distinctKinds(rules.flatMap(kindsOf)),
      reach,
      reads: isContext ? distinctKinds(rules.flatMap((rule) => cluster.readBy(rule))) : [],
      settings: { ...module.settings, ...controllersOf(module, options), ...group.settings, ...only },
    };
  });
}

/** One policy with bad settings keeps the whole server from starting. */
function checkPolicies(policies: PlannedPolicy[]): void {
  const guests = new Map<DescribedModule, WapcGuest>();
  const names = new Set<string>();
  for (const { name, module, settings } of policies) {
    if (names.has(name)) throw new UserError(`two policies would be named ${name}; scaffold each with its own --name`);
    names.add(name);
    const guest = getOrSet(guests, module, () => new WapcGuest(module.module));
    const complaint = settingsComplaint(guest, settings);
    if (complaint) throw new UserError(`${module.module.label} refuses the settings of ${name}: ${complaint}`);
  }
}

export function planPolicies(modules: DescribedModule[], cluster: ClusterKinds): PlannedPolicy[] {
  const { options } = cluster;
  const policies = [...shareRules(modules)].flatMap(([module, own]) => {
    const stem = modules.length === 1 && module.name === DEFAULT_POLICY ? [options.name] : [options.name, module.name];
    const enforcing = [...validatorGroups(module, own, options), ...mutatorGroups(module, own)];
    const context = options.wantsContext ? [contextGroup(module, own, cluster)] : [];
    // A policies.yml is for one server, and rules about other objects get their own.
    const groups = options.isStandalone && options.wantsContext ? context : [...enforcing, ...context];
    return groups.flatMap((group) => policiesOf(module, group, stem, cluster));
  });
  if (policies.length === 0) throw new UserError("no rule that is on has anything to judge at admission");
  checkPolicies(policies);
  return policies;
}
