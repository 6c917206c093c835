/** Applies the setting `unrendered`. What it does not accept is an error. */

import { resolve } from "node:path";
import type { Config } from "../config/config.ts";
import type { Acceptance } from "../config/deployment-keys.ts";
import type { Unrendered } from "../model/deployment.ts";
import type { Notice, Results } from "../model/results.ts";
import { errorOf, isAccepted } from "../model/unrendered.ts";
import { groupOf } from "../util/api-version.ts";
import { matchesGlob } from "../util/globs.ts";
import { groupedBy } from "../util/lists.ts";
import type { Collected } from "./collect.ts";

const TURNED_OFF = "its condition or its tags turn the dependency off";

function matches(
  { kinds, namespaces, names, paths, causes }: Acceptance,
  { object, file, outside }: Unrendered,
): boolean {
  const isAmong = (globs: string[] | undefined, ...texts: (string | undefined)[]): boolean =>
    globs?.some((glob) => texts.some((text) => text && matchesGlob(glob, text))) ?? true;
  return (
    isAmong(kinds, object.kind, `${groupOf(object.apiVersion)}/${object.kind}`) &&
    isAmong(namespaces, object.namespace) &&
    isAmong(names, object.name) &&
    isAmong(causes, outside) &&
    (!paths || paths.verdict(resolve(file), false) === true)
  );
}

/** A fault has to be singled out, so that accepting every remote chart hides no broken release. */
export function accepts(entry: Acceptance, unrendered: Unrendered): boolean {
  return matches(entry, unrendered) && (!unrendered.isFault || (entry.names ?? entry.paths) !== undefined);
}

/** Equal entries from several clusters count once, and are accepted only if the settings of each cluster accept them. */
export function recordUnrendered(results: Results, collected: Collected): void {
  const equals = groupedBy(collected.unrendered, ({ unrendered: { object, file, line, cause, detail } }) =>
    JSON.stringify([object.kind, object.namespace, object.name, file, line, cause, detail]),
  );
  results.unrendered = [...equals.values()].flatMap((group) => {
    const judged = group.map(({ unrendered, config }) => {
      const acceptedFor = config.unrendered.find((entry) => accepts(entry, unrendered))?.reason;
      return { ...unrendered, acceptedFor: unrendered.isTurnedOff ? TURNED_OFF : acceptedFor };
    });
    return judged.find((each) => !isAccepted(each)) ?? judged[0] ?? [];
  });
  results.deployments = collected.deployments;
  results.errors = results.errors.concat(results.unrendered.filter((each) => !isAccepted(each)).map(errorOf));
}

/** `seesAllOf` says whether the run met all that these settings judge. */
export async function unusedAcceptances(
  collected: Collected,
  seesAllOf: (config: Config) => boolean,
): Promise<Notice[]> {
  const notices: Notice[] = [];
  for (const config of new Set([collected.config, ...collected.configs.values()])) {
    const { document, unrendered: entries } = config;
    if (!document || entries.length === 0 || !seesAllOf(config)) continue;
    for (const [index, entry] of entries.entries()) {
      if (collected.unrendered.some((each) => each.config === config && matches(entry, each.unrendered))) continue;
      const { locatePointer } = await import("../document/positions.ts");
      const place = locatePointer(document, `/unrendered/${index}`);
      notices.push({ kind: "unused-ignore", ...place, message: "the entry of unrendered accepts nothing" });
    }
  }
  return notices;
}
