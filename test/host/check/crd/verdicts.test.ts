/** The tables' verdicts, from wardpack always, and from a real API server's strict dry run where there is one. */
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { checkedObjects } from "../../../../host/model/checker.ts";
import { Checker } from "../../../../host/runtime/checker.ts";
import { PolicyModule } from "../../../../host/runtime/module.ts";
import { type Cluster, missingCluster, startCluster } from "../../../support/cluster.ts";
import { sharedCluster } from "../../../support/shared-cluster.ts";
import { describeUnless } from "../../../support/skip.ts";
import { CEL, NEWER_CEL, UNSERVED_CEL } from "./cel-table.ts";
import { dryRun, install, store } from "./server.ts";
import { STRUCTURE } from "./structure-table.ts";
import type { Feature } from "./table.ts";

const FEATURES = [...STRUCTURE, ...CEL];
const checker = new Checker(PolicyModule.load("all"));

describe.each([...FEATURES, ...NEWER_CEL, ...UNSERVED_CEL])("$name", ({ crd, samples }) => {
  it.each(samples)("$written", ({ object, findings, isRejected }) => {
    checker.begin("{}", JSON.stringify({ select: ["schema-violation"] }));
    expect(checker.define(Buffer.from(JSON.stringify(crd)))).toEqual({ objects: 1, remarks: [] });
    checker.add(0, Buffer.from(JSON.stringify(object)));
    const found = [...checkedObjects(checker)].flatMap((checked) => checked.findings);
    const lines = found.map(({ path, message, help }) => `${path}: ${message}; ${help}`);

    expect(checker.gaps()).toEqual([]);
    expect(lines.map((line, index) => line.slice(0, findings[index]?.length))).toEqual(findings);
    expect(found.some(({ severity }) => severity === "error")).toBe(isRejected);
  });
});

async function expectAgreement(cluster: Cluster, { crd, samples }: Feature) {
  for (const { written, object, isRejected } of samples) {
    const refusal = await dryRun(cluster, crd, object);
    expect.soft(refusal !== undefined, `${written}: ${refusal ?? "accepted"}`).toBe(isRejected);
  }
}

describeUnless([missingCluster], "a real API server", () => {
  let cluster: Cluster;
  beforeAll(async () => {
    cluster = await sharedCluster();
    await install(
      cluster,
      FEATURES.map(({ crd }) => crd),
    );
  }, 240_000);
  afterAll(() => cluster?.stop());

  it.each(FEATURES)("agrees on $name", (feature) => expectAgreement(cluster, feature), 60_000);

  it("agrees on the functions that only stored CRDs may use", async () => {
    const own = await startCluster();
    onTestFinished(() => own.stop());
    await store(
      own,
      NEWER_CEL.map(({ crd }) => crd),
    );
    for (const feature of NEWER_CEL) await expectAgreement(own, feature);
  }, 240_000);
});
