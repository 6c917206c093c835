/** A fault that shows both in what is written and in what Flux makes of it is reported once. */
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import type { Finding } from "../../../host/model/results.ts";
import { Results } from "../../../host/model/results.ts";
import { dropChartEchoes } from "../../../host/pipeline/chart-echoes.ts";
import { RENDERERS } from "../../../host/renderers/index.ts";
import { Disk } from "../../../host/system/disk.ts";
import { folderWith } from "../../support/cli.ts";
import { kustomization, manifest, stream } from "../../support/manifests.ts";
import { pipelineOver } from "../../support/pipeline.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const FLUX_SYSTEM = { kind: "GitRepository", name: "flux-system", namespace: "flux-system" };

async function check(files: Record<string, string>, select: string[]) {
  const root = folderWith(files);
  const results = await pipelineOver(new Disk(), { select }, { renderers: RENDERERS }).check({ paths: [root] });
  expect(results.errors).toEqual([]);
  return results.findings.map(({ rule, file, line }) => {
    const name = file.slice(root.length + 1);
    return `${rule} ${name} ${files[name].split("\n")[line - 1].trim()}`;
  });
}

describe("a finding in a chart's output", () => {
  const cause = {
    ...{ rule: "own-rule", severity: "error", file: "a.yaml", line: 20, message: "service.merge.type is misplaced" },
    ...{ object: { kind: "HelmRelease", namespace: "shop", name: "web" }, path: "/spec/values/service/merge/type" },
  };
  const echo = {
    ...{ rule: "schema-violation", severity: "error", file: "a.yaml", line: 4, message: 'unknown field "type"' },
    ...{ object: { kind: "Service", name: "web" }, path: "/type", input: { delivery: { isFromChart: true } } },
    renderings: [{ deployer: "HelmRelease shop/web" }],
  };
  const kept = (findings: object[], hidden: object[] = []): Finding[] => {
    const results = Object.assign(new Results(), { findings, hidden });
    dropChartEchoes(results);
    return results.findings;
  };

  it("gives way to one on the release's values that names its key, even if that is hidden or stands on a text", () => {
    expect(kept([cause, echo])).toEqual([cause]);
    expect(kept([echo], [cause])).toEqual([]);
    expect(kept([echo], [{ ...cause, path: "/spec/source/helm/values" }])).toEqual([]);
  });

  it("gives way only once for each cause, by preference at its line", () => {
    expect(kept([cause, echo, { ...echo, line: 20, path: "/spec/template/type" }])).toEqual([cause, echo]);
  });

  it.each([
    { severity: "warning" },
    { message: "service.merge.types is misplaced" },
    { path: "/spec/type" },
    { object: { ...cause.object, name: "db" } },
  ])("stays beside one with %j", (difference) => {
    expect(kept([echo], [{ ...cause, ...difference }])).toEqual([echo]);
  });
});

describeUnless([missingPrograms("helm", "kustomize")], "in a Flux repository", () => {
  const SERVICE = `{{- $service := dict "apiVersion" "v1" "kind" "Service" "metadata" (dict "name" "web") }}
{{- $_ := set $service "spec" (dict "ports" (list (dict "port" 80))) }}
{{- toYaml (mergeOverwrite $service .Values.service.merge) }}
`;

  it.each([
    ["nats", "nats-merge-misplaced"],
    ["other", "schema-violation"],
  ])("a misplaced merge for the chart %s is one finding at its line", async (chart, rule) => {
    const spec = {
      interval: "1h",
      chart: { spec: { chart, sourceRef: FLUX_SYSTEM } },
      values: { service: { merge: { type: "NodePort" } } },
    };
    const files = {
      "release.yaml": stringify(manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "shop/web", { spec })),
      [`${chart}/Chart.yaml`]: `{apiVersion: v2, name: ${chart}, version: 1.0.0}`,
      [`${chart}/values.yaml`]: "service: {merge: {}}",
      [`${chart}/templates/service.yaml`]: SERVICE,
    };
    const found = await check(files, ["nats-merge-misplaced", "schema-violation"]);
    expect(found).toEqual([`${rule} release.yaml type: NodePort`]);
  });

  it("each file of a kustomization that is not listed has one warning, and a base that is deployed has none", async () => {
    const map = (name: string) => manifest("v1", "ConfigMap", `shop/${name}`);
    const files = {
      "flux.yaml": stream(kustomization("flux-system/apps", { path: "./apps", sourceRef: FLUX_SYSTEM })),
      "base/kustomization.yaml": "resources: [map.yaml]",
      "base/map.yaml": stringify(map("a")),
      "apps/kustomization.yaml": "resources: [new]",
      "apps/new/kustomization.yaml": "resources: [../../base]",
      "apps/old/kustomization.yaml": "resources: [../../base, maps.yaml]",
      "apps/old/maps.yaml": `${stringify(map("b"))}---\n${stringify(map("c"))}`,
    };
    expect(await check(files, ["file-not-deployed"])).toEqual(["file-not-deployed apps/old/maps.yaml kind: ConfigMap"]);
  });
});
