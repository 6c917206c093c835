import { join } from "node:path";
import { packageRoot } from "../host/installation.ts";

export const COMMAND = join(packageRoot, "dist/wardpack.cjs");
