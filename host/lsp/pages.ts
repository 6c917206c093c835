/** Finds a rule's page, as text for a hover and as a file to link to. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { rulesNamed, rulesOf } from "../model/catalogue.ts";
import type { ModuleInfo } from "../model/checker.ts";
import { pagesBeside } from "../runtime/pages.ts";
import { orElse } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";

const pagesOf = new WeakMap<ModuleInfo, Record<string, string>>();

export class RulePages {
  readonly #links = new Map<string, string | undefined>();

  constructor(private readonly modules: ModuleInfo[]) {}

  /** A pack keeps its pages in docs/rules/, beside build/. The package holds ours, so the link needs no network. */
  linkTo(rule: string): string | undefined {
    return getOrSet(this.#links, rule, () => {
      const module = this.#moduleOf(rule)?.file;
      const page = module && join(dirname(dirname(module)), "docs/rules", `${rule}.md`);
      return page && existsSync(page) ? pathToFileURL(page).href : undefined;
    });
  }

  /** Gives Markdown for each rule of this name or alias. */
  named(typed: string): string[] {
    return rulesNamed(rulesOf(this.modules), typed).map(({ name, summary }) => {
      const module = this.#moduleOf(name) as ModuleInfo;
      const pages = getOrSet(pagesOf, module, () => orElse(() => pagesBeside(module), {}));
      return pages[name] ?? `# ${name}\n\n${summary}\n`;
    });
  }

  #moduleOf(rule: string): ModuleInfo | undefined {
    return this.modules.find(({ catalogue }) => catalogue.rules.some(({ name }) => name === rule));
  }
}
