import { expect, it } from "vitest";
import {
  checkoutWith,
  claim,
  configMap,
  fluxKustomization,
  fluxSource,
  helmRelease,
  listing,
  manifest,
  verdictOn,
  WEB_CHART,
} from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, PRIVILEGED, patch } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const postBuild = { substituteFrom: [{ kind: "ConfigMap", name: "vars" }] };
const cluster = (name: string, size: string, spec = {}) => ({
  [`clusters/${name}/flux-system/kustomization.yaml`]: listing("gotk-sync.yaml"),
  [`clusters/${name}/flux-system/gotk-sync.yaml`]:
    fluxSource("GitRepository", "flux-system", {
      url: "ssh://git@git.example/before-the-fork",
      ref: { branch: "main" },
    }) + fluxKustomization("flux-system", `./clusters/${name}`),
  [`clusters/${name}/vars.yaml`]: configMap("flux-system/vars", { SIZE: size }),
  [`clusters/${name}/apps.yaml`]: fluxKustomization("apps", "./apps", { postBuild, ...spec }),
});
const APPS = { "apps/data.yaml": claim("shop/data", "${SIZE}") };

describeUnless([missingPrograms("kustomize", "helm", "git")], "what one cluster gets", () => {
  it("has its own variables and its own dependencies", () => {
    const { findings, report } = verdictOn(
      checkoutWith({
        ...cluster("prod", "10GB", { dependsOn: [{ name: "extra" }] }),
        ...cluster("staging", "1Gi"),
        "clusters/staging/extra.yaml": fluxKustomization("extra", "./extra"),
        "extra/a.yaml": configMap("shop/a", {}),
        ...APPS,
      }),
    );
    expect(findings).toEqual([
      "flux-dependency-missing clusters/prod/apps.yaml: - name: extra",
      "quantity-invalid clusters/prod/vars.yaml: SIZE: 10GB",
    ]);
    expect([report.errors, report.summary.deployments]).toEqual([[], { total: 5, rendered: 5, accepted: 0 }]);
  });

  it("is one set across folders", () => {
    const own = (name: string, other: string) => ({
      [`${name}/kustomization.yaml`]: listing("ks.yaml"),
      [`${name}/ks.yaml`]: fluxKustomization(name, `./${name}/app`, { dependsOn: [{ name: other }] }),
      [`${name}/app/a.yaml`]: configMap(`${name}/a`, {}),
    });
    expect(verdictOn({ ...own("a", "b"), ...own("b", "a") }).findings.map((each) => each.split(" ")[0])).toEqual(
      Array(2).fill("flux-dependency-cycle"),
    );
  });

  it("is held to the Namespace that targetNamespace leads into, but not in another cluster", () => {
    const metadata = { labels: { "pod-security.kubernetes.io/enforce": "baseline" } };
    const statusWith = (spec: object) =>
      verdictOn({
        "ks.yaml":
          fluxKustomization("base", "./base") + fluxKustomization("app", "./app", { targetNamespace: "shop", ...spec }),
        "base/shop.yaml": manifest("v1", "Namespace", "shop", { metadata }),
        "app/web.yaml": `${deployment("web")}      hostNetwork: true\n`,
      }).status;
    expect([statusWith({}), statusWith({ kubeConfig: { secretRef: { name: "edge" } } })]).toEqual([1, 0]);
  });

  it("takes an object that two Kustomizations bring for one", () => {
    const uses = (name: string) => ({ [`${name}/kustomization.yaml`]: listing("../shared/a.yaml") });
    const files = {
      "ks.yaml": fluxKustomization("a", "./a") + fluxKustomization("b", "./b"),
      ...uses("a"),
      ...uses("b"),
    };
    expect(verdictOn({ ...files, "shared/a.yaml": configMap("shop/a", {}) })).toMatchObject({
      status: 0,
      findings: [],
    });
  });

  it("judges a second copy that differs in a label", () => {
    const spec = { commonMetadata: { labels: { bad: "not valid!" } } };
    const files = { "ks.yaml": fluxKustomization("a", "./app") + fluxKustomization("b", "./app", spec) };
    expect(verdictOn({ ...files, "app/a.yaml": configMap("shop/a", {}) }).findings).toContain(
      "label-invalid ks.yaml: bad: not valid!",
    );
  });

  it("gives its variables to an overlay that is checked alone", () => {
    const overlay = {
      "apps/kustomization.yaml": listing("../base/data.yaml"),
      "base/data.yaml": claim("shop/data", "${SIZE}"),
    };
    const { findings } = verdictOn(checkoutWith({ ...cluster("prod", "10GB"), ...overlay }), ["apps"]);
    expect(findings).toEqual(["quantity-invalid clusters/prod/vars.yaml: SIZE: 10GB"]);
  });

  it("is read from the whole repository for a part of it, and only that part is reported", () => {
    const cwd = checkoutWith({
      ...cluster("prod", "1Gi"),
      ...WEB_CHART,
      "apps/a/release.yaml": helmRelease("shop/a", { values: { memory: "${SIZE}B" } }),
      "apps/b/release.yaml": helmRelease("shop/b", { values: { privileged: true } }),
      "other/web.yaml": deployment("web", PRIVILEGED),
    });
    const expected = ["quantity-invalid apps/a/release.yaml: memory: ${SIZE}B"];
    expect(verdictOn(cwd, ["apps/a"]).findings).toEqual(expected);
    expect(verdictOn(cwd, ["--within", ".", "apps/a/release.yaml"]).findings).toEqual(expected);
  });

  it.each([
    ["is deployed by the cluster's own Kustomization", cluster("prod", "1Gi")],
    ["is listed in a kustomization", { "clusters/prod/kustomization.yaml": listing("apps.yaml") }],
    ["stands alone", {}],
  ])("is not passed for a part of it while a deployer that %s cannot be parsed", (_, around) => {
    const apps = fluxKustomization("apps", "./apps", { postBuild: { substitute: { SIZE: "1Gi" } } });
    const check = (broken: object) =>
      verdictOn(checkoutWith({ ...around, ...APPS, "clusters/prod/apps.yaml": apps, ...broken }), [
        ...["--within", ".", "apps/data.yaml"],
      ]);
    const { status, report } = check({ "clusters/prod/apps.yaml": `${apps}\tbad: [\n` });
    expect([status, report.errors.map(({ file }) => file)]).toEqual([2, ["clusters/prod/apps.yaml"]]);
    expect(check({ "clusters/other.yaml": `${configMap("shop/a", {})}\tbad: [\n` }).status).toBe(0);
  });

  it("is judged whole for a change to its variables", () => {
    const cwd = checkoutWith({ ...cluster("prod", "10GB"), ...cluster("staging", "20GB"), ...APPS });
    const { findings } = verdictOn(cwd, ["--within", ".", "clusters/prod/vars.yaml"]);
    expect(findings).toEqual(["quantity-invalid clusters/prod/vars.yaml: SIZE: 10GB"]);
  });
});

describeUnless([missingPrograms("kustomize", "helm")], "a file that no rendering uses", () => {
  it("satisfies no reference", () => {
    const { findings } = verdictOn({
      "app/kustomization.yaml": listing("release.yaml"),
      "app/release.yaml": helmRelease("flux-system/web", {
        chart: undefined,
        chartRef: { kind: "OCIRepository", name: "web" },
      }),
      "app/source.yaml": fluxSource("OCIRepository", "web", {
        url: "oci://registry.example/web",
        ref: { tag: "1.0.0" },
      }),
    });
    expect(findings.map((each) => each.split(":")[0])).toEqual([
      "flux-source-missing app/release.yaml",
      "file-not-deployed app/source.yaml",
    ]);
  });

  it("is also one that Flux passes over in a folder without a kustomization", () => {
    const { findings } = verdictOn({
      ".sourceignore": "old/\n",
      "ks.yaml": fluxKustomization("app", "./app"),
      "app/a.YAML": configMap("shop/a", {}),
      "app/old/b.yaml": configMap("shop/b", {}),
    });
    expect(findings.map((each) => each.split(":")[0])).toEqual([
      "file-not-deployed app/a.YAML",
      "file-not-deployed app/old/b.yaml",
    ]);
  });

  it("is judged for what it sets, and as a patch not for what it lacks", () => {
    const { findings } = verdictOn({
      "kustomization.yaml": listing("web.yaml"),
      "web.yaml": deployment("web"),
      "debug.yaml": patch("web", "- name: app\n  securityContext:\n    privileged: true\n"),
    });
    expect(findings.map((each) => each.split(":")[0])).toEqual([
      "file-not-deployed debug.yaml",
      "privileged-container debug.yaml",
    ]);
  });

  it.each([
    ["its file", (name: string) => `${name}/ks.yaml`, {}],
    [
      "its folder",
      (name: string) => name,
      { "apps/a/kustomization.yaml": listing("ks.yaml"), "apps/b/kustomization.yaml": listing("ks.yaml") },
    ],
  ])("is found where an app is dropped as %s, whose variables and charts are then no concern", (_, entry, more) => {
    const { findings, status } = verdictOn({
      "root.yaml": fluxKustomization("root", "./apps"),
      "apps/kustomization.yaml": listing(entry("a")),
      "apps/a/ks.yaml": fluxKustomization("a", "./apps/a/app", { dependsOn: [{ name: "b" }] }),
      "apps/a/app/a.yaml": configMap("shop/a", {}),
      "apps/b/ks.yaml": fluxKustomization("b", "./apps/b/app"),
      "apps/b/app/b.yaml": claim("shop/b", "${SIZE}") + helmRelease("shop/b"),
      ...more,
    });
    expect([status, findings.map((each) => each.split(":")[0])]).toEqual([
      0,
      ["flux-dependency-missing apps/a/ks.yaml", "file-not-deployed apps/b/ks.yaml"],
    ]);
  });

  it("is not the one that deploys its own folder, nor one in a subfolder with a purpose of its own", () => {
    const { findings } = verdictOn({
      "app/kustomization.yaml": listing("a.yaml"),
      "app/a.yaml": configMap("shop/a", {}),
      "app/ks.yaml": fluxKustomization("app", "./app"),
      "app/examples/b.yaml": configMap("shop/b", {}),
    });
    expect(findings).toEqual([]);
  });
});
