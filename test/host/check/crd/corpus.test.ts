/** Real CRDs and real manifests. */

import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import type { Finding } from "../../../../host/model/results.ts";
import { collectObjects } from "../../../../host/pipeline/objects.ts";
import { Disk } from "../../../../host/system/disk.ts";
import { fileInput, findFiles } from "../../../../host/workspace/find.ts";
import { checkJson } from "../../../support/cli.ts";
import { missingCluster } from "../../../support/cluster.ts";
import { pipelineOver } from "../../../support/pipeline.ts";
import { missingShared, shared } from "../../../support/shared.ts";
import { sharedCluster } from "../../../support/shared-cluster.ts";
import { describeUnless } from "../../../support/skip.ts";
import { dryRun, install } from "./server.ts";

describeUnless([missingShared, missingCluster], "the corpus", () => {
  it("has a finding in just those custom resources that the server refuses", async () => {
    const disk = new Disk();
    const filesIn = async (folder: string) => (await findFiles(disk, [shared(folder)])).files;
    const crds = (await filesIn("corpus/crds")).map(({ path }) => parse(readFileSync(path, "utf8")));
    const inputs = (await filesIn("corpus/manifests")).map((file) => ({
      ...fileInput(disk, file),
      templateExcuse: "no server takes it",
    }));
    const cluster = await sharedCluster();
    onTestFinished(() => cluster.stop());
    await install(cluster, crds);

    const objects = [];
    const refused: string[] = [];
    for (const { json, apiVersion, kind, file } of await collectObjects(pipelineOver(disk), { inputs })) {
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
