/** Hides the findings that `ignores` in wardpack.yaml covers. */

import { resolve } from "node:path";
import type { Config } from "../config/config.ts";
import { isInForce } from "../model/expiry.ts";
import type { Ignore } from "../model/ignore.ts";
import type { Results } from "../model/results.ts";
import { getOrSet } from "../util/once.ts";
import { IgnoreList } from "../workspace/ignore-list.ts";
import type { RuleNames } from "./ignore.ts";
import { firstCovering } from "./ignore.ts";

/** Gives the entries' ignores, marked as used or not. */
export async function hideByPath(
  results: Results,
  config: Config,
  mayServeElsewhere: (covers: (file: string) => boolean) => boolean,
  names: RuleNames,
): Promise<Ignore[]> {
  const { document, folder } = config;
  if (!document || config.ignores.length === 0) return [];
  const { locatePointer } = await import("../document/positions.ts");
  const entries = config.ignores.map(({ paths, rules, reason, expires }, index) => {
    const place = locatePointer(document, `/ignores/${index}`);
    const list = new IgnoreList(folder, paths);
    const covers = (file: string): boolean => list.verdict(resolve(file), false) === true;
    const shared = { ...place, reason, expires, mayServeElsewhere: mayServeElsewhere(covers) };
    return { covers, ignores: rules.map((name): Ignore => ({ by: "path", ...shared, name, isUsed: false })) };
  });
  const byFile = new Map<string, Ignore[]>();
  const ignoresFor = (file: string): Ignore[] =>
    entries.flatMap(({ covers, ignores }) => (covers(file) ? ignores.filter(isInForce) : []));
  const cached = (file: string): Ignore[] => getOrSet(byFile, file, () => ignoresFor(file));
  results.hide(({ file, rule }) => firstCovering(cached(file), rule, names));
  return entries.flatMap(({ ignores }) => ignores);
}
