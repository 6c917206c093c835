/** `repositories` in wardpack.yaml: where Git repositories are checked out. */

import { resolve } from "node:path";
import type { SettingsProblem } from "../model/records.ts";
import { isMap } from "../util/values.ts";

/** From a URL, as written, to an absolute path. */
export type Repositories = Map<string, string>;

export function readRepositories(written: unknown, folder: string, problems: SettingsProblem[]): Repositories {
  const paths = written ?? {};
  if (!isMap(paths) || Object.values(paths).some((path) => typeof path !== "string")) {
    problems.push({ message: "repositories: expected a map from URLs to folders", path: "/repositories" });
    return new Map();
  }
  return new Map(Object.entries(paths).map(([url, path]) => [url, resolve(folder, path as string)]));
}
