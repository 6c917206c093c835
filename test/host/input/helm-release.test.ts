import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { renderRelease } from "../../../host/renderers/helm/release.ts";
import { Disk } from "../../../host/system/disk.ts";
import { Overlay } from "../../../host/workspace/overlay.ts";
import { pipelineOver } from "../../support/pipeline.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartWith, configMap, diskContext, install, namesOf, releaseOf } from "../../support/releases.ts";
import { chartFile } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const ECHO = configMap("{{ .Release.Name }}.{{ .Release.Namespace }}", "{{ toJson .Values }}");
const hook = (name, event) => configMap(name).replace("\ndata", `\n  annotations: {helm.sh/hook: ${event}}\ndata`);

describeUnless([missingPrograms("helm")], "a release", () => {
  it("gives hooks, crds/ and the items of a List, and marks the tests", async () => {
    const files = {
      "crds/a.yaml": configMap("crd"),
      "templates/empty.yaml": "# nothing\n---\n{}\n",
      "templates/hooks.yaml": `${hook("before", "pre-install")}---\n${hook("probe", "test")}`,
      "templates/list.yaml":
        "apiVersion: v1\nkind: List\nitems: [{apiVersion: v1, kind: Secret, metadata: {name: item}}]",
    };
    const output = await install(files);
    expect(namesOf(output).sort()).toEqual(["before", "crd", "item", "probe"]);
    expect(namesOf({ objects: output.objects?.filter(({ isTest }) => isTest) })).toEqual(["probe"]);
    expect(namesOf(await install(files, { skipsCrds: true }))).not.toContain("crd");
  });

  it("passes values as they are, and replaces the defaults without touching the chart", async () => {
    const chart = chartWith({ "values.yaml": "old: 1", "templates/a.yaml": ECHO });
    const values = { text: "a,b={c}\u2028 'yes'", on: "yes", list: [1, null] };
    const { objects } = await renderRelease(releaseOf(chart, { values, defaults: { fresh: 2 } }), diskContext());
    expect(objects?.[0]?.value).toMatchObject({ metadata: { name: "shop.prod" } });
    expect(objects?.[0]?.value.data).toEqual({ ...values, fresh: 2 });
    expect(readFileSync(join(chart, "values.yaml"), "utf8")).toBe("old: 1");
    expect(readdirSync(chart).sort()).toEqual(["Chart.yaml", "templates", "values.yaml"]);
  });

  it("keeps the text of an object that repeats a key", async () => {
    const { objects = [] } = await install({
      "templates/a.yaml": `${configMap("a", "{k: 1, k: 2}")}---\n${configMap("b")}`,
    });
    expect(objects.map(({ repeating }) => repeating?.includes("k: 1, k: 2"))).toEqual([true, undefined]);
  });

  it("takes a packaged chart", async () => {
    const chart = chartWith({ "templates/a.yaml": configMap("{{ .Values.name }}") });
    execFileSync("helm", ["package", "."], { cwd: chart });
    for (const layer of ["values", "defaults"]) {
      const release = releaseOf(join(chart, "web-1.0.0.tgz"), { [layer]: { name: "packed" } });
      expect(namesOf(await renderRelease(release, diskContext()))).toEqual(["packed"]);
    }
  });

  it("takes no name for a flag", async () => {
    const { objects, omissions } = await install({ "templates/a.yaml": ECHO }, { name: "--help" });
    expect(objects).toBeUndefined();
    expect(omissions).toMatchObject([{ isFault: true, detail: expect.stringContaining("release name") }]);
  });

  it("renders the workspace's text, and equal releases once", async () => {
    const chart = chartWith({ "templates/a.yaml": configMap("old") });
    const overlay = Overlay.withFiles(new Disk(), [
      [join(chart, "templates/a.yaml"), Buffer.from(configMap("r{{ randNumeric 12 }}"))],
    ]);
    const context = pipelineOver(overlay).renderContext([]);
    const [first, second] = await Promise.all([1, 2].map(() => renderRelease(releaseOf(chart), context)));
    expect(namesOf(first)).toEqual([expect.stringMatching(/^r\d{12}$/)]);
    expect(namesOf(second)).toEqual(namesOf(first));
  });
});

describeUnless([missingPrograms("helm")], "a release that fails", () => {
  it("names each value that a schema refuses, and shows none", async () => {
    const text = { type: "string", pattern: "^x" };
    const either = { oneOf: [text, { type: "object", properties: { port: { type: "integer" } } }] };
    const properties = { list: { items: text }, either, closed: { additionalProperties: false } };
    const files = {
      "Chart.yaml": chartFile("web", "dependencies: [{name: db, version: 1.0.0, alias: store}]"),
      "values.schema.json": JSON.stringify({ properties }),
      "charts/db/Chart.yaml": chartFile("db"),
      "charts/db/values.schema.json": '{"required": ["user"]}',
    };
    const values = { list: ["x", "hunter2"], either: { port: "hunter2" }, closed: { a: 1, b: 2 }, store: { x: 1 } };
    const { omissions } = await install(files, { values });
    expect(omissions.map(({ keys }) => keys).sort()).toEqual([
      ["closed", "a"],
      ["closed", "b"],
      ["either", "port"],
      ["list", 1],
      ["store"],
    ]);
    expect(omissions.every(({ isFault }) => isFault)).toBe(true);
    expect(omissions.map(({ detail }) => detail)).toContain("either.port: got string, want integer");
    expect(JSON.stringify(omissions)).not.toContain("hunter2");
  });

  it.each([
    ["{{ .Values.auth.token.part }}", ["auth"]],
    ["{{ with .Values.auth }}{{ fail (b64enc .password) }}{{ end }}", ["auth", "password"]],
    ['{{ fail "auth.password is too short" }}', ["auth", "password"]],
    ['{{ fail "no" }}', undefined],
  ])("names the value behind %s", async (text, keys) => {
    const { omissions } = await install({ "templates/a.yaml": text }, { values: { auth: { password: "hunter2" } } });
    expect(omissions.map((each) => [each.keys, each.isFault])).toEqual([[keys, true]]);
    expect(omissions[0]?.detail).toMatch(/^web\/templates\/a.yaml:1: (?!.*(?:hunter2|aHVudGVy))/);
  });

  it("is no fault where lookup finds nothing, unless the deployer is offline too", async () => {
    const text = '{{ $s := lookup "v1" "Secret" "a" "b" }}\n{{ if not $s }}\n{{ fail "make the Secret" }}{{ end }}';
    const faults = async (isOffline) =>
      (await install({ "templates/a.yaml": text }, { isOffline })).omissions.map(({ isFault }) => isFault);
    expect([await faults(false), await faults(true)]).toEqual([[undefined], [true]]);
  });
});

describeUnless([missingPrograms("helm")], "the values that a chart knows", () => {
  it("come from its defaults, schema, templates and subcharts, on the levels that a release sets", async () => {
    const files = {
      "Chart.yaml": chartFile("web", "dependencies: [{name: db, version: 1.0.0, alias: store, condition: store.on}]"),
      "values.yaml": "{image: {tag: a}, unset: {a: 1}, empty: {}, config: {a: 1}, hosts: {a: 1}, podLabels: {a: b}}",
      "values.schema.json":
        '{"properties": {"image": {"$ref": "#/$defs/i"}}, "$defs": {"i": {"properties": {"digest": {}}}}}',
      "templates/a.yaml": `# {{ with .Values.image }}{{ .policy }}{{ end }} {{ index .Values "a-b" }}
# {{ with .Values.config }}{{ toJson . }}{{ end }} {{ range .Values.hosts }}{{ end }}`,
      "charts/db/Chart.yaml": chartFile("db"),
      "charts/db/values.yaml": "{size: 1, global: {zone: a}}",
    };
    const values = Object.fromEntries(
      ["image", "empty", "config", "hosts", "podLabels", "store", "global"].map((key) => [key, { x: 1 }]),
    );
    expect((await install(files, { values })).knownValues).toEqual({
      ...{ "a-b": {}, config: {}, empty: {}, hosts: {}, podLabels: {}, unset: {} },
      global: { zone: {} },
      image: { digest: {}, policy: {}, tag: {} },
      store: { global: {}, on: {}, size: {} },
    });
  });
});
