/** Describes rules to a reader of SARIF, from the modules' catalogues and pages. */

import type { ReportingDescriptor } from "sarif";
import type { RuleEntry } from "../model/catalogue.ts";
import type { ModuleInfo } from "../model/checker.ts";
import { pagesBeside } from "../runtime/pages.ts";

export const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

/** GitHub sets this limit. */
const LONGEST_DESCRIPTION = 1000;

function sectionOf(page: string, title: string): string {
  return page.split(`\n## ${title}\n`)[1]?.split("\n## ")[0]?.trim() ?? "";
}

function describeRule({ name, category, severity, summary }: RuleEntry, page = ""): ReportingDescriptor {
  const [why, mend] = [sectionOf(page, "Why it matters"), sectionOf(page, "How to mend it")];
  const full = `${summary} ${why.split("\n\n")[0]}`.replace(/\s+/g, " ").trim();
  return {
    id: name,
    name,
    shortDescription: { text: summary },
    fullDescription: { text: full.length > LONGEST_DESCRIPTION ? summary.slice(0, LONGEST_DESCRIPTION) : full },
    help: { text: [summary, why, mend].filter(Boolean).join("\n\n"), markdown: page || undefined },
    defaultConfiguration: severity === "off" ? { enabled: false } : { level: LEVELS[severity] },
    properties: { tags: [category] },
  };
}

export function describeRules(names: string[], modules: ModuleInfo[]): ReportingDescriptor[] {
  const packs = modules.map((module) => ({ rules: module.catalogue.rules, pages: pagesBeside(module) }));
  const known = packs.flatMap(({ rules, pages }) => rules.map((rule) => ({ rule, page: pages[rule.name] })));
  return names.map((name) => {
    const found = known.find(({ rule }) => rule.name === name);
    return found ? describeRule(found.rule, found.page) : { id: name };
  });
}
