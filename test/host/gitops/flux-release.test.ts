import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packageRoot } from "../../../host/installation.ts";
import { folderWith, wardpack } from "../../support/cli.ts";
import {
  configMap,
  fluxKustomization,
  fluxSource,
  helmRelease,
  listing,
  manifest,
  renderedFrom,
  verdictOn,
  WEB_CHART,
} from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile, deployment, PRIVILEGED } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const ENCRYPTED = "ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]";
const releasing = (spec: object, more = {}, chart = {}) => ({
  ...WEB_CHART,
  "release.yaml": helmRelease("shop/web", spec, chart),
  ...more,
});
const givenBy = (files: Record<string, string>) => JSON.parse(renderedFrom(files)["ConfigMap shop/web"].data.given);

describeUnless([missingPrograms("helm", "kustomize")], "a HelmRelease", () => {
  it("points at its value, names the template, and has the chart judged only as it deploys it", () => {
    const { findings, report } = verdictOn(releasing({ targetNamespace: "prod", values: { privileged: true } }));
    expect(findings).toEqual(["privileged-container release.yaml: privileged: true"]);
    expect(new Set(report.findings.map(({ object }) => `${object.namespace}/${object.name}`))).toEqual(
      new Set(["prod/prod-web"]),
    );
    expect(report.findings.find(({ severity }) => severity === "error").template.file).toBe(
      "charts/web/templates/web.yaml",
    );
  });

  it("shows in a frame the value that the finding quotes, and no other", () => {
    const { stdout } = wardpack(["check"], {
      cwd: folderWith(releasing({ values: { given: { token: "hunter2" }, memory: "1GB" } })),
    });
    expect([/memory: 1GB/.test(stdout), /token: \*{8}/.test(stdout)]).toEqual([true, true]);
  });

  it("is what the README shows", () => {
    const { stdout } = wardpack(["check", "examples/flux"], { cwd: packageRoot });
    const [, shown] = /```text\n(.*?)```/s.exec(readFileSync(join(packageRoot, "README.md"), "utf8"));
    expect(stdout.split("\n")).toEqual(expect.arrayContaining(shown.split("\n")));
  });

  it("points at itself for what the chart spells out", () => {
    const files = releasing({}, { "charts/web/templates/web.yaml": deployment("web", PRIVILEGED) });
    expect(verdictOn(files).findings).toEqual(["privileged-container release.yaml: name: web"]);
  });

  it("points into a ConfigMap's text, a generator's file, a values file, a patch and a variable", () => {
    const valuesFrom = [{ kind: "ConfigMap", name: "values" }];
    const memory = "memory: 1GB\n";
    const deployed = (spec: object, more: object) => ({
      ...WEB_CHART,
      "ks.yaml": fluxKustomization("app", "./app", spec),
      ...more,
    });
    const inputs = [
      releasing(
        { valuesFrom },
        { "values.yaml": configMap("shop/values", { "values.yaml": `privileged: false\n${memory}` }) },
      ),
      deployed(
        { targetNamespace: "shop" },
        {
          "app/kustomization.yaml": `${listing("release.yaml")}configMapGenerator: [{name: values, files: [values.yaml], options: {disableNameSuffixHash: true}}]\n`,
          "app/values.yaml": `# The limit.\n${memory}`,
          "app/release.yaml": helmRelease("web", { valuesFrom }),
        },
      ),
      releasing({}, { "prod.yaml": memory }, { valuesFiles: ["charts/web/values.yaml", "prod.yaml"] }),
      deployed(
        { patches: [{ patch: helmRelease("web", { values: { memory: "1GB" } }) }] },
        { "app/release.yaml": helmRelease("web") },
      ),
      deployed(
        { postBuild: { substitute: { MEMORY: "1GB" } } },
        { "app/release.yaml": helmRelease("web", { values: { memory: "${MEMORY}" } }) },
      ),
    ];
    const places = [
      "values.yaml: memory",
      "app/values.yaml: memory",
      "prod.yaml: memory",
      "ks.yaml: memory",
      "ks.yaml: MEMORY",
    ];
    expect(inputs.map((files) => verdictOn(files).findings)).toEqual(
      places.map((place) => [`quantity-invalid ${place}: 1GB`]),
    );
  });

  it("applies its post-renderers in order, and points into their patches", () => {
    const patch = "- op: add\n  path: /spec/template/spec/hostPID\n  value: true\n";
    const postRenderers = [
      {
        kustomize: {
          patches: [{ target: { kind: "Deployment" }, patch }],
          images: [{ name: "nginx", newName: "mirror" }],
        },
      },
      { kustomize: { images: [{ name: "mirror", newTag: "latest" }] } },
    ];
    expect(verdictOn(releasing({ postRenderers, values: { privileged: true } })).findings).toEqual([
      "host-pid release.yaml: value: true",
      "image-tag-latest release.yaml: newTag: latest",
      "privileged-container release.yaml: privileged: true",
    ]);
  });

  it("merges valuesFrom in order, sets paths as --set does, and lets inline values win", () => {
    const data = {
      first: "given: {a: 1, b: 1, list: [1, 2]}",
      second: "given: {b: 2, list: [3]}",
      number: "3",
      quoted: '"4"',
    };
    const valuesFrom = [
      ...["first", "second"].map((valuesKey) => ({ kind: "ConfigMap", name: "values", valuesKey })),
      ...["number", "quoted"].map((valuesKey) => ({
        kind: "ConfigMap",
        name: "values",
        valuesKey,
        targetPath: `given.${valuesKey}`,
      })),
      { kind: "ConfigMap", name: "values", valuesKey: "number", targetPath: "given.a" },
      { kind: "ConfigMap", name: "values", valuesKey: "absent", optional: true },
    ];
    const files = releasing(
      { valuesFrom, values: { given: { a: "inline" } } },
      { "values.yaml": configMap("shop/values", data) },
    );
    expect(givenBy(files)).toEqual({ a: "inline", b: 2, list: [3], number: 3, quoted: "4" });
  });

  it("replaces the chart's defaults with its values files", () => {
    const more = {
      "charts/web/values.yaml": "given: {own: 1}\n",
      "prod.yaml": "memory: 1Gi\nprivileged: false\ngiven: {prod: 1}\n",
    };
    expect(givenBy(releasing({}, more, { valuesFiles: ["prod.yaml"] }))).toEqual({ prod: 1 });
  });

  it("shortens a long name, and labels what it installs", () => {
    const objects = renderedFrom(releasing({ releaseName: "a".repeat(54), commonMetadata: { labels: { team: "a" } } }));
    expect(objects[`ConfigMap shop/${"a".repeat(40)}-a3f01b693925`].metadata.labels).toEqual({
      team: "a",
      "helm.toolkit.fluxcd.io/name": "web",
      "helm.toolkit.fluxcd.io/namespace": "shop",
    });
  });

  it("finds only what a Secret of the cluster cannot change, and says so", () => {
    const spec = { valuesFrom: [{ kind: "Secret", name: "absent" }], values: { privileged: true } };
    const { findings, report } = verdictOn(releasing(spec, { "charts/web/values.yaml": "memory: unset\n" }));
    expect(findings).toEqual(["privileged-container release.yaml: privileged: true"]);
    expect(report.skipped).toEqual([
      expect.objectContaining({ file: "release.yaml", reason: expect.stringContaining("only the cluster") }),
    ]);
  });

  it("finds nothing in a value that is encrypted, or that a variable of the cluster gives", () => {
    const secret = manifest("v1", "Secret", "shop/values", {
      stringData: { "values.yaml": `memory: ${ENCRYPTED}\nsops: {}\n` },
    });
    const inputs = [
      releasing({ valuesFrom: [{ kind: "Secret", name: "values" }] }, { "values.yaml": secret }),
      releasing({ valuesFrom: [{ kind: "Secret", name: "absent", targetPath: "memory" }] }),
      releasing({ values: { memory: "${MEMORY}" } }),
    ];
    expect(inputs.map((files) => verdictOn(files)).map(({ status, findings }) => [status, findings])).toEqual(
      inputs.map(() => [0, []]),
    );
  });

  it("tells a chart of a CRD that another release installs", () => {
    const definition = manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com", {
      spec: {
        ...{ group: "example.com", scope: "Namespaced", names: { kind: "Widget", plural: "widgets" } },
        versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }],
      },
    });
    const { status, report } = verdictOn({
      ...releasing({}),
      "charts/web/templates/needs.yaml":
        '{{ if not (.Capabilities.APIVersions.Has "example.com/v1") }}{{ fail "no CRD" }}{{ end }}',
      "operator.yaml": helmRelease("shop/operator", {}, { chart: "./charts/operator" }),
      "charts/operator/Chart.yaml": chartFile("operator"),
      "charts/operator/crds/widget.yaml": definition,
    });
    expect([status, report.errors]).toEqual([0, []]);
  });

  it("keeps an entry of the baseline through an upgrade of a remote chart", () => {
    const charts = folderWith({ ...WEB_CHART, "charts/web/templates/web.yaml": deployment("web", PRIVILEGED) });
    const cwd = folderWith({
      "wardpack.yaml": `baseline: baseline.json\nrepositories: {"https://charts.example": "${charts}/charts"}\n`,
      "source.yaml": fluxSource("HelmRepository", "charts", { url: "https://charts.example" }),
      "release.yaml": helmRelease(
        "flux-system/web",
        {},
        { chart: "web", version: "1.0.0", sourceRef: { kind: "HelmRepository", name: "charts" } },
      ),
    });
    expect(wardpack(["check", "--write-baseline", "baseline.json"], { cwd }).stderr).toContain("baseline");
    writeFileSync(join(charts, "charts/web/Chart.yaml"), chartFile("web").replace("1.0.0", "2.0.0"));
    writeFileSync(join(charts, "charts/web/templates/web.yaml"), "");
    writeFileSync(join(charts, "charts/web/templates/moved.yaml"), `\n\n${deployment("web", PRIVILEGED)}`);
    const { status, report } = verdictOn(cwd);
    expect([status, report.hidden.some(({ rule }) => rule === "privileged-container")]).toEqual([0, true]);
  });

  it("is unrendered where its chart is remote, its source missing or a Bucket, as a ResourceSet is", () => {
    const from = (kind: string, name: string) =>
      helmRelease(`flux-system/${name}`, {}, { chart: "web", version: "1.0.0", sourceRef: { kind, name } });
    const files = {
      "sources.yaml":
        fluxSource("HelmRepository", "remote", { url: "https://charts.example" }) + fluxSource("Bucket", "bucket", {}),
      "releases.yaml": from("HelmRepository", "remote") + from("HelmRepository", "absent") + from("Bucket", "bucket"),
      "set.yaml": manifest("fluxcd.controlplane.io/v1", "ResourceSet", "flux-system/set", { spec: {} }),
    };
    const { status, report } = verdictOn(files);
    expect([status, report.unrendered.map(({ object }) => object.name).sort()]).toEqual([
      2,
      ["absent", "bucket", "remote", "set"],
    ]);
    const accepting = "unrendered: [{kinds: [HelmRelease, ResourceSet], reason: checked elsewhere}]\n";
    expect(verdictOn({ ...files, "wardpack.yaml": accepting }).status).toBe(0);
  });
});

describeUnless([missingPrograms("helm", "kustomize")], "a HelmRelease's generated values", () => {
  const generated = (options: string, spec = {}) => ({
    ...WEB_CHART,
    "ks.yaml": fluxKustomization("app", "./app", { targetNamespace: "shop" }),
    "app/kustomization.yaml": `${listing("release.yaml")}configMapGenerator: [{name: values, files: [values.yaml]${options}}]\n`,
    "app/values.yaml": "privileged: true\n",
    "app/release.yaml": helmRelease("web", { valuesFrom: [{ kind: "ConfigMap", name: "values" }], ...spec }),
  });
  const UNHASHED = ", options: {disableNameSuffixHash: true}";

  it("are judged, or said to be unrendered, for a change to their file", () => {
    const args = ["--within", ".", "app/values.yaml"];
    expect(verdictOn(generated(UNHASHED), args).findings).toEqual([
      "privileged-container app/values.yaml: privileged: true",
    ]);
    const chartRef = { kind: "OCIRepository", name: "absent" };
    expect(verdictOn(generated(UNHASHED, { chart: undefined, chartRef }), args).status).toBe(2);
  });

  it("are missed where their name gets a hash", () => {
    expect(verdictOn(generated(""))).toMatchObject({ status: 2, unrendered: ["app/release.yaml: name: values"] });
  });

  it("meet a chart without the files that its source leaves out", () => {
    const objects = renderedFrom({ ...generated(UNHASHED), ".sourceignore": "web.yaml\n" });
    expect(Object.keys(objects).filter((label) => label.endsWith("shop/web"))).toEqual([
      "HelmRelease shop/web",
      "ConfigMap shop/web",
    ]);
  });

  it("are masked however a chart encodes those of a Secret", () => {
    const files = releasing(
      { valuesFrom: [{ kind: "Secret", name: "values" }] },
      {
        "values.yaml": manifest("v1", "Secret", "shop/values", {
          stringData: { "values.yaml": "given: {dsn: 'hunter<2> &'}" },
        }),
        "charts/web/templates/url.yaml": configMap("url", { url: "URL" }).replace(
          "URL",
          "{{ urlquery .Values.given.dsn }}",
        ),
      },
    );
    expect(JSON.stringify(renderedFrom(files))).toMatch(/^(?!.*hunter).*"url":"\*{8}"/);
  });
});
