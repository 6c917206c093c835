/** Gives a rule that several modules have to one of them, so that no finding is reported twice. */

import { SEVERITIES } from "../../model/catalogue.ts";
import { isMap } from "../../util/values.ts";
import type { ActiveRule, DescribedModule } from "./modules.ts";

/** Rules that find the same faults have the same key. Different default parameters or exemptions set them apart. */
function identity({ defaults }: DescribedModule, { name, summary }: ActiveRule): string {
  const own = isMap(defaults.rules) ? defaults.rules[name] : undefined;
  const { exemptions, podSpecs, kubernetesVersion } = defaults;
  return JSON.stringify([name, summary, isMap(own) ? own : null, exemptions, podSpecs, kubernetesVersion]);
}

function strictness(module: DescribedModule, rule: ActiveRule): number {
  return Number(rule.denies) * 100 + SEVERITIES.indexOf(rule.severity) * 10 + module.podSecurityLevel;
}

/** The strictest module gets a rule, so that the verdict stays the same. The first module wins a tie. */
export function shareRules(modules: DescribedModule[]): Map<DescribedModule, ActiveRule[]> {
  const best = new Map<string, { rule: ActiveRule; rank: number }>();
  for (const module of modules) {
    for (const rule of module.rules) {
      const [key, rank] = [identity(module, rule), strictness(module, rule)];
      if (rank > (best.get(key)?.rank ?? -1)) best.set(key, { rule, rank });
    }
  }
  const kept = new Set([...best.values()].map(({ rule }) => rule));
  return new Map(modules.map((module) => [module, module.rules.filter((rule) => kept.has(rule))]));
}
