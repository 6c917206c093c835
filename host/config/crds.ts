/** `crds` in wardpack.yaml. */

import { relative, resolve } from "node:path";
import type { SettingsProblem } from "../model/records.ts";
import { isUrl } from "../util/url.ts";

/** The paths, from the working folder. */
export function readCrdPaths(listed: unknown, folder: string, problems: SettingsProblem[]): string[] {
  const paths = listed ?? [];
  if (!Array.isArray(paths) || paths.some((path) => typeof path !== "string" || path === "")) {
    problems.push({ message: "crds: expected a list of files and folders", path: "/crds" });
    return [];
  }
  const url = paths.findIndex(isUrl);
  if (url >= 0)
    problems.push({ message: "crds: only --crd may name a URL, since it needs the network", path: `/crds/${url}` });
  return paths.map((path) => relative(".", resolve(folder, path)) || ".");
}
