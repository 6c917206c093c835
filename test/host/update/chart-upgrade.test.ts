import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../../support/cli.ts";
import { application, fluxKustomization, fluxSource, helmRelease } from "../../support/gitops.ts";
import { reselected, verdictOnChange } from "../../support/history.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile, deployment } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const URL = "https://charts.example";
const release = (version: string) =>
  fluxSource("HelmRepository", "charts", { url: URL }) +
  helmRelease(
    "shop/web",
    {},
    { chart: "web", version, sourceRef: { kind: "HelmRepository", name: "charts", namespace: "flux-system" } },
  );

function repositoryOf(templates: Record<string, string>) {
  const archives = folderWith({});
  for (const [version, template] of Object.entries(templates)) {
    const chart = folderWith({ "web/Chart.yaml": chartFile("web"), "web/templates/web.yaml": template });
    execFileSync("helm", ["package", join(chart, "web"), "--version", version, "--destination", archives]);
  }
  return archives;
}

function upgrade(target: string, version: string) {
  const files = {
    "wardpack.yaml": `repositories:\n  ${URL}: ${target}\n`,
    "clusters/prod/apps.yaml": fluxKustomization("apps", "./apps"),
    "apps/web.yaml": release("1.0.0"),
  };
  return verdictOnChange(files, { "apps/web.yaml": release(version) });
}

describeUnless([missingPrograms("git", "kustomize", "helm")], "an upgrade of a release's chart", () => {
  const web = deployment("web");

  it("fails at the version if it changes a selector", () => {
    const charts = repositoryOf({
      "1.0.0": web,
      "1.1.0": deployment("web", "", "nginx:1.28"),
      "2.0.0": reselected(web),
    });
    expect(upgrade(charts, "2.0.0")).toMatchObject({
      status: 1,
      findings: ["immutable-field-changed apps/web.yaml: version: 2.0.0"],
    });
    expect(upgrade(charts, "1.1.0")).toMatchObject({ status: 0, findings: [] });
  });

  it("fails at the version of an Application's chart, or at the tag of an OCIRepository", () => {
    const charts = repositoryOf({ "1.0.0": web, "2.0.0": reselected(web) });
    const settings = { "wardpack.yaml": `repositories:\n  ${URL}: ${charts}\n  oci://charts.example: ${charts}\n` };
    const argo = (targetRevision: string) => ({
      "web.yaml": application("web", { repoURL: URL, chart: "web", targetRevision }),
    });
    expect(verdictOnChange({ ...settings, ...argo("1.0.0") }, argo("2.0.0")).findings).toEqual([
      "immutable-field-changed web.yaml: targetRevision: 2.0.0",
    ]);
    const oci = (tag: string) => ({
      "source.yaml": fluxSource("OCIRepository", "web", { url: "oci://charts.example/web", ref: { tag } }),
    });
    const release = helmRelease("flux-system/web", {
      chart: undefined,
      chartRef: { kind: "OCIRepository", name: "web" },
    });
    expect(verdictOnChange({ ...settings, "web.yaml": release, ...oci("1.0.0") }, oci("2.0.0")).findings).toEqual([
      "immutable-field-changed source.yaml: tag: 2.0.0",
    ]);
  });

  it("never passes without the old version of the chart", () => {
    const { status, reasons } = upgrade(repositoryOf({ "2.0.0": reselected(web) }), "2.0.0");
    expect([status, reasons]).toEqual([2, expect.stringMatching(/in the base/)]);
  });
});
