/** Reads the keys of wardpack.yaml that list paths, which start at the file's `folder`. */

import { relative, resolve } from "node:path";
import { isMoment } from "../model/expiry.ts";
import { isUrl } from "../util/url.ts";
import { isListOf, isNonEmptyString, isString } from "../util/values.ts";
import { IgnoreList } from "../workspace/ignore-list.ts";
import type { ConfigNode } from "./config-node.ts";

export interface PathIgnore {
  paths: string[];
  rules: string[];
  reason: string;
  expires?: string;
}

export function fromWorkingFolder(folder: string, path: string): string {
  return relative(".", resolve(folder, path)) || ".";
}

export function readExclude(node: ConfigNode, folder: string): IgnoreList[] {
  const patterns = node.optional(isListOf(isString), "expected a list of patterns, as in .gitignore");
  return patterns?.length ? [new IgnoreList(folder, patterns)] : [];
}

export function readCrdPaths(node: ConfigNode, folder: string): string[] {
  const paths = node.optional(isListOf(isNonEmptyString), "expected a list of files and folders") ?? [];
  const url = paths.findIndex(isUrl);
  if (url >= 0) node.at(url).refuse("only --crd may name a URL, since it needs the network");
  return paths.map((path) => fromWorkingFolder(folder, path));
}

export function readIgnores(node: ConfigNode): PathIgnore[] {
  const isNameList = isListOf(isNonEmptyString, 1);
  return node.items("expected a list of entries with paths, rules and reason").map((entry) => {
    entry.refuseUnknownKeys(["paths", "rules", "reason", "expires"]);
    const paths = entry.at("paths").required(isNameList, "expected paths, a list of patterns as in .gitignore") ?? [];
    // An empty `rules:` is refused, since taking it for all would hide every finding.
    const named = entry.at("rules");
    const rules =
      named.value === undefined ? ["all"] : named.required(isNameList, "rules: expected a list of rule names");
    const reason = entry.at("reason").optional(isString, "reason: expected text") ?? "";
    const expires = entry.at("expires").optional(isMoment, "expires: expected a date, such as 2030-01-31");
    return { paths, rules: rules ?? [], reason, expires };
  });
}

export function readBaselinePath(node: ConfigNode, folder: string): string | undefined {
  const path = node.optional(isNonEmptyString, "expected the path of a file");
  return path && fromWorkingFolder(folder, path);
}
