/** Gives each module the settings and the selection of rules that apply to it. */
import type { ConfiguredPolicy } from "../check/check-set.ts";
import { UserError } from "../errors.ts";
import { type RuleEntry, requireRules, rulesInGroup, rulesNamed } from "../runtime/catalogue.ts";
import type { Checker } from "../runtime/checker.ts";
import { PolicyModule } from "../runtime/module.ts";
import { type Config, settingsError } from "./config.ts";
import { isMap, type Settings } from "./settings.ts";

export const DEFAULT_POLICY = "all";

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

/** Leaves out what the settings say about rules that only other modules have. */
function narrowed(settings: Settings, own: RuleEntry[], known: RuleEntry[]): Settings {
  const standsFor = (rules: RuleEntry[], typed: string): boolean => {
    const glob = new RegExp(
      `^${typed
        .replace(/[^\w*?-]/g, "\\$&")
        .replaceAll("?", ".")
        .replace(/\*+/g, ".*")}$`,
    );
    return (
      rulesNamed(rules, typed).length > 0 || rules.some(({ name, category }) => glob.test(name) || category === typed)
    );
  };
  const isForeign = (typed: unknown): boolean =>
    typeof typed === "string" && !standsFor(own, typed) && standsFor(known, typed);
  const { rules, exemptions } = settings;
  const narrowExemption = (exemption: unknown): unknown[] => {
    if (!isMap(exemption) || !Array.isArray(exemption.rules) || exemption.rules.length === 0) return [exemption];
    const kept = exemption.rules.filter((typed) => !isForeign(typed));
    return kept.length > 0 ? [{ ...exemption, rules: kept }] : [];
  };
  return {
    ...settings,
    rules: isMap(rules) ? Object.fromEntries(Object.entries(rules).filter(([typed]) => !isForeign(typed))) : rules,
    exemptions: Array.isArray(exemptions) ? exemptions.flatMap(narrowExemption) : exemptions,
  };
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

/** One wardpack.yaml serves every choice of modules, so it may name any rule of the pack. */
export function rulesKnownWith(checkers: Checker[]): () => RuleEntry[] {
  const modules = checkers.map(({ module }) => module);
  const hasPack = modules.some(({ label }) => label === DEFAULT_POLICY);
  return once(() =>
    [...modules, ...(hasPack ? [] : [PolicyModule.load(DEFAULT_POLICY)])].flatMap(({ catalogue }) => catalogue.rules),
  );
}

export async function configurePolicies(
  checkers: Checker[],
  config: Config,
  choices: Choices,
): Promise<ConfiguredPolicy[]> {
  const isDefault = checkers.length === 1 && checkers[0]?.module.label === DEFAULT_POLICY;
  const loaded = once(() => checkers.flatMap(({ module }) => module.catalogue.rules));
  const known = rulesKnownWith(checkers);
  const options = selectionOptions(loaded, known, choices);

  const policies: ConfiguredPolicy[] = [];
  for (const checker of checkers) {
    const own =
      isDefault || !config.text ? config.settings : narrowed(config.settings, checker.module.catalogue.rules, known());
    const { problems } = checker.begin(JSON.stringify(own), "{}");
    if (problems.length > 0) throw await settingsError(config.text, problems);
    requireKnownTarget(checker, choices.overrides);
    policies.push({ checker, options, settings: JSON.stringify({ ...own, ...choices.overrides }) });
  }
  return policies;
}
