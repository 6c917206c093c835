import { existsSync } from "node:fs";
import { join } from "node:path";
import { rulesNamed } from "../../../host/model/catalogue.ts";
import { entryFor } from "../../../scripts/docs/migration.ts";
import type { Measurement, Peer } from "../../../scripts/docs/peer.ts";
import { allModule, checkObjects } from "../modules.ts";
import { missingPrograms } from "../programs.ts";
import { checkovTests } from "./checkov.ts";
import { kubescapeTests } from "./kubescape.ts";
import type { TestSet, Verdict } from "./test-set.ts";
import { trivyTests } from "./trivy.ts";

const READERS: Record<string, { repository: string; read: (checkout: string) => TestSet; programs: string[] }> = {
  trivy: { repository: "trivy-checks", read: trivyTests, programs: [] },
  checkov: { repository: "checkov", read: checkovTests, programs: ["checkov"] },
  kubescape: { repository: "regolibrary", read: kubescapeTests, programs: [] },
};

function readerOf({ prefix }: Peer) {
  const reader = READERS[prefix];
  if (!reader) throw new Error(`nothing reads the tests of ${prefix}`);
  return reader;
}

/** Why a test that reads the scanner's own tests has to skip, or undefined. */
export function missingTestSet(peer: Peer) {
  const { repository, programs } = readerOf(peer);
  if (!process.env.SCANNER_CHECKOUTS) return `SCANNER_CHECKOUTS does not name the folder that holds ${repository}`;
  return missingPrograms(...programs);
}

export function testSetOf(peer: Peer): TestSet {
  const { repository, read } = readerOf(peer);
  const checkout = join(process.env.SCANNER_CHECKOUTS ?? "", repository);
  if (!existsSync(checkout)) throw new Error(`SCANNER_CHECKOUTS has no checkout at ${checkout}`);
  return read(checkout);
}

/** Runs a check's rules with the migration page's settings. */
function findingsOn(peer: Peer, { check, objects }: Verdict) {
  const select = rulesNamed(allModule.catalogue.rules, `${peer.prefix}:${check}`).map(({ name }) => name);
  return checkObjects(objects, { rules: entryFor(peer.settings, check) ?? {} }, { select });
}

export function measure(peer: Peer, { verdicts }: TestSet, checks: string[]): Measurement {
  const compared = verdicts.filter(({ check }) => checks.includes(check));
  const disagreements: Measurement["disagreements"] = {};
  for (const verdict of compared) {
    if (verdict.flagged === findingsOn(peer, verdict).length > 0) continue;
    const [theirs, ours] = disagreements[verdict.check] ?? [0, 0];
    disagreements[verdict.check] = verdict.flagged ? [theirs + 1, ours] : [theirs, ours + 1];
  }
  const untested = checks.filter((check) => !compared.some((verdict) => verdict.check === check));
  return { verdicts: compared.length, untested: untested.join(" "), disagreements };
}
