import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ModuleInfo } from "../model/checker.ts";
import { causeOf, UserError } from "../util/errors.ts";
import { isMap } from "../util/values.ts";

/** The rules' pages lie beside the modules, so that no cluster has to load them. */
export const PAGES_FILE = "pages.json";

/** Maps each rule's name to its Markdown. */
export function pagesIn(folder: string): Record<string, string> {
  const file = join(folder, PAGES_FILE);
  if (!existsSync(file)) return {};
  try {
    const pages: unknown = JSON.parse(readFileSync(file, "utf8"));
    if (isMap(pages) && Object.values(pages).every((page) => typeof page === "string"))
      return pages as Record<string, string>;
    throw new Error("it is not a map from rule to page");
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${causeOf(error)}`);
  }
}

/** A module that was taken out of its pack has no pages. */
export function pagesBeside(module: ModuleInfo): Record<string, string> {
  return pagesIn(dirname(module.file ?? "."));
}
