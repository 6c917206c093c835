import { expect, it } from "vitest";
import {
  application,
  claim,
  configMap,
  fluxKustomization,
  helmRelease,
  listing,
  manifest,
  WEB_CHART,
} from "../../support/gitops.ts";
import { changesIn, verdictOnChange } from "../../support/history.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const DATA = claim("shop/data", "1Gi");
const APPS = { "apps/data.yaml": DATA, "apps/a.yaml": configMap("shop/a", {}) };
const flux = (spec = {}) => ({ "clusters/prod/apps.yaml": fluxKustomization("apps", "./apps", spec), ...APPS });

function warnings(files, edits, args: string[] = []) {
  const { report } = verdictOnChange(files, edits, args);
  return report.findings.filter(({ rule }) => rule === "destructive-removal").map(({ message }) => message);
}

describeUnless([missingPrograms("git", "kustomize", "helm")], "a removal", () => {
  it("is a warning where Flux prunes a claim", () => {
    const { status, report } = verdictOnChange(flux(), { "apps/data.yaml": null });
    expect([status, changesIn(report)]).toEqual([0, ["-PersistentVolumeClaim data"]]);
    expect(report.findings).toMatchObject([
      { rule: "destructive-removal", severity: "warning", file: "apps/data.yaml" },
    ]);
  });

  it("includes a rename, and a file that its kustomization no longer lists", () => {
    expect(warnings(flux(), { "apps/data.yaml": claim("shop/files", "1Gi") })).toHaveLength(1);
    const listed = { ...flux(), "apps/kustomization.yaml": listing("a.yaml", "data.yaml") };
    expect(warnings(listed, { "apps/kustomization.yaml": listing("a.yaml") })).toHaveLength(1);
  });

  it("is no warning for a move, without pruning, without a deployer, or at admission", () => {
    expect(warnings(flux(), { "apps/data.yaml": null, "apps/storage/data.yaml": DATA })).toEqual([]);
    expect(warnings(flux({ prune: false }), { "apps/data.yaml": null })).toEqual([]);
    expect(warnings(APPS, { "apps/data.yaml": null })).toEqual([]);
    expect(warnings(flux(), { "apps/data.yaml": null }, ["--admission"])).toEqual([]);
  });

  it("is not what the present input fails to render", () => {
    const { status, report } = verdictOnChange(flux(), { "apps/kustomization.yaml": listing("missing.yaml") });
    expect(status).not.toBe(0);
    expect(report.findings.map(({ rule }) => rule)).not.toContain("destructive-removal");
    expect(changesIn(report)).toEqual([]);
  });

  it("of a release takes the claims of its chart", () => {
    const files = {
      ...WEB_CHART,
      "charts/web/templates/data.yaml": DATA,
      "clusters/prod/apps.yaml": fluxKustomization("apps", "./apps"),
      "apps/web.yaml": helmRelease("shop/web"),
      "apps/a.yaml": configMap("shop/a", {}),
    };
    expect(warnings(files, { "apps/web.yaml": null })).toEqual([
      expect.stringMatching(/removes the HelmRelease "web", so Helm deletes/),
    ]);
  });

  it("is a warning where Argo CD prunes on its own", () => {
    const argo = (automated: object) => ({
      "argo/shop.yaml": application("shop", { path: "apps" }, { syncPolicy: { automated } }),
      ...APPS,
    });
    expect(warnings(argo({ prune: true }), { "apps/data.yaml": null })).toEqual([
      expect.stringMatching(/Argo CD deletes/),
    ]);
    expect(warnings(argo({}), { "apps/data.yaml": null })).toEqual([]);
  });

  it("of an application from a set takes its claims", () => {
    const template = {
      metadata: { name: "{{name}}" },
      spec: {
        project: "default",
        source: { repoURL: "https://git.example/team/shop", targetRevision: "HEAD", path: "{{name}}" },
        destination: { server: "https://kubernetes.default.svc", namespace: "shop" },
      },
    };
    const set = (names: string[], syncPolicy?: object) => ({
      "argo/set.yaml": manifest("argoproj.io/v1alpha1", "ApplicationSet", "argocd/all", {
        spec: { generators: [{ list: { elements: names.map((name) => ({ name })) } }], template, syncPolicy },
      }),
    });
    const files = { ...APPS, "other/b.yaml": configMap("shop/b", {}) };
    expect(warnings({ ...files, ...set(["apps", "other"]) }, set(["other"]))).toHaveLength(1);
    const keeping = { preserveResourcesOnDeletion: true };
    expect(warnings({ ...files, ...set(["apps", "other"], keeping) }, set(["other"], keeping))).toEqual([]);
  });
});
