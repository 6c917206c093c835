/** Real CRDs and real manifests. */
import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import type { Finding } from "../../../../host/check/results.ts";
import { fileInput } from "../../../../host/input/file-input.ts";
import { findFiles } from "../../../../host/input/find.ts";
import { readObjects } from "../../../../host/input/objects.ts";
import { Checker } from "../../../../host/runtime/checker.ts";
import { PolicyModule } from "../../../../host/runtime/module.ts";
import { checkJson } from "../../../support/cli.ts";
import { missingCluster } from "../../../support/cluster.ts";
import { missingShared, shared } from "../../../support/shared.ts";
import { sharedCluster } from "../../../support/shared-cluster.ts";
import { describeUnless } from "../../../support/skip.ts";
import { dryRun, install } from "./server.ts";

describeUnless([missingShared, missingCluster], "the corpus", () => {
  it("has a finding in just those custom resources that the server refuses", async () => {
    const crds = findFiles([shared("corpus/crds")], []).files.map(({ path }) => parse(readFileSync(path, "utf8")));
    const inputs = findFiles([shared("corpus/manifests")], []).files.map((file) => ({
      ...fileInput(file),
      templateExcuse: "no server takes it",
    }));
    const cluster = await sharedCluster();
    onTestFinished(() => cluster.stop());
    await install(cluster, crds);

    const objects = [];
    const refused: string[] = [];
    for (const { json, apiVersion, kind, file } of await readObjects(
      new Checker(PolicyModule.load("all")),
      inputs,
      [],
    )) {
      const crd = crds.find(({ spec }) => spec.names.kind === kind && apiVersion.startsWith(`${spec.group}/`));
      if (!crd) continue;
      const object = JSON.parse(json);
      object.metadata = { ...object.metadata, namespace: "default" };
      objects.push({ file, text: JSON.stringify(object) });
      if ((await dryRun(cluster, crd, object)) !== undefined) refused.push(file);
    }

    const input = objects.map(({ text }) => text).join("\n");
    const report = checkJson(["-", "--select", "schema-violation", "--crd", shared("corpus/crds")], { input });
    const flagged = [...new Set<number>(report.findings.map(({ line }: Finding) => line))];
    expect(objects.length).toBeGreaterThan(50);
    expect(report).toMatchObject({ errors: [], skipped: [], kindsWithoutSchema: [] });
    expect(flagged.map((line) => objects[line - 1]?.file)).toEqual(refused);
  }, 300_000);
});
