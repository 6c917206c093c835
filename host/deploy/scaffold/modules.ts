/** Asks each module what its settings come to at admission. */

import { type RuleEntry, SEVERITIES, type Severity } from "../../model/catalogue.ts";
import {
  COVERAGE_SECTION,
  type CoveredKind,
  type ModuleCoverage,
  type RuleCoverage,
} from "../../model/rule-coverage.ts";
import type { PolicyModule } from "../../runtime/module.ts";
import { METADATA_SECTION } from "../../runtime/sections.ts";
import { WapcGuest } from "../../runtime/wapc.ts";
import { UserError } from "../../util/errors.ts";
import { isMap, type Settings } from "../../util/values.ts";

/** A rule is active if the settings leave it on. */
export interface ActiveRule extends Pick<RuleEntry, "name" | "category" | "summary" | "fix"> {
  severity: Severity;
  denies: boolean;
  judges: CoveredKind[];
  reads: CoveredKind[];
  openEnded: string[];
  fromOthers: RuleCoverage["fromOthers"];
  /** The rule judges only the kinds that match one of these globs, if there are any. */
  kindGlobs: string[];
  configMapText?: string;
  /** The rule judges the `scale` subresource of these kinds. */
  scaled: CoveredKind[];
  /** There it finds only counts from 1 to under this one, if it says so. */
  scaleBelow?: number;
}

export interface Metadata {
  rules: { apiGroups: string[] }[];
  annotations: Record<string, string>;
  hostCapabilities: string[];
}

export interface DescribedModule {
  name: string;
  module: PolicyModule;
  metadata: Metadata;
  /** `check --admission` gives the module these same settings. */
  settings: Settings;
  defaults: Settings;
  kinds: CoveredKind[];
  /** The rules of a user's pack read these kinds by name, so the cluster is taken to serve them. */
  served: CoveredKind[];
  rules: ActiveRule[];
  controllers: string[];
  /** A higher level is stricter. */
  podSecurityLevel: number;
}

/** assembly/kubewarden/description.ts writes this reply. */
interface Description {
  message?: string;
  failOn: Severity | "never";
  podSecurityLevel: number;
  controllers: string[];
  severities: Record<string, Severity>;
  /** The keys are the names of a rule and of its parameter. A module whose rules' tags name none may leave this out. */
  parameters?: Record<string, Record<string, unknown>>;
}

/** YAML has read a bare `off` as false, which means the same but reads badly. */
function withOffSpelled(written: Settings): Settings {
  const settings = written.mutate === false ? { ...written, mutate: "off" } : written;
  if (!isMap(settings.rules)) return settings;
  const spelled = (value: unknown): unknown => {
    if (isMap(value) && value.severity === false) return { ...value, severity: "off" };
    return value === false ? "off" : value;
  };
  const rules = Object.entries(settings.rules).map(([name, value]) => [name, spelled(value)]);
  return { ...settings, rules: Object.fromEntries(rules) };
}

export function requireCoverage(module: PolicyModule): ModuleCoverage {
  const coverage = module.section(COVERAGE_SECTION) as ModuleCoverage | undefined;
  if (coverage) return coverage;
  throw new UserError(`${module.label} does not say which kinds its rules judge; build it with this "wardpack build"`);
}

export function describeModule(module: PolicyModule, settings: string): DescribedModule {
  const coverage = requireCoverage(module);
  const description: Description = JSON.parse(new WapcGuest(module).call("describe_settings", settings));
  if (description.message) throw new UserError(`${module.label} refuses its settings: ${description.message}`);
  const { failOn, severities, controllers, podSecurityLevel, parameters } = description;
  const kindsAt = (indexes: number[] = []): CoveredKind[] => indexes.map((at) => coverage.kinds[at] as CoveredKind);
  const fails = (severity: Severity): boolean =>
    failOn !== "never" && SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(failOn);

  const rules = module.catalogue.rules.flatMap(({ name, category, summary, fix }): ActiveRule[] => {
    if (!Object.hasOwn(severities, name)) return [];
    const severity = severities[name] as Severity;
    const covered = coverage.rules[name] as RuleCoverage;
    const { judges, reads, openEnded = [], fromOthers, narrowedBy, configMapText, scale } = covered;
    const parameter = (key?: string): unknown => key && parameters?.[name]?.[key];
    const reach = {
      kindGlobs: (parameter(narrowedBy) ?? []) as string[],
      configMapText,
      scaled: kindsAt(scale?.kinds),
      scaleBelow: parameter(scale?.below) as number | undefined,
    };
    const denies = fails(severity) && fromOthers !== "all";
    const kinds = { judges: kindsAt(coverage.kindLists[judges]), reads: kindsAt(reads), openEnded, fromOthers };
    return [{ name, category, summary, fix, severity, denies, ...kinds, ...reach }];
  });
  return {
    name: module.catalogue.policy,
    module,
    metadata: module.section(METADATA_SECTION) as Metadata,
    settings: withOffSpelled(JSON.parse(settings)),
    defaults: coverage.defaults,
    kinds: coverage.kinds,
    served: kindsAt(coverage.served),
    rules,
    controllers,
    podSecurityLevel,
  };
}

/** Returns a setting as the module will see it. */
export function settingOf({ settings, defaults }: DescribedModule, key: string): unknown {
  return settings[key] ?? defaults[key];
}
