import { join } from "node:path";
import { expect, it } from "vitest";
import { checkJson, folderWith } from "../../support/cli.ts";
import {
  checkoutWith,
  configMap,
  fluxKustomization,
  fluxSource,
  listing,
  manifest,
  renderedFrom,
  SHOP_URL,
  verdictOn,
} from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, PRIVILEGED } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const sourceRef = { kind: "GitRepository", name: "shop" };
const fromSource = (spec: object, path = "./app") => ({
  "cluster/source.yaml": fluxSource("GitRepository", "shop", { ref: { branch: "main" }, ...spec }),
  "cluster/ks.yaml": fluxKustomization("app", path, { sourceRef, targetNamespace: "shop" }),
  "app/web.yaml": deployment("web"),
});

describeUnless([missingPrograms("kustomize", "git")], "a Flux source", () => {
  it.each([`${SHOP_URL}.git`, "ssh://git@git.example/Team/shop", "git@git.example:team/shop.git"])(
    "is this checkout as %s",
    (url) => {
      expect(Object.keys(renderedFrom(checkoutWith(fromSource({ url }))))).toContain("Deployment shop/web");
    },
  );

  it("is not this checkout for another URL, although the path exists", () => {
    const { status, reasons } = verdictOn(checkoutWith(fromSource({ url: "https://git.example/team/other" })));
    expect([status, reasons]).toEqual([2, expect.stringContaining("remote")]);
  });

  it("is not this checkout for another branch that a tenant deploys whole", () => {
    const { reasons, report } = verdictOn(
      checkoutWith({
        "cluster/ks.yaml": fluxKustomization("tenants", "./tenants"),
        "tenants/team.yaml":
          fluxSource("GitRepository", "shop", { url: SHOP_URL, ref: { branch: "team" } }) +
          fluxKustomization("team", "./", { sourceRef }),
      }),
    );
    expect([report.unrendered.map(({ object }) => object.name), reasons]).toEqual([
      ["team"],
      expect.stringContaining("remote"),
    ]);
  });

  it("starts at the folder above the input in which the paths exist, without Git", () => {
    const root = folderWith({
      "clusters/prod/ks.yaml": fluxKustomization("app", "./app"),
      "app/web.yaml": deployment("web", PRIVILEGED),
    });
    const { findings } = checkJson(["--select", "privileged-container"], { cwd: join(root, "clusters/prod") });
    expect(findings.map(({ file }) => file)).toEqual(["../../app/web.yaml"]);
  });

  it("starts at the folder that holds the paths for an artifact, and at the root for a Git repository", () => {
    const statusFor = (kind: string) =>
      verdictOn(
        checkoutWith({
          "kubernetes/cluster/ks.yaml": fluxKustomization("app", "./app", { sourceRef: { kind, name: "flux-system" } }),
          "kubernetes/app/web.yaml": deployment("web"),
        }),
      ).status;
    expect([statusFor("OCIRepository"), statusFor("GitRepository")]).toEqual([0, 2]);
  });

  it("is what a FluxInstance syncs, with the patches that it has for that", () => {
    const patch = "- {op: add, path: /spec/postBuild, value: {substitute: {TAG: latest}}}";
    const syncing = (path: string) => ({
      "cluster/instance.yaml": manifest("fluxcd.controlplane.io/v1", "FluxInstance", "flux-system/flux", {
        spec: {
          sync: { kind: "GitRepository", url: "https://git.example/upstream", ref: "refs/heads/main", path },
          kustomize: { patches: [{ target: { kind: "Kustomization" }, patch }] },
        },
      }),
      "cluster/web.yaml": deployment("web", "", "nginx:${TAG}"),
    });
    const { status, findings } = verdictOn(checkoutWith(syncing("cluster")));
    expect([status, findings]).toEqual([0, [expect.stringMatching(/^image-tag-latest cluster\/instance.yaml/)]]);
    expect(verdictOn(checkoutWith(syncing("elsewhere"))).reasons).toContain("remote");
  });

  it("points at the path for a finding in another repository, and names the file there", () => {
    const other = folderWith({ "deploy/web.yaml": deployment("web", PRIVILEGED) });
    const { findings, report } = verdictOn({
      ...fromSource({ url: "https://git.example/other" }, "./deploy"),
      "wardpack.yaml": `repositories: {"https://git.example/other": "${other}"}\n`,
    });
    expect(findings).toEqual(["privileged-container cluster/ks.yaml: path: ./deploy"]);
    expect(report.findings.find(({ severity }) => severity === "error").template).toMatchObject({
      file: "deploy/web.yaml",
      line: 17,
    });
  });

  it("holds what it includes, and lacks what it ignores", () => {
    const other = folderWith({ "deploy/a.yaml": configMap("included", {}) });
    const include = [{ repository: { name: "other" }, fromPath: "deploy", toPath: "app/other" }];
    const objects = renderedFrom(
      checkoutWith({
        ...fromSource({ url: SHOP_URL, include, ignore: "web.yaml\n" }),
        "cluster/other.yaml": fluxSource("GitRepository", "other", { url: "https://git.example/other" }),
        "wardpack.yaml": `repositories: {"https://git.example/other": "${other}"}\n`,
      }),
    );
    expect(Object.keys(objects).filter((label) => label.includes(" shop/"))).toEqual(["ConfigMap shop/included"]);
  });

  it("is put together as an ArtifactGenerator says", () => {
    const copy = [
      { from: "@own/apps/base/**", to: "@artifact/shared/", exclude: ["*.draft.yaml"] },
      { from: "@own/apps/prod", to: "@artifact/" },
    ];
    const generator = manifest("source.extensions.fluxcd.io/v1beta1", "ArtifactGenerator", "flux-system/apps", {
      spec: {
        sources: [{ alias: "own", kind: "GitRepository", name: "flux-system" }],
        artifacts: [{ name: "apps", copy }],
      },
    });
    const { findings, reasons } = verdictOn(
      checkoutWith({
        "cluster/ks.yaml":
          generator + fluxKustomization("app", "./prod", { sourceRef: { kind: "ExternalArtifact", name: "apps" } }),
        "apps/base/web.yaml": deployment("web", PRIVILEGED),
        "apps/base/web.draft.yaml": configMap("draft", {}),
        "apps/prod/kustomization.yaml": listing("../shared/web.yaml", "../shared/web.draft.yaml"),
      }),
    );
    expect(findings).toEqual(["privileged-container apps/base/web.yaml: privileged: true"]);
    expect(reasons).toMatch(/^[^\n]*there is no "..\/shared\/web.draft.yaml"[^\n]*$/);
  });
});
