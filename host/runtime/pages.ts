import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { PolicyModule } from "./module.ts";

/** The rules' pages lie beside the modules, so that no cluster has to load them. */
export const PAGES_FILE = "pages.json";

/** From rule name to Markdown. Empty for a module that was taken out of its pack. */
export function pagesBeside(module: PolicyModule): Record<string, string> {
  const file = join(dirname(module.file ?? "."), PAGES_FILE);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}
