/** Gives each module the settings and the selection of rules that apply to it. */

import { type Config, settingsError } from "../config/config.ts";
import { matchesAnyRule, narrowSettings } from "../config/narrowing.ts";
import {
  ADMISSION_POLICY_RULE,
  controlsMeant,
  DEFAULT_POLICY,
  type RuleEntry,
  requireRules,
  rulesInGroup,
} from "../model/catalogue.ts";
import type { Reader } from "../model/checker.ts";
import { CONTROLS, type Control } from "../model/frameworks.ts";
import type { SettingsProblem } from "../model/records.ts";
import { UserError } from "../util/errors.ts";
import { suggestion } from "../util/nearest.ts";
import { once } from "../util/once.ts";
import { isMap, type Settings } from "../util/values.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Evaluator, ModuleSettings } from "./evaluate.ts";

/** These modules judge the files of one wardpack.yaml. */
export interface LoadedModules {
  evaluators: Evaluator[];
  /** Gives the rules of the pack and of every listed module, since one wardpack.yaml serves every choice of modules. */
  knownRules(): RuleEntry[];
  /** These come from files that are listed beside the modules. `runner` is one of the evaluators, and runs nothing else. */
  admissionPolicies?: { objects: object[]; runner?: Evaluator };
}

export interface ModuleLoader {
  newReader(): Reader;
  /** `names` replace the modules that the settings list. They look into checkouts in `workspace`, or else on the disk. */
  load(names: string[], config: Config, workspace?: Workspace): Promise<LoadedModules>;
}

export interface ConfiguredPolicy extends ModuleSettings {
  evaluator: Evaluator;
  /** `only` leaves the module no rule to run. */
  isSilent: boolean;
}

export interface RuleOptions {
  /** Both lists hold rule names, aliases, categories, frameworks, controls or `all`. */
  select: string[];
  ignore: string[];
  /** The rules judge as the cluster will. */
  admission?: boolean;
  /** These settings replace the file's. */
  overrides: Settings;
  /** Kinds without a schema fail, whatever the settings and `select` say. */
  requiresSchemas?: boolean;
}

function namesOf(rules: RuleEntry[]): string[] {
  return rules.map(({ name }) => name);
}

/** As in Ruff the narrower word wins: `--select host-pid --ignore pod-security` runs host-pid. */
function selectionOptions(
  loaded: () => RuleEntry[],
  known: () => RuleEntry[],
  { select, ignore, admission }: RuleOptions,
): string {
  const isGroup = (typed: string): boolean =>
    rulesInGroup(known(), typed).length + controlsMeant(known(), typed).length > 0;
  const breadth = (typed: string): number => (typed === "all" ? 2 : Number(isGroup(typed)));
  const selected = new Map<string, number>();
  for (const typed of select.toSorted((a, b) => breadth(b) - breadth(a))) {
    const names = namesOf(requireRules(known(), typed));
    if (!loaded().some(({ name }) => names.includes(name)))
      throw new UserError(`none of the chosen modules has "${typed}"`);
    for (const name of names) selected.set(name, breadth(typed));
  }
  const ignored = ignore.flatMap((typed) =>
    namesOf(requireRules(known(), typed)).filter((name) => (selected.get(name) ?? 2) >= breadth(typed)),
  );
  const named = [...selected].flatMap(([name, width]) => (width === 0 ? [name] : []));
  return JSON.stringify({
    select: select.length > 0 ? [...selected.keys()] : undefined,
    named,
    ignore: ignored,
    admission,
  });
}

/** Gives the controls that the report is to speak of, in their frameworks' order. */
export function selectedControls(select: string[], known: () => RuleEntry[]): Control[] {
  const selected = new Set(select.flatMap((typed) => controlsMeant(known(), typed)));
  return CONTROLS.filter((control) => selected.has(control));
}

function withControls(selection: string, controls: Control[]): string {
  const rules = [...new Set(controls.flatMap((control) => control.rules))];
  return rules.length > 0 ? JSON.stringify({ ...JSON.parse(selection), controls: { rules } }) : selection;
}

/** The module alone knows which versions it has tables for. */
function requireKnownTarget(evaluator: Evaluator, { kubernetesVersion }: Settings): void {
  if (kubernetesVersion === undefined) return;
  const [problem] = evaluator.begin(JSON.stringify({ kubernetesVersion }), "{}").problems;
  if (problem) throw new UserError(problem.message.replace("kubernetesVersion", "--kubernetes-version"));
}

/** A module suggests only its own rules for a misspelt one. */
function withWiderSuggestion(problem: SettingsProblem, known: RuleEntry[]): SettingsProblem {
  const message = problem.message.replace(
    /unknown rule "([^"]*)"(?: for this module|; did you mean "[^"]*"\?)$/,
    (whole, typed) =>
      `unknown rule "${typed}"${suggestion(typed, namesOf(known), whole.slice(`unknown rule "${typed}"`.length))}`,
  );
  return { ...problem, message };
}

const SCHEMA_MISSING = "schema-missing";

function withSchemasRequired(settings: Settings): Settings {
  const rules = settings.rules ?? {};
  return isMap(rules) ? { ...settings, rules: { ...rules, [SCHEMA_MISSING]: "error" } } : settings;
}

function optionsOf(
  selection: string,
  role: { isSilent: boolean; isRunner: boolean },
  admissionPolicies?: object[],
): string {
  const options = JSON.parse(selection) as { select?: string[]; admission?: boolean };
  // `only` cannot keep the API server from running its policies.
  const runsPolicies =
    (options.admission || !role.isSilent) && (options.select?.includes(ADMISSION_POLICY_RULE) ?? true);
  const narrowed = runsPolicies ? [ADMISSION_POLICY_RULE] : [];
  return JSON.stringify({
    ...options,
    select: role.isSilent || role.isRunner ? narrowed : options.select,
    admissionPolicies,
  });
}

/** Throws if a module refuses its settings. */
export async function configurePolicies(
  { evaluators, knownRules, admissionPolicies }: LoadedModules,
  config: Config,
  choices: RuleOptions,
): Promise<ConfiguredPolicy[]> {
  const { requiresSchemas, overrides } = choices;
  const isDefault =
    evaluators.length === 1 && evaluators[0]?.module.label === DEFAULT_POLICY && config.policies.length === 0;
  const isRunner = (evaluator: Evaluator): boolean => evaluator === admissionPolicies?.runner;
  const loaded = once(() =>
    evaluators.flatMap((evaluator) =>
      evaluator.module.catalogue.rules.filter(({ name }) => !isRunner(evaluator) || name === ADMISSION_POLICY_RULE),
    ),
  );
  if (requiresSchemas && !loaded().some(({ name }) => name === SCHEMA_MISSING))
    throw new UserError("schemas are required, and none of the chosen modules checks them");
  const select = requiresSchemas && choices.select.length > 0 ? [...choices.select, SCHEMA_MISSING] : choices.select;
  const selection = selectionOptions(loaded, knownRules, { ...choices, select });
  const controls = selectedControls(select, knownRules);
  // Any other module may let a control's finding give way to another rule's.
  if (controls[0] && !evaluators.some(({ module }) => module.label === DEFAULT_POLICY))
    throw new UserError(`${controls[0].framework} needs the module "${DEFAULT_POLICY}"; add it to the chosen modules`);
  const written = requiresSchemas ? withSchemasRequired(config.settings) : config.settings;

  const policies: ConfiguredPolicy[] = [];
  const allOff: SettingsProblem[] = [];
  for (const evaluator of evaluators) {
    const own = isDefault || !config.document ? undefined : narrowSettings(written, evaluator.module, knownRules());
    const share = own?.settings ?? written;
    const { problems } = evaluator.begin(JSON.stringify(share), "{}");
    // A module refuses an `only` whose rules are all off, but another module's may be on.
    const isOff = problems.length === 1 && problems[0]?.path === "/only";
    if (isOff) allOff.push(...problems);
    else if (problems.length > 0)
      throw await settingsError(
        config.document,
        own ? problems.map((problem) => withWiderSuggestion(own.asWritten(problem), knownRules())) : problems,
      );
    requireKnownTarget(evaluator, overrides);
    const isSilent = isOff || own?.isSilent === true;
    const settings = isSilent ? { ...share, only: undefined } : share;
    const judgesControls = evaluator.module.label === DEFAULT_POLICY && !isSilent && !isRunner(evaluator);
    const chosen = withControls(selection, judgesControls ? controls : []);
    const options = optionsOf(chosen, { isSilent, isRunner: isRunner(evaluator) }, admissionPolicies?.objects);
    const [inert] = select.length > 0 ? evaluator.begin(JSON.stringify(settings), options).problems : [];
    if (inert) throw new UserError(`${inert.message.replace("settings: ", "")}; give one under rules in the settings`);
    policies.push({ evaluator, isSilent, options, settings: JSON.stringify({ ...settings, ...overrides }) });
  }
  const isForOthers = (typed: unknown): boolean => !matchesAnyRule(loaded(), String(typed));
  if (
    allOff.length > 0 &&
    policies.every(({ isSilent }) => isSilent) &&
    !(Array.isArray(written.only) && written.only.some(isForOthers))
  )
    throw await settingsError(config.document, allOff.slice(0, 1));
  for (const policy of policies) await policy.evaluator.requireOwnSettings?.(policy);
  return policies;
}
