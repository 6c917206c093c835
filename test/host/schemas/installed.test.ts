/** Which of the input's CRDs counts in a repository that Flux deploys, and how objects without one are counted. */
import { expect, it } from "vitest";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";
import { crdOf, resourceOf } from "../check/crd/fixtures.ts";
import { useOwnHome } from "../remote/servers.ts";
import { check, converted, SIZED, WIDGET_FILE } from "./support.ts";

useOwnHome();

const flux = (group, kind, name, spec) =>
  `---\n${JSON.stringify({ apiVersion: group.replace("/", ".toolkit.fluxcd.io/"), kind, metadata: { name, namespace: "flux-system" }, spec: { interval: "1h", ...spec } })}\n`;
const sync = (name, path, source = "flux-system") =>
  flux("kustomize/v1", "Kustomization", name, {
    path,
    prune: true,
    sourceRef: { kind: "GitRepository", name: source },
  });
const source = (name) => flux("source/v1", "GitRepository", name, { url: `https://git.example/${name}` });
const release = (chart) =>
  flux("helm/v2", "HelmRelease", "operator", {
    chart: { spec: { chart, sourceRef: { kind: "GitRepository", name: "flux-system" } } },
  });
const cluster = (name, more) => ({
  [`clusters/${name}/flux-system/gotk-sync.yaml`]: source("flux-system") + sync("flux-system", `./clusters/${name}`),
  [`clusters/${name}/all.yaml`]: sync("apps", "./apps") + more,
});
const knowing = (field) => crdOf({ type: "object", properties: { [field]: { type: "integer" } } });
const APPS = { "apps/kustomization.yaml": "resources: [widget.yaml]", "apps/widget.yaml": resourceOf({ size: 1 }) };
const chart = (name, file, field) => ({
  [`charts/${name}/Chart.yaml`]: chartFile(name),
  [`charts/${name}/${file}`]: knowing(field),
});
const run = (files, options = {}) => check(files, { path: ".", ...options });

describeUnless([missingPrograms("helm", "kustomize")], "the CRDs that a repository installs", () => {
  it.each(["crds/a.yaml", "templates/a.yaml"])("count for each cluster, from a chart's %s", async (file) => {
    const charts = { ...chart("old", file, "count"), ...chart("new", file, "size") };
    const staging = cluster("staging", release("./charts/new"));
    expect((await run({ ...APPS, ...charts, ...staging })).said).toEqual([]);
    const { findings } = await run({ ...APPS, ...charts, ...staging, ...cluster("prod", release("./charts/old")) });
    expect(findings).toMatchObject([
      { path: "/spec/size", renderings: [{ deployer: expect.stringContaining("apps") }] },
    ]);
  });

  it("count from another source, before a location and before a CRD that nothing deploys", async () => {
    const files = {
      ...APPS,
      ...cluster("prod", source("operator") + sync("crds", "./", "operator")),
      ".vendor/crd.yaml": knowing("count"),
      "wardpack.yaml": { repositories: { "https://git.example/operator": ".vendor" }, exclude: [".vendor"] },
      "apps/unused.yaml": knowing("size"),
      "docs/crd.yaml": knowing("size"),
      "examples/kustomization.yaml": "resources: [widget.yaml]",
      "examples/widget.yaml": resourceOf({ size: 2 }),
      [`.schemas/${WIDGET_FILE}`]: converted({}),
    };
    const { places, errors } = await run(files, { locations: [".schemas"] });
    expect([places, errors]).toEqual([["apps/widget.yaml:6", "examples/widget.yaml:6"], []]);
  });

  it("leave the rest to a line, which Flux's rendering does not lose", async () => {
    const widget = `# yaml-language-server: $schema=../.schemas/widget.json\n${resourceOf({ siez: 1 })}`;
    const files = { ...APPS, ...cluster("prod", ""), "apps/widget.yaml": widget, ".schemas/widget.json": SIZED };
    expect((await run(files)).places).toEqual(["apps/widget.yaml:7"]);
  });

  it("count an object without a schema once, however many clusters get it", async () => {
    const { kindsWithoutSchema, objects } = await run({ ...APPS, ...cluster("staging", ""), ...cluster("prod", "") });
    expect(kindsWithoutSchema).toContainEqual({ apiVersion: "example.com/v1", kind: "Widget", objects: 1 });
    expect(kindsWithoutSchema.reduce((sum, each) => sum + each.objects, 0)).toBe(objects);
  });
});
