/** Describes the part of the SDK that other packs import. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../installation.ts";

export const SDK_IMPORT = "wardpack/sdk";

/** A rule's `check` may take one of these classes. */
export const PUBLIC_SUBJECTS = ["Resource", "Pod", "Container", "RayCluster"];

export function publicTypes(): string {
  return readFileSync(join(packageRoot, "assembly/public-sdk.d.ts"), "utf8");
}

export function publicNames(): string[] {
  return [...publicTypes().matchAll(/^export declare \w+ (\w+)/gm)].map(([, name]) => name as string);
}

/** A class that is not public has no members here. */
export function publicMembers(className: string): string[] {
  const body = publicTypes().split(`declare class ${className} {`)[1]?.split("\n}")[0] ?? "";
  return [...body.matchAll(/^ {2}(?:static |readonly )?(\w+)[(:<]/gm)].map(([, name]) => name as string);
}
