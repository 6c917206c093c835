/** Reads `repositories`, and finds the entry that serves an address. */

import { resolve } from "node:path";
import { parseRepositoryUrl, repositoryKey, repositorySegments } from "../util/repository-url.ts";
import { isUrl } from "../util/url.ts";
import { isMap, isString } from "../util/values.ts";
import type { ConfigNode } from "./config-node.ts";

/** This maps an address, as written, to an absolute path or to the URL of a mirror. */
export type Repositories = Map<string, string>;

export interface Mapping {
  target: string;
  /** These segments of the address follow the entry's. None of them leads upwards. */
  rest: string[];
}

export function isMirror(target: string): boolean {
  return isUrl(target) || /^[\w.-]+@[\w.-]+:/.test(target);
}

export function readRepositories(node: ConfigNode, folder: string): Repositories {
  const isTextMap = (value: unknown): value is Record<string, string> =>
    isMap(value) && Object.values(value).every(isString);
  const entries = Object.entries(node.optional(isTextMap, "expected a map from URLs to folders or mirrors") ?? {});
  for (const [url, target] of entries)
    if (isUrl(target) && !/^(https?|ssh|oci):/i.test(target))
      node.at(url).refuse("a mirror starts with https://, http://, ssh:// or oci://; write a folder as a path");
  return new Map(entries.map(([url, target]) => [url, isMirror(target) ? target : resolve(folder, target)]));
}

/**
 * The longest entry wins, and among spellings of one address the closest. A Git server has one port for SSH and
 * another for HTTPS, but for all other services another port is another server.
 */
export function mappingOf(repositories: Repositories, url: string, type: string): Mapping | undefined {
  const [wanted, segments] = [parseRepositoryUrl(url), repositorySegments(url)];
  const key = repositoryKey(url);
  let best: (Mapping & { rank: number }) | undefined;
  for (const [entry, target] of repositories) {
    const { scheme, port } = parseRepositoryUrl(entry);
    if (!`${key}/`.startsWith(`${repositoryKey(entry)}/`) || (type !== "git" && port !== wanted.port)) continue;
    const { length } = repositorySegments(entry);
    const rest = segments.slice(length);
    const rank = length * 4 + Number(port === wanted.port) * 2 + Number(scheme === wanted.scheme);
    if (rank >= (best?.rank ?? 0) && !rest.some((name) => /^\.\.?$|[/\\\0]/.test(name))) best = { target, rest, rank };
  }
  return best && { target: best.target, rest: best.rest };
}

/** Only an entry for this very repository outweighs the checkout at hand. A mirror would hide the changes under review. */
export function hasOwnFolder(repositories: Repositories, url: string): boolean {
  const mapping = mappingOf(repositories, url, "git");
  return mapping?.rest.length === 0 && !isMirror(mapping.target);
}
