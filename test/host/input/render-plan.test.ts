/** What needs neither Helm nor Kustomize. */

import { describe, expect, it } from "vitest";
import { runJobs } from "../../../host/render/queue.ts";
import { Progress } from "../../../host/report/progress.ts";
import { folderWith, wardpack } from "../../support/cli.ts";
import { chartFile, checkIn, deployment, PRIVILEGED, patch, placesOf, withOnly } from "../../support/rendering.ts";

const SELECT = ["--select", "privileged-container,selector-mismatch,memory-limit-missing"];
const PARTS = {
  "app/kustomization.yaml": `resources: [web.yaml]
patches: [{path: patches/merge.yaml}, {path: ops.yaml, target: {kind: Deployment}}]
patchesStrategicMerge: [old.yaml]
configMapGenerator: [{name: jobs, files: [job=job.yaml]}]
transformers: [transformer.yaml]
`,
  "app/web.yaml": deployment("web", PRIVILEGED),
  "app/patches/merge.yaml": patch("web", "- name: app\n"),
  "app/old.yaml": patch("web", "- name: app\n"),
  "app/ops.yaml": "- {op: add, path: /spec/replicas, value: 2}\n",
  "app/job.yaml": deployment("job", PRIVILEGED),
  "app/transformer.yaml": "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\npath: indirect.yaml\n",
  "app/indirect.yaml": patch("web", "- name: app\n"),
};

describe("--no-render", () => {
  it("checks resources as they are, and no patch, generator input or transformer", () => {
    const report = checkIn(PARTS, ["--no-render", ...SELECT], withOnly());
    expect(placesOf(report.findings)).toEqual(["app/web.yaml:14", "app/web.yaml:17"]);
    expect(report.errors).toEqual([]);
    expect(report.summary).toMatchObject({ files: 8, objects: 1 });
    expect(report.skipped).toHaveLength(7);
  });

  it.each(["patches/merge", "old", "ops", "job", "transformer", "indirect"])("passes %s.yaml named alone", (name) => {
    const report = checkIn(PARTS, ["--no-render", `app/${name}.yaml`], withOnly());
    expect(report).toMatchObject({ status: 0, findings: [], errors: [] });
    expect(report.skipped[0].reason).toContain("of app/kustomization.yaml, not a whole object");
  });

  it("reports a kustomization that does not parse, since its patches cannot be told", () => {
    const report = checkIn({ "kustomization.yaml": "resources: [\n", "web.yaml": deployment("web") }, ["--no-render"]);
    expect(report).toMatchObject({ status: 2, errors: [{ file: "kustomization.yaml" }], summary: { objects: 1 } });
  });

  it("says that a chart's templates are unrendered", () => {
    const files = { "Chart.yaml": chartFile("web"), "templates/web.yaml": deployment("web", "{{ include 1 }}\n") };
    const report = checkIn(files, ["--no-render"], withOnly());
    expect(report.errors[0]).toMatchObject({
      file: "templates/web.yaml",
      message: expect.stringMatching("unrendered"),
    });
  });
});

describe("planning", () => {
  it("names the missing program and the remedy, and checks the other input", () => {
    const files = { ...PARTS, "chart/Chart.yaml": chartFile("web"), "app/stray.yaml": deployment("stray", PRIVILEGED) };
    const report = checkIn(files, ["--select", "privileged-container"], withOnly());
    expect(report.status).toBe(2);
    expect(report.errors).toEqual([
      { file: "app/kustomization.yaml", message: expect.stringMatching(/neither kustomize nor kubectl.*--no-render/) },
      { file: "chart/Chart.yaml", message: expect.stringContaining("helm is not on PATH; install it") },
    ]);
    expect(placesOf(report.findings)).toEqual(["app/stray.yaml:17"]);
  });

  it("renders only the outermost kustomizations, under any of their names", () => {
    const files = {
      "base/Kustomization": "resources: [web.yaml]\n",
      "base/web.yaml": deployment("web"),
      "prod/kustomization.yml": "bases: [../base]\n",
      "staging/kustomization.yaml": "Resources: [../base]\n",
    };
    expect(placesOf(checkIn(files, [], withOnly()).errors)).toEqual([
      "prod/kustomization.yml",
      "staging/kustomization.yaml",
    ]);
    const excluding = checkIn({ ...files, ".gitignore": "prod/\n" }, ["--exclude", "staging"], withOnly());
    expect(placesOf(excluding.errors)).toEqual(["base/Kustomization"]);
  });

  it("renders no Component alone, but checks its resources", () => {
    const files = {
      "kustomization.yaml": "kind: Component\nresources: [web.yaml]\npatches: [{path: patch.yaml}]\n",
      "web.yaml": deployment("web", PRIVILEGED),
      "patch.yaml": patch("other", "- name: app\n"),
    };
    const report = checkIn(files, SELECT, withOnly());
    expect(report.errors).toEqual([]);
    expect(placesOf(report.findings)).toEqual(["web.yaml:14", "web.yaml:17"]);
  });

  it("takes the variables of a Component that nothing includes for unknown", () => {
    const web = { "web.yaml": deployment("web").replace("name: web", "name: ${APP}") };
    const component = { ...web, "kustomization.yaml": "kind: Component\nresources: [web.yaml]\n" };
    const [alone, included] = [web, component].map((files) => checkIn(files, ["--select", "name-invalid"], withOnly()));
    expect([alone.findings.length > 0, included.findings]).toEqual([true, []]);
  });

  it("needs no program for a named resource that its kustomization does not change", () => {
    const files = { "kustomization.yaml": "resources: [web.yaml]\n", "web.yaml": deployment("web", PRIVILEGED) };
    expect(checkIn(files, ["web.yaml"], withOnly())).toMatchObject({ status: 1, errors: [] });
  });

  it("takes a Flux Kustomization in kustomization.yaml for a manifest", () => {
    const flux = "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: apps}\n";
    expect(checkIn({ "kustomization.yaml": flux }, [], withOnly())).toMatchObject({
      unrendered: [{ object: { name: "apps" }, reason: expect.stringContaining("names no source") }],
      summary: { objects: 1 },
    });
  });

  it("reports an include cycle and a missing file at their entries", () => {
    const files = {
      "a/kustomization.yaml": "resources:\n- ../b\n- gone.yaml\n",
      "b/kustomization.yaml": "resources: [../a]\n",
    };
    expect(checkIn(files, [], withOnly()).errors).toMatchObject([
      { message: expect.stringContaining("is on PATH") },
      { file: "a/kustomization.yaml", line: 3, message: expect.stringContaining('there is no "gone.yaml"') },
      { file: "b/kustomization.yaml", line: 1, message: expect.stringContaining("a → b → a") },
    ]);
  });

  it.each([
    "github.com/acme/app//base?ref=v1",
    "git@example.invalid:acme/app.git",
    "ssh://example.invalid/app.git",
    "https://user:hunter2@example.invalid/app.yaml?token=hunter2",
  ])("reports the remote resource %s without any program", (resource) => {
    const { errors } = checkIn({ "kustomization.yaml": `resources:\n- ${resource}\n` }, [], withOnly());
    expect(errors.at(-1)).toMatchObject({ line: 2, message: expect.stringContaining("add --allow-remote") });
    expect(JSON.stringify(errors)).not.toContain("hunter2");
  });

  it("does not render a library chart", () => {
    const files = {
      "lib/Chart.yaml": chartFile("lib", "type: library\n"),
      "lib/templates/_a.yaml": "{{ x }}",
      "web.yaml": deployment("web"),
    };
    const report = checkIn(files, [], withOnly());
    expect(report.errors).toEqual([]);
    expect(report.skipped[0].reason).toContain("library chart");
  });
});

describe("values", () => {
  const files = { "web/Chart.yaml": chartFile("web"), "prod.yaml": "a: 1\n", "plain/web.yaml": deployment("web") };

  it.each([
    ["chart: {}", ':1:1: unknown key "chart"; did you mean "charts"?'],
    ["charts: [web]", ":1:1: charts: expected a map from a chart's folder"],
    ["charts:\n  plain: [{}]", ':2:3: charts: "plain" is no folder with a Chart.yaml'],
    ["charts:\n  web: []", ":2:3: charts: expected a list of value sets"],
    ["charts:\n  web:\n    - valeus: []", ':3:7: charts: unknown key "valeus"; did you mean "values"?'],
    ["charts:\n  web:\n    - values:\n        - dev.yaml", ':4:11: charts: there is no file "dev.yaml"'],
    ["charts:\n  web:\n    - set: [hunter2]", ":3:13: charts: expected KEY=VALUE"],
    ["charts:\n  web:\n    - release: --debug", ":3:7: charts: release: expected a name"],
    ["charts:\n  web:\n    - set: [a=1]\n    - set: [a=2]", ":4:7: charts: reports could not tell"],
  ])("refuses %j", (config, message) => {
    const { status, stderr } = wardpack(["check"], { cwd: folderWith({ ...files, "wardpack.yaml": config }) });
    expect(status).toBe(2);
    expect(stderr).toContain(`wardpack.yaml${message}`);
  });

  it.each([
    [["--values", "dev.yaml"], "--values takes a local file, and dev.yaml is none"],
    [["--set", "hunter2"], "--set takes KEY=VALUE"],
    [["--set", "a=1", "plain"], "the input has none to render"],
    [["--set", "a=1", "--no-render"], "no use with --no-render"],
  ])("refuses %j", (args, message) => {
    const { status, stderr } = wardpack(["check", ...args], { cwd: folderWith(files), env: withOnly() });
    expect(status).toBe(2);
    expect(stderr).toContain(message);
  });
});

it("runs as many renders at once as it may, keeps their order, and shows progress", async () => {
  let [running, most, clock] = [0, 0, 0];
  const jobs = [450, 10, 10, 10].map((delay, index) => ({
    label: `job${index}`,
    async run() {
      most = Math.max(most, ++running);
      await new Promise((done) => setTimeout(done, delay));
      running--;
      return { set: [], errors: [], used: [`${index}`] };
    },
  }));
  const shown: string[] = [];
  const terminal = { isTTY: true, columns: 80, write: (text: string) => shown.push(text) > 0 };
  const products = await runJobs(jobs, 2, new Progress(terminal, () => (clock += 2000)));
  expect(products.flatMap(({ used }) => used)).toEqual(["0", "1", "2", "3"]);
  expect(most).toBe(2);
  expect(shown.at(-1)).toMatch(/Rendering \d of 4: job0/);
});

it("starts the largest jobs first, and still keeps their order", async () => {
  const started: number[] = [];
  const jobs = [1, 30, undefined, 20].map((size, index) => ({
    size: size === undefined ? undefined : () => size,
    async run() {
      started.push(index);
      return { set: [], errors: [], used: [index] };
    },
  }));
  const products = await runJobs(jobs, 2);
  expect(started).toEqual([1, 3, 0, 2]);
  expect(products.flatMap(({ used }) => used)).toEqual([0, 1, 2, 3]);
});
