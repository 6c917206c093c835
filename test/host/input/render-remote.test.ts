import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile, checkWhileServing, deployment, PRIVILEGED, placesOf, serve } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const PATCH_TRANSFORMER = "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, path: 'URL/a'}";

describeUnless([missingPrograms("kustomize")], "remote parts of a kustomization", () => {
  it.each([
    "resources: [URL/a]",
    "RESOURCES: [URL/a]",
    "components: [URL/acme/app.git]",
    "patches: [{path: URL/a}]",
    "patchesStrategicMerge: [URL/a]",
    "configMapGenerator: [{name: a, files: [key=URL/a]}]",
    "secretGenerator: [{name: a, envs: [URL/a]}]",
    "replacements: [{path: URL/a}]",
    "configurations: [URL/a]",
    "crds: [URL/a]",
    "openapi: {path: URL/a}",
    "transformers: [URL/a]",
    "transformers: [t.yaml]",
    "transformers: [../settings]",
    `transformers: ["${PATCH_TRANSFORMER}"]`,
  ])("fetches %s only with --allow-remote", async (field) => {
    const { url, requests } = await serve();
    const cwd = folderWith({
      "prod/kustomization.yaml": "resources: [../base]\n",
      "base/kustomization.yaml": field.replace("URL", url),
      "base/t.yaml": PATCH_TRANSFORMER.replace("URL", url),
      "settings/kustomization.yaml": "resources: [../base/t.yaml]\n",
    });
    const refused = await checkWhileServing(cwd, ["prod"]);
    expect(refused).toMatchObject({
      status: 2,
      errors: [{ line: 1, message: expect.stringContaining("--allow-remote") }],
    });
    expect(requests).toEqual([]);
    await checkWhileServing(cwd, ["prod", "--allow-remote"]);
    expect(requests).not.toEqual([]);
  });

  it("places a remote object's finding at its entry, not at a local object", async () => {
    const { url } = await serve({ "/a.yaml": deployment("web-two", PRIVILEGED) });
    const cwd = folderWith({
      "kustomization.yaml": `resources: [${url}/a.yaml, web.yaml]\n`,
      "web.yaml": deployment("web"),
    });
    const report = await checkWhileServing(cwd, ["--allow-remote", "--select", "privileged-container"]);
    expect(placesOf(report.findings)).toEqual(["kustomization.yaml:1"]);
  });
});

describeUnless([missingPrograms("helm")], "remote parts of a chart", () => {
  it("fetches a subchart's remote schema only with --allow-remote", async () => {
    const { url, requests } = await serve({ "/schema.json": "{}" });
    const cwd = folderWith({
      "web/Chart.yaml": chartFile("web"),
      "db/Chart.yaml": chartFile("db"),
      "db/values.schema.json": JSON.stringify({ $ref: `${url}/schema.json` }),
      "db/templates/db.yaml": deployment("db"),
    });
    execFileSync("helm", ["package", "db", "--destination", "web/charts"], { cwd });
    expect(await checkWhileServing(cwd, ["web"])).toMatchObject({ errors: [], summary: { objects: 1 } });
    expect(requests).toEqual([]);
    await checkWhileServing(cwd, ["web", "--allow-remote"]);
    expect(requests).toContain("/schema.json");
  });

  it("holds the values to the rest of each schema, and fetches nothing", async () => {
    const { url, requests } = await serve();
    const properties = { replicas: { type: "integer" }, resources: { $ref: `${url}/schema.json` } };
    const cwd = folderWith({
      "web/Chart.yaml": chartFile("web"),
      "web/values.schema.json": JSON.stringify({ properties: { port: { type: "integer" } } }),
      "db/Chart.yaml": chartFile("db"),
      "db/values.schema.json": JSON.stringify({ properties, required: ["replicas"] }),
      "db/values.yaml": "replicas: 1\nresources: {}\n",
      "db/templates/db.yaml": deployment("db"),
      "cut/Chart.yaml": chartFile("cut"),
      "cut/values.schema.json": `{"$ref": "${url}/schema.json",}`,
      "cut/templates/db.yaml": deployment("db"),
    });
    execFileSync("helm", ["package", "db", "--destination", "web/charts"], { cwd });
    const failure = (words: string) => ({ status: 2, errors: [{ message: expect.stringContaining(words) }] });
    expect(await checkWhileServing(cwd, ["web"])).toMatchObject({ errors: [], summary: { objects: 1 } });
    expect(await checkWhileServing(cwd, ["web", "--set", "db.replicas=many"])).toMatchObject(failure("replicas"));
    expect(await checkWhileServing(cwd, ["web", "--set", "port=http"])).toMatchObject(failure("port"));
    expect(await checkWhileServing(cwd, ["cut"])).toMatchObject(failure("schema"));
    expect(requests).toEqual([]);
  });
});

describeUnless([missingPrograms("helm", "kustomize")], "helmCharts", () => {
  const LOCAL = {
    "charts/db/Chart.yaml": chartFile("db"),
    "charts/db/values.yaml": "{}",
    "charts/db/templates/db.yaml": deployment("db-{{ .Capabilities.KubeVersion.Minor }}", PRIVILEGED),
    "kustomization.yaml": "helmCharts: [{name: db}]\n",
  };
  const application = (kustomize: object) =>
    JSON.stringify({
      apiVersion: "argoproj.io/v1alpha1",
      kind: "Application",
      metadata: { name: "db", namespace: "argocd" },
      spec: { source: { repoURL: "https://git.test/db", path: ".", kustomize }, destination: { namespace: "db" } },
    });
  const SETTINGS = 'kubernetesVersion: "1.30"\nrepositories: {"https://git.test/db": .}\n';

  it.each([
    ["the target", {}, "db-30"],
    ["the entry's own version", { "kustomization.yaml": "helmCharts: [{name: db, kubeVersion: 1.28.0}]" }, "db-28"],
    ["the target under Argo CD", { "apps/db.yaml": application({}) }, "db-30"],
    ["an Application's own version", { "apps/db.yaml": application({ kubeVersion: "1.27.0" }) }, "db-27"],
  ])("renders for %s", async (_name, files, name) => {
    const cwd = folderWith({ ...LOCAL, "wardpack.yaml": SETTINGS, ...files });
    const { errors, findings } = await checkWhileServing(cwd, ["--select", "privileged-container"]);
    // A chart in the input is also rendered by itself.
    const inflated = findings.filter(({ file }) => !file.startsWith("charts/"));
    expect([errors, inflated.map(({ object }) => object.name)]).toEqual([[], [name]]);
  });

  it("fetches the chart only with --allow-remote, and not into the user's folder", async () => {
    const source = folderWith({
      "db/Chart.yaml": chartFile("db"),
      "db/values.yaml": "{}",
      "db/templates/db.yaml": deployment("db", PRIVILEGED),
    });
    execFileSync("helm", ["package", "db"], { cwd: source });
    const { url, requests } = await serve({
      "/index.yaml": "apiVersion: v1\nentries: {db: [{apiVersion: v2, name: db, version: 1.0.0, urls: [db.tgz]}]}\n",
      "/db.tgz": readFileSync(join(source, "db-1.0.0.tgz")),
    });
    const cwd = folderWith({ "kustomization.yaml": `helmCharts: [{name: db, version: 1.0.0, repo: "${url}"}]\n` });
    expect((await checkWhileServing(cwd)).errors[0].message).toContain("--allow-remote");
    expect(requests).toEqual([]);
    const report = await checkWhileServing(cwd, ["--allow-remote", "--select", "privileged-container"]);
    expect(report).toMatchObject({ errors: [], findings: [{ file: "kustomization.yaml" }] });
    expect(readdirSync(cwd)).toEqual(["kustomization.yaml"]);
  });
});
