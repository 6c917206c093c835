/** Updates of custom resources, as wardpack judges them, and as a real API server does where there is one. */
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { type Cluster, missingCluster, startCluster } from "../../../support/cluster.ts";
import { missingShared, shared } from "../../../support/shared.ts";
import { describeUnless } from "../../../support/skip.ts";
import { apply, install } from "./server.ts";
import { judgeUpdate } from "./update.ts";
import { UPDATES } from "./update-table.ts";

const linesOf = (...args: Parameters<typeof judgeUpdate>) =>
  judgeUpdate(...args).findings.map(({ severity, path, message, help }) => `${severity} ${path}: ${message}; ${help}`);

describe.each(UPDATES)("$name", ({ crd, changes }) => {
  it.each(changes)("$written", ({ old, object, findings }) => {
    expect(linesOf(crd, old, object).map((line, index) => line.slice(0, findings[index]?.length))).toEqual(findings);
    expect(judgeUpdate(crd, old, object).gaps).toEqual([]);
  });
});

describe("a changed field that is fixed", () => {
  const [{ crd, changes }] = UPDATES;
  const [{ old, object }] = changes;

  it("passes where the deployer creates the object anew", () => {
    expect(linesOf(crd, old, object, { applied: "server-side", isForced: true })).toEqual([]);
  });

  it("is skipped if a variable may make the two alike, unless nothing fills it in", () => {
    const before = { ...old, spec: { a: "$ENGINE" } };
    expect(judgeUpdate(crd, before, object)).toMatchObject({ findings: [], gaps: [{ cause: "unevaluated" }] });
    expect(linesOf(crd, before, object, { isFinal: true })).toHaveLength(1);
  });

  it("passes if the old version is encrypted", () => {
    expect(linesOf(crd, { ...old, sops: { mac: "ENC[…]" } }, object)).toEqual([]);
  });

  it("is skipped if a webhook converts the old version, and only then", () => {
    const before = { ...old, apiVersion: `${old.apiVersion}beta1` };
    const converted = { ...crd, spec: { ...crd.spec, conversion: { strategy: "Webhook" } } };
    expect(judgeUpdate(converted, before, object)).toMatchObject({ findings: [], gaps: [{ cause: "unevaluated" }] });
    expect(linesOf(crd, before, object)).toHaveLength(1);
  });
});

describeUnless([missingShared], "the recorded verdicts on updates", () => {
  it("are ours for each custom resource", () => {
    const lines = readFileSync(shared("verdicts/update.jsonl"), "utf8").trim().split("\n");
    const cases = lines.map((line) => JSON.parse(line)).filter(({ crd }) => crd);
    const ours = cases.map((each) => (linesOf(each.crd, each.old, each.new).length > 0 ? "reject" : "accept"));
    expect(ours).toEqual(cases.map(({ verdict }) => verdict));
    expect(ours).toContain("reject");
  });
});

describeUnless([missingCluster], "a real API server", () => {
  let cluster: Cluster;
  beforeAll(async () => {
    cluster = await startCluster();
    await install(
      cluster,
      UPDATES.map(({ earlierCrd }) => earlierCrd),
    );
  }, 240_000);
  afterAll(() => cluster?.stop());

  it.each(UPDATES)("agrees on $name", { timeout: 60_000 }, async ({ crd, changes }) => {
    for (const { old } of changes) expect((await apply(cluster, crd, old)).status).toBe(201);
    await cluster.request("PATCH", `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${crd.metadata.name}`, {
      spec: { versions: crd.spec.versions },
    });
    const expected = changes.map(({ written, findings }) => [
      written,
      findings.some((line) => line.startsWith("error")),
    ]);
    // The server takes a moment to use the new schema.
    await vi.waitFor(async () => {
      const verdicts = [];
      for (const { written, object } of changes)
        verdicts.push([written, (await apply(cluster, crd, object, "kubectl&dryRun=All")).status !== 200]);
      expect(verdicts).toEqual(expected);
    }, 20_000);
  });

  it.each([
    ["kubectl", true],
    ["operator", false],
  ])("agrees on leaving out a field that %s has set", async (manager, isRefused) => {
    const { crd, changes } = UPDATES[2];
    const withSpec = (spec: object) => ({ ...changes[0].old, metadata: { name: manager, namespace: "default" }, spec });
    const own = manager === "kubectl" ? { c: "x", d: "x" } : { c: "x" };
    await apply(cluster, crd, withSpec({ b: { c: "x", d: "x" } }), manager);
    const live = (await apply(cluster, crd, withSpec({ b: own }))).body;
    const object = withSpec({ a: "z", b: { c: "x" } });
    expect((await apply(cluster, crd, object, "kubectl&dryRun=All")).status !== 200).toBe(isRefused);
    expect(linesOf(crd, live, object, { isPreviousLive: true }).length > 0).toBe(isRefused);
  });
});
