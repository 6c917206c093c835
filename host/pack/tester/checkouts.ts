/** Gives a case the checkouts that it lists, as real folders. */
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Checker } from "../../runtime/checker.ts";
import { hostCallOverCheckouts } from "../../runtime/checkouts.ts";
import type { PolicyModule } from "../../runtime/module.ts";
import { temporaryFolder } from "../../system/cleanup.ts";

export function withCheckouts<T>(
  module: PolicyModule,
  folders: Record<string, string[]>,
  use: (checker: Checker) => T,
): T {
  const { path: scratch, remove } = temporaryFolder();
  try {
    const roots = new Map<string, string>();
    for (const [url, paths] of Object.entries(folders)) {
      const root = mkdtempSync(join(scratch, "checkout-"));
      for (const path of [".", ...paths]) {
        const folder = join(root, join("/", path));
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, ".gitkeep"), "");
      }
      roots.set(url, root);
    }
    return use(new Checker(module, hostCallOverCheckouts(roots)));
  } finally {
    void remove();
  }
}
