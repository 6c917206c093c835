/** Puts the validity rules' own cases to a real API server, so that no clause rests on memory of its source. */
import { afterAll, beforeAll, expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { type RuleCase, readCases } from "../../host/pack/compiler/cases.ts";
import { readSomeRules } from "../../host/pack/compiler/pack.ts";
import { missingCluster } from "../support/cluster.ts";
import { checkObjects } from "../support/modules.ts";
import { describeUnless } from "../support/skip.ts";
import { Oracle } from "./oracle.ts";

const rules = readSomeRules(packageRoot, ["validity"]).filter(
  (rule) => rule.repeatsApiServer && rule.name !== "schema-violation",
);

/** Cases about what the server is never shown, only warns of, or judges only when it stores the object. */
const BEYOND_DRY_RUNS = /\b(a patch|SOPS|a dry run|the server ignores)\b/;

function objectOf({ form, input }: RuleCase) {
  const metadata = { name: "example" };
  return form === "pod" ? { apiVersion: "v1", kind: "Pod", metadata, spec: input } : { metadata, ...input };
}

describeUnless([missingCluster], "a real API server", () => {
  let oracle: Oracle;
  let kubernetesVersion: string;

  beforeAll(async () => {
    oracle = await Oracle.start([]);
    const { body } = await oracle.cluster.request<{ minor: string }>("GET", "/version");
    kubernetesVersion = `1.${Number.parseInt(body.minor, 10)}`;
  });

  afterAll(() => oracle?.cluster.stop());

  const verdictsOn = (cases: RuleCase[]) =>
    oracle.judgeAll(
      cases
        .filter(({ form, name }) => form !== "cluster" && !BEYOND_DRY_RUNS.test(name))
        .map((ruleCase) => ({ origin: ruleCase.name, object: objectOf(ruleCase) })),
    );

  const isFaulted = (object: object) =>
    checkObjects([object], { kubernetesVersion }).some(
      ({ rule }) => rule === "schema-violation" || rules.some(({ name }) => name === rule),
    );

  it.each(rules.map((rule) => [rule.name, rule] as const))("agrees on the cases of %s", async (_name, rule) => {
    const { pass, fail } = readCases(packageRoot, rule);
    // A passing case may have another rule's fault, or be meant for another version, so all the rules judge it.
    const disputed = (await verdictsOn([...pass, ...fail])).filter(
      ({ object, outcome }) => outcome !== "left out" && isFaulted(object) !== (outcome === "rejected"),
    );
    expect(disputed.map(({ origin, outcome, reason }) => `${origin}: ${outcome} ${reason}`)).toEqual([]);
  });
});
