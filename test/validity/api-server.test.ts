/** Holds the validity rules to a real API server, on other projects' manifests and on slips made in them. */
import { beforeAll, expect, it } from "vitest";
import { missingCluster } from "../support/cluster.ts";
import { missingShared } from "../support/shared.ts";
import { describeUnless } from "../support/skip.ts";
import { checkAll, compare, MUTANT_COUNT, runTrial, SEED, tally, wardpackFor } from "./trial.ts";

const TRIAL_TIMEOUT_MS = 900_000;

const described = (samples: ReturnType<typeof compare>["missed"]) =>
  samples.map(({ origin, reason, errors }) => `${origin}: ${errors.join("; ") || reason}`);

describeUnless([missingCluster, missingShared], "strict dry runs on a real API server", () => {
  let corpus: ReturnType<typeof compare>;
  let mutants: ReturnType<typeof compare>;

  beforeAll(async () => {
    const trial = await runTrial(SEED, MUTANT_COUNT);
    corpus = compare(checkAll(trial.corpus, wardpackFor(trial.version)));
    mutants = compare(checkAll(trial.mutants, wardpackFor(trial.version)));
  }, TRIAL_TIMEOUT_MS);

  it("accept no object of the corpus that has an error", async ({ annotate }) => {
    await annotate(`${corpus.accepted.length} accepted; left out: ${tally(corpus.leftOut)}`);
    expect(corpus.accepted.length).toBeGreaterThan(400);
    expect(described(corpus.falseAlarms)).toEqual([]);
  });

  it("accept no mutant that has an error", async ({ annotate }) => {
    await annotate(`${mutants.accepted.length} accepted; left out: ${tally(mutants.leftOut)}`);
    expect(mutants.accepted.length).toBeGreaterThan(MUTANT_COUNT / 5);
    expect(described(mutants.falseAlarms)).toEqual([]);
  });

  it("reject few mutants that have none", async ({ annotate }) => {
    const { caught, rejected, missed } = mutants;
    await annotate(`${caught.length} of ${rejected.length} caught`);
    expect(rejected.length).toBeGreaterThan(MUTANT_COUNT / 2);
    expect(caught.length / rejected.length, described(missed).join("\n")).toBeGreaterThanOrEqual(0.97);
  });

  it("reject few mutants for which one slip gave several errors", async ({ annotate }) => {
    const { caught, saidTwice } = mutants;
    await annotate(`${saidTwice.length} of ${caught.length} have more than one error`);
    expect(saidTwice.length / caught.length, described(saidTwice).join("\n")).toBeLessThan(0.03);
  });
});
