/** Gives each module the settings and the selection of rules that apply to it. */
import type { ConfiguredPolicy } from "../check/check-set.ts";
import { UserError } from "../errors.ts";
import { suggestion } from "../nearest.ts";
import { type RuleEntry, requireRules, rulesInGroup } from "../runtime/catalogue.ts";
import type { Checker, SettingsProblem } from "../runtime/checker.ts";
import { PolicyModule } from "../runtime/module.ts";
import { type Config, settingsError } from "./config.ts";
import { DEFAULT_POLICY, modulesLeftOut } from "./modules.ts";
import { narrowed } from "./narrowing.ts";
import type { Settings } from "./settings.ts";

export { DEFAULT_POLICY };

export interface Choices {
  /** Rule names, aliases, categories or `all`. */
  select: string[];
  ignore: string[];
  /** Whether to judge as the cluster will. */
  admission?: boolean;
  /** Settings from flags, which replace the file's. */
  overrides: Settings;
}

function namesOf(rules: RuleEntry[]): string[] {
  return rules.map(({ name }) => name);
}

/** As in Ruff the narrower word wins: `--select host-pid --ignore pod-security` runs host-pid. */
function selectionOptions(
  loaded: () => RuleEntry[],
  known: () => RuleEntry[],
  { select, ignore, admission }: Choices,
): string {
  const isGroup = (typed: string): boolean => rulesInGroup(known(), typed).length > 0;
  const breadth = (typed: string): number => (typed === "all" ? 2 : Number(isGroup(typed)));
  const selected = new Map<string, number>();
  for (const typed of select.toSorted((a, b) => breadth(b) - breadth(a))) {
    const names = namesOf(requireRules(known(), typed));
    if (!loaded().some(({ name }) => names.includes(name)))
      throw new UserError(`no module given by --policy has "${typed}"`);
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

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= compute();
    return value;
  };
}

/** The module alone knows which versions it has tables for. */
function requireKnownTarget(checker: Checker, { kubernetesVersion }: Settings): void {
  if (kubernetesVersion === undefined) return;
  const [problem] = checker.begin(JSON.stringify({ kubernetesVersion }), "{}").problems;
  if (problem) throw new UserError(problem.message.replace("kubernetesVersion", "--kubernetes-version"));
}

/** One wardpack.yaml serves every choice of modules, so it may name any rule of the pack or of a module that it lists. */
export function rulesKnownWith(checkers: Checker[], config?: Config): () => RuleEntry[] {
  const modules = checkers.map(({ module }) => module);
  const hasPack = modules.some(({ label }) => label === DEFAULT_POLICY);
  return once(() =>
    [
      ...modules,
      ...(hasPack ? [] : [PolicyModule.load(DEFAULT_POLICY)]),
      ...(config ? modulesLeftOut(config, modules) : []),
    ].flatMap(({ catalogue }) => catalogue.rules),
  );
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

export async function configurePolicies(
  checkers: Checker[],
  config: Config,
  choices: Choices,
): Promise<ConfiguredPolicy[]> {
  const isDefault =
    checkers.length === 1 && checkers[0]?.module.label === DEFAULT_POLICY && config.policies.length === 0;
  const loaded = once(() => checkers.flatMap(({ module }) => module.catalogue.rules));
  const known = rulesKnownWith(checkers, config);
  const selection = selectionOptions(loaded, known, choices);

  const policies: ConfiguredPolicy[] = [];
  for (const checker of checkers) {
    const own =
      isDefault || !config.text ? undefined : narrowed(config.settings, checker.module.catalogue.rules, known());
    const settings = own?.settings ?? config.settings;
    const { problems } = checker.begin(JSON.stringify(settings), "{}");
    if (problems.length > 0)
      throw await settingsError(
        config.text,
        own ? problems.map((problem) => withWiderSuggestion(own.asWritten(problem), known())) : problems,
      );
    requireKnownTarget(checker, choices.overrides);
    const options = own?.isSilent ? JSON.stringify({ ...JSON.parse(selection), select: [] }) : selection;
    const [inert] = choices.select.length > 0 ? checker.begin(JSON.stringify(settings), options).problems : [];
    if (inert)
      throw new UserError(`${inert.message.replace("settings", "--select")}; give one under rules in wardpack.yaml`);
    policies.push({ checker, options, settings: JSON.stringify({ ...settings, ...choices.overrides }) });
  }
  return policies;
}
