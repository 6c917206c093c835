import { readFileSync } from "node:fs";
import { rulesNamed } from "../../host/model/catalogue.ts";
import { entryFor } from "../../scripts/docs/migration.ts";
import type { Peer } from "../../scripts/docs/peers.ts";
import { allModule, checkObjects } from "./modules.ts";
import { shared } from "./shared.ts";

interface TestSet {
  /** These are the ids of all the scanner's checks. */
  checks: string[];
  /** For each check that a case is about, a verdict says whether the scanner flags it. */
  cases: { name: string; objects: object[]; verdicts: Record<string, boolean> }[];
}

export function testSetOf({ prefix }: Peer): TestSet {
  return JSON.parse(readFileSync(shared(`corpus/scanners/${prefix}.json`), "utf8"));
}

/** Runs the check's rules, with the migration page's settings, on each of the scanner's cases for it. */
export function compare(peer: Peer, check: string, { cases }: TestSet) {
  const select = rulesNamed(allModule.catalogue.rules, `${peer.prefix}:${check}`).map(({ name }) => name);
  const settings = { rules: entryFor(peer.settings, check) ?? {} };
  return cases
    .filter(({ verdicts }) => check in verdicts)
    .map(({ name, objects, verdicts }) => {
      const findings = checkObjects(objects, settings, { select });
      return { name, objects, findings, theirs: verdicts[check], ours: findings.length > 0 };
    });
}
