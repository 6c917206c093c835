/** Follows the way of applying from each deployer to the rules that depend on it. */
import { expect, it } from "vitest";
import {
  application,
  checkoutWith,
  configMap,
  fluxKustomization,
  helmRelease,
  manifest,
  verdictOn,
  WEB_CHART,
} from "../support/gitops.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";

const OBJECTS = {
  "apps/large.yaml": configMap("shop/large", { text: "a".repeat(300_000) }),
  "apps/account.yaml": manifest("v1", "ServiceAccount", "shop/web", { secrets: [{ name: "a" }, { name: "a" }] }),
};

function findingsIn(files: Record<string, string>): string[] {
  const { report } = verdictOn(checkoutWith(files), ["--select", "validity"]);
  return report.findings.map(({ severity, rule }) => `${severity} ${rule}`);
}

describeUnless([missingPrograms("git")], "the way of applying", () => {
  it("only warns of plain files, whose way of applying is not known", () => {
    expect(findingsIn(OBJECTS)).toEqual(["warning list-key-repeated"]);
  });

  it.each([
    [[], ["error too-large-to-apply"]],
    [["ServerSideApply=true"], ["error list-key-repeated"]],
    [["Replace=true"], []],
  ])("follows an Application with the sync options %j", (syncOptions, expected) => {
    const deployer = application("shop", { path: "apps" }, { syncPolicy: { syncOptions } });
    expect(findingsIn({ ...OBJECTS, "argo/shop.yaml": deployer })).toEqual(expected);
  });
});

describeUnless([missingPrograms("kustomize", "helm", "git")], "Flux", () => {
  it("applies a Kustomization on the server's side", () => {
    const files = { ...OBJECTS, "cluster/apps.yaml": fluxKustomization("apps", "./apps") };
    expect(findingsIn(files)).toEqual(["error list-key-repeated"]);
  });

  it("installs each release as one rendering", () => {
    const files = { ...WEB_CHART, "cluster/a.yaml": helmRelease("shop/a"), "cluster/b.yaml": helmRelease("shop/b") };
    const shared = { "charts/web/templates/one.yaml": configMap("shared", { a: "1" }) };
    const again = { "charts/web/templates/two.yaml": configMap("shared", { a: "2" }) };
    expect(findingsIn({ ...files, ...shared })).not.toContain("error duplicate-object");
    expect(findingsIn({ ...files, ...shared, ...again })).toContain("error duplicate-object");
  });
});
