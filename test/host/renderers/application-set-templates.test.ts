import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import { applicationSet, clusterSecret, generatedFrom, git, list, shopWith } from "../../support/application-sets.ts";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { SHOP_URL, WEB_CHART } from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, PRIVILEGED, withOnly } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const GO = { goTemplate: true };
const STRICT = { ...GO, goTemplateOptions: ["missingkey=error"] };
const TWO = list({ id: "a" }, { id: "b" });
const FILES = git({ files: [{ path: "envs/*.yaml" }] });

describe("a template", () => {
  const both = { destination: { name: "in-cluster", server: "https://kubernetes.default.svc" } };

  it.each([
    ["that the rules judge as it is written", {}],
    ["that a patch may change", { templatePatch: "metadata: {labels: {id: '{{id}}'}}" }],
  ])("%s has one finding for one mistake", async (_, spec) => {
    const { findingsOf } = await generatedFrom({ "set.yaml": applicationSet([TWO], "{{id}}", "", spec, both) });
    expect(findingsOf("argo-destination-invalid")).toEqual(["set.yaml: name: in-cluster"]);
  });

  it("has one finding for a field that it lacks, and none once that is ignored", async () => {
    const set = applicationSet([TWO], "{{id}}", "", {}, { destination: { namespace: "shop" } });
    expect((await generatedFrom({ "set.yaml": set })).findingsOf("argo-destination-invalid")).toHaveLength(1);
    const ignoring = set.replace(
      "metadata:\n",
      "metadata:\n  annotations: {wardpack/ignore: argo-destination-invalid}\n",
    );
    expect((await generatedFrom({ "set.yaml": ignoring })).findingsOf("argo-destination-invalid")).toEqual([]);
  });

  it("leads a field that is wholly one parameter to its value, and any other to itself", async () => {
    const generators = [list({ id: "a", dir: "lost" }), FILES];
    const from = (path: string) =>
      generatedFrom({
        "envs/b.yaml": "id: b\ndir: gone\n",
        "set.yaml": applicationSet(generators, "{{id}}", "", {}, { source: { repoURL: SHOP_URL, path } }),
      });
    expect((await from("{{dir}}")).findingsOf("argo-path-missing").sort()).toEqual([
      "envs/b.yaml: dir: gone",
      "set.yaml: dir: lost",
    ]);
    expect((await from("x/{{dir}}")).findingsOf("argo-path-missing")).toEqual(
      Array(2).fill("set.yaml: path: x/{{dir}}"),
    );
  });

  it("is at fault if it gives a name that the API server refuses", async () => {
    const set = applicationSet([list({ id: "My_App" }, { id: "fine" })], "{{id}}");
    const { results } = await generatedFrom({ "set.yaml": set });
    const errors = [...results.errors, ...results.findings.filter(({ severity }) => severity === "error")];
    expect(errors.map(({ line = 0 }) => set.split("\n")[line - 1]?.trim())).toEqual(["- id: My_App"]);
  });

  it("is patched, but keeps its project and its finalizer", async () => {
    const templatePatch = `metadata: {annotations: null, finalizers: [mine]}
spec: {project: other, destination: {namespace: "{{id}}"}}`;
    const { applications } = await generatedFrom({
      "set.yaml": applicationSet([TWO], "{{id}}", "", { templatePatch }),
    });
    const finalizers = ["mine", "resources-finalizer.argocd.argoproj.io"];
    expect(applications[1].metadata).toEqual({ name: "b", namespace: "argocd", finalizers });
    expect(applications[1].spec).toMatchObject({
      project: "default",
      destination: { server: "https://kubernetes.default.svc", namespace: "b" },
    });
  });

  it("is unrendered without Helm only if it is a Go template", () => {
    const check = (spec: object) =>
      checkJson([], { cwd: shopWith({ "set.yaml": applicationSet([TWO], "{{id}}", "", spec) }), env: withOnly() });
    expect(check({}).unrendered).toEqual([]);
    expect(check(GO).unrendered).toMatchObject([{ reason: "it has Go templates, and helm is not on PATH" }]);
  });
});

describe("with --within", () => {
  const pod = deployment("web", PRIVILEGED);
  const deploying = (generator: object, name: string, path: string) =>
    applicationSet([generator], name, "", {}, { source: { repoURL: SHOP_URL, path } });

  it("a generator's file has its own Application judged, and no other", async () => {
    const files = {
      ...{ "envs/a.yaml": "id: a\n", "envs/b.yaml": "id: b\n", "a/web.yaml": pod, "b/web.yaml": pod },
      "set.yaml": deploying(FILES, "{{id}}", "{{id}}"),
    };
    const { findingsOf, results } = await generatedFrom(files, ["envs/b.yaml"]);
    expect([findingsOf("privileged-container"), results.errors]).toEqual([["b/web.yaml: privileged: true"], []]);
  });

  it("a generator's file answers for what it fills in, and not for the rest of the template", async () => {
    const own = {
      project: "team-{{id}}",
      destination: { name: "in-cluster", server: "https://kubernetes.default.svc" },
    };
    const files = { "envs/a.yaml": "id: a\n", "set.yaml": applicationSet([FILES], "{{id}}", "", {}, own) };
    const { findingsOf } = await generatedFrom(files, ["envs/a.yaml"]);
    expect(findingsOf("argo-project-missing")).toEqual(["set.yaml: project: team-{{id}}"]);
    expect(findingsOf("argo-destination-invalid")).toEqual([]);
  });

  it("a new folder has its Application judged", async () => {
    const set = deploying(git({ directories: [{ path: "envs/*" }] }), "{{path.basename}}", "{{path.basename}}");
    const files = { "envs/a/v.yaml": "", "envs/b/v.yaml": "", "envs/b/w.yaml": "", "set.yaml": set };
    const faults = async (...asked: string[]) => (await generatedFrom(files, asked)).unrendered;
    expect(await faults("envs/b/v.yaml", "envs/b/w.yaml")).toEqual([expect.stringContaining('"b" does not exist')]);
    expect(await faults("envs/b/v.yaml")).toEqual([]);
  });
});

describeUnless([missingPrograms("helm", "kustomize")], "a Go template", () => {
  const element = { id: "a", branch: "Fix/Long_Name.v2", port: 8080, db: { user: "u" }, text: "{k: [1]}" };
  const shownBy = (text: string, spec: object = GO, own: object = element) =>
    generatedFrom({ "set.yaml": applicationSet([list(own)], "{{.id}}", text, spec) });

  it("gives what Argo CD's functions and its missing keys give", async () => {
    const cases = {
      "{{ .branch | normalize }}": "fix-long-name.v2",
      "{{ slugify .branch | upper }}": "FIX-LONG-NAME-V2",
      "{{ .branch | slugify 10 }}": "fix-long",
      '{{ printf "%s!" (slugify 10 false .branch) }}': "fix-long-n!",
      "{{ .port }}/{{ $.db.user }}": "8080/u",
      "{{ .absent.deeper }} {{ (.db).absent.deeper }}": "<no value> <no value>",
      '{{ .absent.deeper | default "d" }}': "d",
      '{{ $v := semver "1.2.3" }}{{ $v.Minor }}': "2",
      '{{ (fromYaml .text).k | toYaml }} {{ fromJson "[1]" | len }}': "- 1 1",
      '{{/* it\'s }} */}}{{ "}} normalize .a.b" }}': "}} normalize .a.b",
    };
    const { shown } = await shownBy(Object.keys(cases).join("\n"));
    expect(shown.a.split("\n")).toEqual(Object.values(cases));
  });

  it("fails for a missing key under missingkey=error, and only for the sets that lack it", async () => {
    const { shown, unrendered } = await generatedFrom({
      "envs/a.yaml": "id: a\ndb: {user: null}\n",
      "envs/b.yaml": "id: b\ndb: {}\n",
      "set.yaml": applicationSet(
        [FILES],
        "{{.id}}",
        '{{ if hasKey . "x" }}{{ .x }}{{ end }}\n{{ .db.user }}\n',
        STRICT,
      ),
    });
    expect(shown).toEqual({ a: "\n<no value>\n" });
    expect(unrendered).toEqual([
      'set.yaml: {{ .db.user }} | one of its templates fails: there is no parameter "user", for envs/b.yaml',
    ]);
  });

  it.each(['env "HOME"', 'expandenv "$HOME"', 'getHostByName "localhost"', 'lookup "v1" "Secret" "" ""', 'tpl "" .'])(
    "has no %s",
    async (call) => {
      const { shown, unrendered } = await shownBy(`{{ ${call} }}`);
      expect([shown, unrendered]).toEqual([{}, [expect.stringContaining(`"${call.split(" ")[0]}" not defined`)]]);
    },
  );

  it("sees nothing of Helm's own", async () => {
    expect((await shownBy("{{ $.Files }}{{ .Values }}{{ .Release }}")).shown.a).toBe("<no value>".repeat(3));
  });

  it.each([
    "fail .key",
    "semver .key",
    "mustFromJson .key",
    "fromYaml .key",
    "range .key }}{{ end",
    '"hunter2x" | nope',
  ])("prints no value when %s fails", async (action) => {
    const { results } = await shownBy(`{{ ${action} }}`, GO, { id: "a", key: "hunter2x" });
    expect(results.unrendered).toMatchObject([{ isFault: true }]);
    expect(JSON.stringify(results.errors)).not.toContain("hunter2x");
  });

  it("merges deeply, and lets a matrix's values name the parameters of either generator", async () => {
    const values = { outer: "{{ .db.user }}", own: "{{ .name }}", label: '<{{ index .metadata.labels "absent" }}>' };
    const first = { merge: { mergeKeys: ["id"], generators: [list(element), list({ id: "a", db: { host: "h" } })] } };
    const second = { clusters: { selector: { matchLabels: { app: "{{ .id }}" } }, values } };
    const { shown } = await generatedFrom({
      "secrets.yaml": clusterSecret("eu", { app: "a" }) + clusterSecret("us", { app: "b" }),
      "set.yaml": applicationSet(
        [{ matrix: { generators: [first, second] } }],
        "{{.name}}",
        "{{.db}} {{.values}}",
        STRICT,
      ),
    });
    expect(shown).toEqual({ eu: "map[host:h user:u] map[label:<> outer:u own:eu]" });
  });

  it("gets all clusters at once with flatList", async () => {
    const set = applicationSet([{ clusters: { flatList: true } }], "all", "{{range .clusters}}{{.name}},{{end}}", GO);
    const { shown } = await generatedFrom({ "secret.yaml": clusterSecret("eu"), "set.yaml": set });
    expect(shown).toEqual({ all: "eu,in-cluster," });
  });

  const VALUES = "{{- if .id }}\ngiven: {id: {{ .id }} }\n{{- end }}\n";
  const inPatch = (lines: string) =>
    `spec:\n  source:\n    helm:\n      valuesObject:\n${lines.replace(/^/gm, "        ")}`;
  it.each([
    ["a block that is YAML", { values: 'given: "{{ .id }}"\nprivileged: true\n' }, "", "set.yaml: privileged: true"],
    ["a block that is none", { values: `${VALUES}privileged: true\n` }, "", "set.yaml: privileged: true"],
    ["a parameter in a block", { values: `${VALUES}privileged: {{ .is.open }}\n` }, "", "envs/a.yaml: open: true"],
    ["a map that a block prints", { values: "{{ toYaml .own }}\n" }, "", "envs/a.yaml: privileged: true"],
    [
      "a parameter of Helm",
      { parameters: [{ name: "privileged", value: "{{.is.open}}" }] },
      "",
      "envs/a.yaml: open: true",
    ],
    ["a patch", {}, inPatch(`${VALUES}privileged: true`), "set.yaml: privileged: true"],
    ["a map that a patch prints", {}, inPatch("{{- toYaml .own | nindent 8 }}"), "envs/a.yaml: privileged: true"],
  ])("leads from a chart's object to the line of %s", async (_, helm, templatePatch, line) => {
    const source = { repoURL: SHOP_URL, path: "charts/web", helm };
    const { findingsOf } = await generatedFrom({
      ...WEB_CHART,
      "envs/a.yaml": "id: a\nis:\n  open: true\nown:\n  privileged: true\n",
      "set.yaml": applicationSet([FILES], "{{.id}}", "", { ...GO, templatePatch }, { source }),
    });
    expect(findingsOf("privileged-container")).toEqual([line]);
  });

  it("keeps the lines of a block when a kustomization brings the ApplicationSet", async () => {
    const source = { repoURL: SHOP_URL, path: "charts/web", helm: { values: `${VALUES}privileged: true\n` } };
    const { findingsOf } = await generatedFrom({
      ...WEB_CHART,
      "argo/kustomization.yaml": "resources: [set.yaml]\nnamePrefix: my-\n",
      "argo/set.yaml": applicationSet([list({ id: "a" })], "{{.id}}", "", GO, { source }),
    });
    expect(findingsOf("privileged-container")).toEqual(["argo/set.yaml: privileged: true"]);
  });

  it("leads through elementsYaml to the file that lists the elements", async () => {
    const generators = [FILES, { list: { elementsYaml: "{{ .apps | toJson }}" } }];
    const source = { repoURL: SHOP_URL, path: "{{ .dir }}" };
    const { findingsOf } = await generatedFrom({
      "envs/a.yaml": "apps:\n  - dir: app\n  - dir: lost\n",
      "set.yaml": applicationSet([{ matrix: { generators } }], "{{.dir}}", "", GO, { source }),
    });
    expect(findingsOf("argo-path-missing")).toEqual(["envs/a.yaml: - dir: lost"]);
  });

  it("takes one run of Helm for all generators, sets and fields", () => {
    const [real, bin] = [
      withOnly("helm").PATH,
      folderWith({ helm: '#!/bin/sh\necho >> "$0.runs"\nexec "$REAL" "$@"\n' }),
    ];
    chmodSync(join(bin, "helm"), 0o755);
    const many = list(...Array.from(Array(30).keys(), (id) => ({ id })));
    const spec = { ...STRICT, templatePatch: "metadata: {labels: {id: x{{.id}} }}" };
    const cwd = shopWith({
      "envs/a.yaml": "id: a\n",
      "set.yaml": applicationSet([many, FILES], "x{{.id}}", "{{.id}}", spec),
    });
    const { stdout } = wardpack(["render"], {
      cwd,
      env: { PATH: bin + delimiter + process.env.PATH, REAL: join(real, "helm") },
    });
    expect(stdout.match(/^kind: Application$/gm)).toHaveLength(31);
    expect(readFileSync(join(bin, "helm.runs"), "utf8")).toBe("\n");
  });
});
