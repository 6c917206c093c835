import { existsSync, readFileSync } from "node:fs";
import { rulesNamed } from "../../host/model/catalogue.ts";
import { entryFor } from "../../scripts/docs/migration.ts";
import type { Measurement, Peer } from "../../scripts/docs/peer.ts";
import { allModule, checkObjects } from "./modules.ts";
import { shared } from "./shared.ts";

interface TestSet {
  /** These are the ids of all the scanner's checks. */
  checks: string[];
  /** For each check that a case is about, a verdict says whether the scanner flags it. */
  cases: { name: string; objects: object[]; verdicts: Record<string, boolean> }[];
}

/** Why a test that reads the scanners' cases has to skip, or undefined. */
export const missingTestSets = existsSync(shared("corpus/scanners"))
  ? undefined
  : "the scanners' test sets are not in ../shared/corpus/scanners";

export function testSetOf({ prefix }: Peer): TestSet {
  return JSON.parse(readFileSync(shared(`corpus/scanners/${prefix}.json`), "utf8"));
}

/** Runs each check's rules, with the migration page's settings, on the scanner's cases for it. */
export function measure(peer: Peer, checks: string[]): Measurement {
  const { cases } = testSetOf(peer);
  const untested: string[] = [];
  const disagreements: Measurement["disagreements"] = {};
  let verdicts = 0;
  for (const check of checks) {
    const select = rulesNamed(allModule.catalogue.rules, `${peer.prefix}:${check}`).map(({ name }) => name);
    const settings = { rules: entryFor(peer.settings, check) ?? {} };
    const own = cases.filter((each) => check in each.verdicts);
    const differing = own.filter(
      (each) => each.verdicts[check] !== checkObjects(each.objects, settings, { select }).length > 0,
    );
    const theirs = differing.filter((each) => each.verdicts[check]).length;
    if (differing.length > 0) disagreements[check] = [theirs, differing.length - theirs];
    if (own.length === 0) untested.push(check);
    verdicts += own.length;
  }
  return { verdicts, untested: untested.join(" "), disagreements };
}
