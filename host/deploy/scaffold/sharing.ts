/** Gives a rule that several modules have to one of them, so that no finding is reported twice. */

import { SEVERITIES } from "../../model/catalogue.ts";
import { groupedBy } from "../../util/lists.ts";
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
  const all = modules.flatMap((module) => module.rules.map((rule) => ({ module, rule })));
  const ranked = all.sort((a, b) => strictness(b.module, b.rule) - strictness(a.module, a.rule));
  const groups = groupedBy(ranked, ({ module, rule }) => identity(module, rule));
  const kept = new Set([...groups.values()].map(([best]) => best?.rule));
  return new Map(modules.map((module) => [module, module.rules.filter((rule) => kept.has(rule))]));
}
