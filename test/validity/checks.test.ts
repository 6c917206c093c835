/** Holds the validity rules to the verdicts in checks/, and those verdicts to a real API server. */
import { afterAll, beforeAll, expect, it } from "vitest";
import { missingCluster } from "../support/cluster.ts";
import { describeUnless } from "../support/skip.ts";
import { CHECKS, verdictOn } from "./checks.ts";
import { Oracle } from "./oracle.ts";

const FILES = [...new Set(CHECKS.map(({ file }) => file))];

const checksIn = (name: string) => CHECKS.filter(({ file }) => file === name);

it.each(FILES)("gives the server's verdicts on %s", (file) => {
  const disputed = checksIn(file).flatMap(({ origin, object, verdict }) => {
    const own = verdictOn(object);
    return own.verdict === verdict ? [] : [`${origin}: ${own.verdict} ${own.messages}`];
  });
  expect(disputed).toEqual([]);
});

describeUnless([missingCluster], "a real API server", () => {
  let oracle: Oracle;

  beforeAll(async () => {
    oracle = await Oracle.start([]);
  });

  afterAll(() => oracle?.cluster.stop());

  it.each(FILES)("gives the verdicts that %s records", async (file) => {
    const disputed = (await oracle.judgeAll(checksIn(file))).filter(
      ({ verdict, outcome, warning }) => verdict !== (warning ? "warned" : outcome),
    );
    expect(
      disputed.map(({ origin, outcome, reason, warning }) => `${origin}: ${outcome} ${warning ?? reason}`),
    ).toEqual([]);
  });
});
