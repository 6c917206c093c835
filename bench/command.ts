import { existsSync } from "node:fs";
import { join } from "node:path";
import { BUNDLE, cacheFileOf } from "../host/cli/code-cache.ts";
import { packageRoot } from "../host/installation.ts";

if (!existsSync(cacheFileOf(join(packageRoot, "dist", BUNDLE))))
  throw new Error('the command lacks the bytecode that users have; run "npm run build"');

export const COMMAND = join(packageRoot, "dist/wardpack.cjs");
