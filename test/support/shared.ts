import { existsSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../host/installation.ts";

/** Test sets that other projects wrote are kept beside the checkout, not in it. */
export function shared(path: string) {
  return join(packageRoot, "../shared", path);
}

/** Why a test that reads them has to skip, or undefined. */
export const missingShared = existsSync(shared("corpus")) ? undefined : "the outside test sets are not in ../shared";
