/** The rules' own cases through the command, so that each fix is seen to reach a file and a real API server. */
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { packageRoot } from "../../../../host/installation.ts";
import { readCases } from "../../../../host/pack/compiler/cases.ts";
import { readRules } from "../../../../host/pack/compiler/pack.ts";
import { replaysOf } from "../../../../host/pack/tester/replay.ts";
import { checkJson, folderWith } from "../../../support/cli.ts";
import { missingCluster } from "../../../support/cluster.ts";
import { describeUnless } from "../../../support/skip.ts";
import { valuesOf } from "../../../support/yaml-readers.ts";
import { Oracle } from "../../../validity/oracle.ts";
import { obstaclesIn, read } from "./fixtures.ts";

/** The cases leave out what their rule does not look at. */
function completed(object) {
  const images = (key, value) =>
    /^(?:init)?containers$/i.test(key) && Array.isArray(value)
      ? value.map((one) => ({ image: "app:1.0", ...one }))
      : value;
  const spec = object.apiVersion === "apps/v1" ? { selector: {}, ...object.spec } : object.spec;
  return JSON.parse(JSON.stringify({ ...object, spec, metadata: { name: "example", ...object.metadata } }, images));
}

const samples = readRules(packageRoot)
  .filter(({ fix }) => fix)
  .flatMap((rule) =>
    readCases(packageRoot, rule).fail.map((ruleCase) => ({
      origin: `${rule.name}: ${ruleCase.name}`,
      object: completed(replaysOf(rule, ruleCase)[0].wrap(ruleCase.input)),
    })),
  );

function fixAll(write) {
  const cwd = folderWith(Object.fromEntries(samples.map(({ object }, index) => [`${index}.yaml`, write(object)])));
  const report = checkJson(["--fix", "--unsafe-fixes", "--select", "all", "--kubernetes-version", "1.34"], { cwd });
  const results = samples.map(({ origin }, index) => ({ origin, object: valuesOf(read(cwd, `${index}.yaml`))[0] }));
  return { report, results };
}

it("every fix can be made, and gives the same objects in YAML as in JSON", () => {
  const [yaml, json] = [(object) => stringify(object, null, { version: "1.1" }), JSON.stringify].map(fixAll);
  expect(yaml.report.fixed.length).toBeGreaterThan(samples.length);
  expect([...obstaclesIn(yaml.report), ...obstaclesIn(json.report)]).toEqual([]);
  expect(yaml.results).toEqual(json.results);
});

describeUnless([missingCluster], "a real API server", () => {
  it("accepts each failing case once it is fixed, if it did before", async () => {
    const oracle = await Oracle.start([]);
    try {
      const earlier = await oracle.judgeAll(samples);
      const accepted = fixAll(JSON.stringify).results.filter((_, index) => earlier[index].outcome === "accepted");
      const lost = (await oracle.judgeAll(accepted)).filter(({ outcome }) => outcome !== "accepted");
      expect(accepted.length).toBeGreaterThan(40);
      expect(lost.map(({ origin, reason }) => `${origin}: ${reason}`)).toEqual([]);
    } finally {
      await oracle.cluster.stop();
    }
  });
});
