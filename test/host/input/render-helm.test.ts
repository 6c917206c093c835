import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile, checkIn, deployment, type Files, PRIVILEGED, placesOf } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const SELECT = ["--select", "privileged-container"];
const TEMPLATE = deployment(
  "{{ .Release.Name }}-{{ .Chart.Name }}",
  "securityContext:\n  privileged: {{ .Values.root }}\n",
);

function chart(folder: string, root = false, more = ""): Files {
  return {
    [`${folder}/Chart.yaml`]: chartFile(folder.replace(/.*\//, ""), more),
    [`${folder}/values.yaml`]: `root: ${root}\n`,
    [`${folder}/templates/app.yaml`]: TEMPLATE,
    [`${folder}/templates/NOTES.txt`]: "kind: {{ .Chart.Name }} is installed\n",
  };
}

describeUnless([missingPrograms("helm")], "charts", () => {
  it("renders with the default values, --values and --set", () => {
    const name = '-a,"b" $(c).yaml';
    const files = { ...chart("web"), [name]: "root: true\n" };
    expect(checkIn(files, ["web", ...SELECT])).toMatchObject({
      status: 0,
      skipped: [],
      summary: { files: 3, objects: 1 },
    });
    expect(checkIn(files, ["web", `--values=${name}`, ...SELECT]).findings).toMatchObject([
      {
        file: "web/templates/app.yaml",
        line: 17,
        column: 25,
        renderings: [{ tool: "helm", path: "web", values: name }],
      },
    ]);
    expect(checkIn(files, ["web", `--values=${name}`, "--set", "root=false", ...SELECT]).status).toBe(0);
  });

  it("renders for the target version", () => {
    const template = `{{- if eq .Capabilities.KubeVersion.Minor "28" }}\n${deployment("old", PRIVILEGED)}{{- end }}\n`;
    const files = { ...chart("web"), "web/templates/old.yaml": template };
    const statuses = [
      checkIn(files, ["--kubernetes-version", "1.28", ...SELECT]),
      checkIn({ ...files, "wardpack.yaml": 'kubernetesVersion: "v1.28.3"' }, SELECT),
      checkIn(files, ["--kubernetes-version", "1.30", ...SELECT]),
    ].map(({ status }) => status);
    expect(statuses).toEqual([1, 1, 0]);
  });

  const SETS = {
    ...chart("web"),
    "env/prod.yaml": "root: true\n",
    "wardpack.yaml":
      "charts:\n  web:\n    - {}\n    - {name: prod, values: [env/prod.yaml], namespace: shop}\n    - {set: [root=true], release: blue}\n",
  };

  it("says which value sets show a finding", () => {
    const report = checkIn(SETS, SELECT);
    expect(report.findings).toMatchObject([{ renderings: [{ values: "prod" }, { values: "--set" }] }]);
    expect(report).toMatchObject({ skipped: [], summary: { files: 4, objects: 1 } });
    const { stdout } = wardpack(["check", ...SELECT], { cwd: folderWith(SETS) });
    expect(stdout).toContain("note: rendered from web/ (prod) and web/ (--set)\n");
  });

  it("renders the chart of a values file that is named alone", () => {
    expect(placesOf(checkIn(SETS, ["env/prod.yaml", ...SELECT]).findings)).toEqual(["web/templates/app.yaml:17"]);
  });

  it("renders subcharts through their parent, by folder, alias or archive", () => {
    const cwd = folderWith({
      ...chart("web", false, "dependencies: [{name: db, version: 1.0.0, alias: store}]\n"),
      ...chart("web/charts/folder"),
      ...chart("cache", true),
      "web/charts/folder/Chart.yaml": chartFile("db"),
      "web/values.yaml": "root: false\nstore: {root: true}\n",
    });
    execFileSync("helm", ["package", "cache", "--destination", "web/charts"], { cwd });
    rmSync(join(cwd, "cache"), { recursive: true });
    expect(placesOf(checkJson(SELECT, { cwd }).findings)).toEqual([
      "web/charts/cache-1.0.0.tgz/templates/app.yaml:17",
      "web/charts/folder/templates/app.yaml:17",
    ]);
    expect(checkJson(["web/charts/folder/templates/app.yaml", ...SELECT], { cwd }).findings).toHaveLength(1);
    expect(checkJson(["web/charts/folder", ...SELECT], { cwd }).status).toBe(0);
  });

  const MIXED = {
    ...chart("web", true),
    "web/crds/two.yaml": `---\n${deployment("one")}---\n${deployment("two", PRIVILEGED)}`,
    "web/templates/tests/probe.yaml": deployment("probe", PRIVILEGED).replace(
      "name: probe",
      "{name: probe, annotations: {helm.sh/hook: test}}",
    ),
    "web/templates/off.yaml": `{{ if .Values.off }}\n${deployment("off")}{{ end }}\n`,
    "web/examples/pod.yaml": deployment("example", PRIVILEGED),
    "web/files/job.yaml": deployment("job", "{{ include 1 }}\n"),
  };

  it("checks crds, tests and the manifests beside a chart, and lists what rendered nothing", () => {
    const report = checkIn(MIXED, SELECT);
    expect(report.errors).toEqual([]);
    expect(placesOf(report.findings)).toEqual([
      "web/crds/two.yaml:34",
      "web/examples/pod.yaml:17",
      "web/templates/app.yaml:17",
      "web/templates/tests/probe.yaml:17",
    ]);
    expect(placesOf(report.skipped)).toEqual(["web/files/job.yaml", "web/templates/off.yaml"]);
  });

  it("reports only on the templates that were asked about", () => {
    expect(placesOf(checkIn(MIXED, ["web/templates/app.yaml", ...SELECT]).findings)).toEqual([
      "web/templates/app.yaml:17",
    ]);
    expect(checkIn(MIXED, ["web/templates", "--exclude", "tests", ...SELECT]).findings).toHaveLength(1);
    expect(checkIn(MIXED, ["web/values.yaml", ...SELECT]).findings).toHaveLength(3);
    expect(checkIn(MIXED, ["web/templates/off.yaml"])).toMatchObject({ status: 0, skipped: [{}] });
  });

  it("reads the chart that helm create writes", () => {
    const cwd = folderWith({});
    execFileSync("helm", ["create", "web"], { cwd });
    const report = checkJson(["--set", "securityContext.privileged=true", ...SELECT], { cwd });
    expect(report.errors).toEqual([]);
    expect(report.findings).toMatchObject([{ file: "web/templates/deployment.yaml", line: expect.any(Number) }]);
  });

  it.each<[string, Files, object]>([
    [
      "a missing dependency",
      chart("web", false, "dependencies: [{name: db, version: 1.0.0}]\n"),
      { file: "web/Chart.yaml", message: expect.stringContaining("the dependency db; put it there") },
    ],
    [
      "a required value",
      { "web/templates/bad.yaml": '\na: {{ required "give a host" .Values.host }}\n' },
      { file: "web/templates/bad.yaml", line: 2, message: expect.stringMatching(/give a host.*--values/) },
    ],
    ["values that do not parse", { "web/values.yaml": "a: 1\nb: c: d\n" }, { file: "web/values.yaml", line: 2 }],
    [
      "output without a kind",
      { "web/templates/bad.yaml": "a: {{ 1 }}\n" },
      { file: "web/templates/bad.yaml", message: expect.stringContaining("no kind") },
    ],
  ])("reports %s, and checks the rest", (_, files, error) => {
    const report = checkIn({ ...chart("web"), ...files, "plain.yaml": deployment("plain", PRIVILEGED) }, SELECT);
    expect(report).toMatchObject({ status: 2, errors: [error], findings: [{ file: "plain.yaml" }] });
  });

  it("gives no line for output that does not parse", () => {
    const { errors } = checkIn({ ...chart("web"), "web/templates/bad.yaml": "{{/*\n\n*/}}\na: {{ 1 }}: b\n" });
    expect(errors).toEqual([
      { file: "web/templates/bad.yaml", message: expect.stringMatching(/does not parse: mapping/) },
    ]);
  });

  it.each<[string, Files, string[]]>([
    [
      "fail",
      { "web/templates/bad.yaml": "{{ fail (print .Values.a (b64enc .Values.a)) }}" },
      ["--set", "b=1,a=hunter2"],
    ],
    [
      "a values file",
      { "web/templates/bad.yaml": "{{ fail .Values.a }}", "v.yaml": "a: hunter2\n" },
      ["--values", "v.yaml"],
    ],
    ["a schema", { "web/values.schema.json": '{"properties": {"a": {"pattern": "^x"}}}' }, ["--set", "a=hunter2"]],
    ["a comma", {}, ["--set", "a=x,hunter2"]],
  ])("keeps a secret out of the error from %s", (_, files, args) => {
    const report = checkIn({ ...chart("web"), ...files }, args);
    expect(report.errors).toHaveLength(1);
    expect(JSON.stringify(report)).not.toMatch(/hunter2|aHVudGVy/);
  });
});
