/** Follows from each deployer to `immutable-field-changed` whether an object is merged, sent whole or created anew. */
import { expect, it } from "vitest";
import { application, fluxKustomization, helmRelease, manifest } from "../support/gitops.ts";
import { verdictOnChange } from "../support/history.ts";
import { missingPrograms } from "../support/programs.ts";
import { chartFile } from "../support/rendering.ts";
import { describeUnless } from "../support/skip.ts";

const OBJECT = "apps/templates/db.yaml";
const RENAMED = { serviceName: "other" };
const ON_DELETE = { updateStrategy: { type: "OnDelete" } };

function statefulSet(spec: object = {}) {
  const labels = { app: "db" };
  const template = { metadata: { labels }, spec: { containers: [{ name: "db", image: "db:1" }] } };
  return manifest("apps/v1", "StatefulSet", "shop/db", {
    spec: { selector: { matchLabels: labels }, template, ...spec },
  });
}

function severitiesOf(files: Record<string, string>, change: object): string[] {
  const args = ["--select", "immutable-field-changed"];
  const { report } = verdictOnChange({ ...files, [OBJECT]: statefulSet() }, { [OBJECT]: statefulSet(change) }, args);
  expect(report.errors).toEqual([]);
  return report.findings.map(({ severity }) => severity);
}

describeUnless([missingPrograms("git", "kustomize", "helm")], "a change that the server refuses", () => {
  it.each([
    [false, ["error"]],
    [true, []],
  ])("follows a Kustomization with force: %j", (force, expected) => {
    const files = { "cluster/apps.yaml": fluxKustomization("apps", "./apps/templates", { force }) };
    expect(severitiesOf(files, RENAMED)).toEqual(expected);
  });

  it.each([
    [false, ON_DELETE, ["error"]],
    [true, ON_DELETE, []],
    [true, RENAMED, ["error"]],
  ])("follows a HelmRelease with force: %j and %j", (force, change, expected) => {
    const release = helmRelease("shop/db", { upgrade: { force } }, { chart: "./apps" });
    expect(severitiesOf({ "apps/Chart.yaml": chartFile("db"), "cluster/db.yaml": release }, change)).toEqual(expected);
  });

  it.each([
    [["Replace=true"], ["error"]],
    // Argo CD reads Force=true only from an object's annotation.
    [["Replace=true", "Force=true"], ["error"]],
    [["RespectIgnoreDifferences=true"], ["warning"]],
  ])("follows an Application with the sync options %j", (syncOptions, expected) => {
    const ignoreDifferences = [{ group: "apps", kind: "StatefulSet", jsonPointers: ["/spec/serviceName"] }];
    const deployer = application(
      "shop",
      { path: "apps/templates" },
      { syncPolicy: { syncOptions }, ignoreDifferences },
    );
    expect(severitiesOf({ "argo/shop.yaml": deployer }, RENAMED)).toEqual(expected);
  });
});
