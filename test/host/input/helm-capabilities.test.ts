import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { emptyConfig } from "../../../host/config/config.ts";
import { parseTable } from "../../../host/pack/compiler/schema-table.ts";
import { renderRelease } from "../../../host/renderers/helm/release.ts";
import { builtInVersions, NEWEST_MINOR } from "../../../host/renderers/helm/served.ts";
import { missingCluster, startCluster } from "../../support/cluster.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartWith, configMap, diskContext, install, releaseOf } from "../../support/releases.ts";
import { chartFile, checkIn } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const crd = (group) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.${group}}
spec:
  group: ${group}
  scope: Namespaced
  names: {plural: things, kind: Thing}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
    - {name: v0, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
`;
const LISTING = configMap("seen", '{all: {{ .Capabilities.APIVersions | sortAlpha | join " " | quote }}}');
const seenBy = ({ objects }) => objects.find(({ value }) => value.metadata.name === "seen").value.data.all.split(" ");
const targeting = (minor) => ({ ...emptyConfig(), settings: { kubernetesVersion: `1.${minor}` } });

it("lists every stable kind of the schema tables for the versions that have it", () => {
  const text = readFileSync("assembly/schema/table.txt", "utf8");
  expect(text).toContain(`Kubernetes 1.25 to 1.${NEWEST_MINOR} `);
  // These are only ever sent to a subresource, which the server lists under its parent's version.
  const isListed = (name) => !/alpha|beta|ray\.io|\/(?:Scale|Eviction|TokenRequest|\w+Options)$/.test(name);
  const { kinds } = parseTable(text);
  for (let minor = 25; minor <= NEWEST_MINOR; minor++) {
    const tabled = [...kinds].flatMap(([apiVersion, fields]) =>
      [...fields].flatMap(([kind, { first = 0, last = 99 }]) =>
        first <= minor && minor <= last ? `${apiVersion}/${kind}` : [],
      ),
    );
    const listed = builtInVersions(minor).filter((name) => /\/[A-Z]/.test(name));
    expect(listed.filter(isListed).sort()).toEqual(tabled.filter(isListed).sort());
  }
});

describeUnless([missingPrograms("helm")], "the API versions that a chart sees", () => {
  it("are those of the target, the settings, the release and the crds/ that it installs", async () => {
    const files = {
      "Chart.yaml": chartFile("web", "dependencies: [{name: extra, version: 1.0.0, condition: wanted}]"),
      "templates/a.yaml": LISTING,
      "crds/a.yaml": crd("own.example"),
      "charts/extra/Chart.yaml": chartFile("extra"),
      "charts/extra/crds/a.yaml": crd("off.example"),
    };
    const config = { ...targeting(25), apiVersions: ["set.example/v1/Thing"] };
    const given = { config, apiVersions: ["given.example/v2"], values: { wanted: false } };
    const seen = seenBy(await install(files, given));
    expect(seen).toContain("autoscaling/v2beta2/HorizontalPodAutoscaler");
    expect(seen.filter((name) => name.includes(".example")).join(" ")).toBe(
      "given.example/v2 own.example/v1 own.example/v1/Thing set.example/v1 set.example/v1/Thing",
    );
    expect(seenBy(await install(files, { skipsCrds: true })).filter((name) => /beta|alpha|example/.test(name))).toEqual(
      [],
    );
    expect(seenBy(await install(files, { isOffline: true }))).toContain("policy/v1beta1");
  });

  it("tell which other versions could change the output", async () => {
    const { asksAbout } = await install({ "templates/a.yaml": '# {{ .Capabilities.APIVersions.Has "a.example/v1" }}' });
    expect([asksAbout("a.example/v1"), asksAbout("b.example/v1")]).toEqual([true, false]);
    expect((await install({ "templates/a.yaml": LISTING })).asksAbout("b.example/v1")).toBe(true);
    expect((await install({ "templates/a.yaml": "# a.example/v1" })).asksAbout("a.example/v1")).toBe(false);
  });

  it("include the CRDs at hand for a chart in the input", () => {
    const groups = ["file", "chart", "setting", "flag"].map((name) => `${name}.example`);
    const demand = (group) =>
      `{{ if not (.Capabilities.APIVersions.Has "${group}/v1/Thing") }}{{ fail "no ${group}" }}{{ end }}`;
    const files = {
      "in/web/Chart.yaml": chartFile("web"),
      "in/web/templates/a.yaml": groups.map(demand).join("") + configMap("a"),
      "in/plain.yaml": crd("file.example"),
      "in/other/Chart.yaml": chartFile("other"),
      "in/other/crds/a.yaml": crd("chart.example"),
      "wardpack.yaml": "crds: [setting.yaml]",
      "setting.yaml": crd("setting.example"),
      "flag.yaml": crd("flag.example"),
    };
    expect(checkIn(files, ["in", "--crd", "flag.yaml"]).errors).toEqual([]);
    expect(checkIn(files, ["in"]).errors).toMatchObject([{ message: expect.stringContaining("no flag.example") }]);
  });
});

describeUnless([missingPrograms("helm"), missingCluster], "a chart that asks a real API server", () => {
  const asking = (name) => `apiVersion: v1
kind: ConfigMap
metadata: {name: ${name}}
data:
  all: {{ .Capabilities.APIVersions | sortAlpha | join " " | quote }}
  old: {{ .Capabilities.APIVersions.Has "policy/v1beta1" | quote }}
  copied: {{ tpl "{{ .Capabilities.APIVersions.Has \`autoscaling/v2beta2\` }}" (deepCopy $) | quote }}
  minor: {{ .Capabilities.KubeVersion.Minor | quote }}
  printed: {{ tpl \`{{ .Capabilities.KubeVersion }}\` $ | trunc 5 }}
  helm: {{ .Capabilities.HelmVersion.Version }}
`;

  it.each([32, 34])(
    "gets the same answers as from 1.%i",
    async (minor) => {
      const chart = chartWith({
        "templates/a.yaml": asking("top"),
        "charts/db/Chart.yaml": chartFile("db"),
        "charts/db/templates/a.yaml": asking("sub"),
      });
      const cluster = await startCluster([`--emulated-version=1.${minor}`]);
      try {
        const args = ["install", "shop", chart, "--dry-run=server", "-o", "json", "--kubeconfig", cluster.kubeconfig];
        const { manifest } = JSON.parse(execFileSync("helm", args, { encoding: "utf8" }));
        const real = manifest
          .split(/^---$/m)
          .slice(1)
          .map((text) => parse(text).data);
        const { objects = [] } = await renderRelease(releaseOf(chart, { config: targeting(minor) }), diskContext());
        const split = (data) => ({ ...data, all: data.all.split(" "), ...(minor < 34 && { minor: "", printed: "" }) });
        expect(real).toHaveLength(2);
        expect(objects.map(({ value }) => split(value.data))).toEqual(real.map(split));
      } finally {
        await cluster.stop();
      }
    },
    120_000,
  );
});
