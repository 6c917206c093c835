/** Which value gave a field, and which fields cannot be known. */
import { expect, it } from "vitest";
import { parse } from "yaml";
import { fieldPathOf } from "../../../host/render/field-path.ts";
import { missingPrograms } from "../../support/programs.ts";
import { configMap, install } from "../../support/releases.ts";
import { chartFile } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const POD = `apiVersion: v1
kind: Pod
metadata:
  name: {{ .Release.Name }}
spec:
  hostPID: true
  {{- if .Values.debug }}
  hostIPC: true
  {{- end }}
  {{- if eq (toString .Values.mode) "fast" }}
  dnsPolicy: None
  {{- else }}
  dnsPolicy: Default
  {{- end }}
  priority: {{ .Values.rank | int }}
  hostname: {{ .Values.host | lower | quote }}
  subdomain: {{ .Values.zone | default "x" | b64enc }}
  {{- with .Values.podSecurityContext }}
  securityContext:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  containers:
    - name: app
      image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default "1" }}"
      securityContext: {{ toJson .Values.securityContext }}
      {{- with .Values.resources }}
      resources: {{ toJson . }}
      {{- end }}
      env:
        {{- range $name, $value := .Values.env }}
        - name: {{ $name }}
          value: {{ $value | quote }}
        {{- end }}
    - name: side
      image: side:1
`;
const PLAIN = {
  "templates/pod.yaml": POD,
  "values.yaml": "image: {repository: app}\nsecurityContext: {runAsUser: 0}\nrank: 0\nhost: h\ndebug: false",
};

/** A helper prints all of it, as in app-template. */
const GENERIC = {
  "values.yaml": "controllers: {stock: {containers: {app: {image: {repository: s, tag: old}}}}}",
  "templates/all.yaml": '{{ include "pods" . }}',
  "templates/_pods.tpl": `{{ define "pods" }}{{ range $name, $c := .Values.controllers }}
{{- $spec := merge (dict "containers" list) ($c.pod | default dict) ($.Values.defaultPodOptions | default dict) }}
{{- range $key, $each := $c.containers }}
{{- $one := merge (dict "name" $key "image" (printf "%s:%s" $each.image.repository $each.image.tag)) (omit $each "image") }}
{{- $_ := set $spec "containers" (append $spec.containers $one) }}{{ end }}
---
{{ dict "apiVersion" "v1" "kind" "Pod" "metadata" (dict "name" (print "shop-" $name)) "spec" $spec | toYaml }}
{{ end }}{{ end }}`,
};

/** Gives a function from a pointer below `spec` to the keys of its value, to "template" or to "unknown". */
async function tracer(files, values, more = {}) {
  const { objects = [], omissions } = await install(files, { values: parse(values), ...more });
  expect(omissions).toEqual([]);
  return (pointer, name = "shop", part: "name" | "tag" = "name") => {
    const object = objects.find(({ value }) => (value.metadata as { name: string }).name === name);
    const source = object?.sourceOf(fieldPathOf(object.value, `/spec/${pointer}`), part);
    return source && ("isUnknown" in source ? "unknown" : (source.given?.keys.join(".") ?? "template"));
  };
}

function expectSources(trace, expected, name = "shop") {
  expect(Object.fromEntries(Object.keys(expected).map((pointer) => [pointer, trace(pointer, name)]))).toEqual(expected);
}

describeUnless([missingPrograms("helm")], "the source of a release's field", () => {
  it("is the value that the template reads there, and never a mere equal", async () => {
    const values = `{debug: true, hostPID: true, rank: "5", host: A, podSecurityContext: {runAsUser: 0}, image: {tag: latest},
      resources: {limits: {cpu: 1}}, env: {A: 80, B: 80}}`;
    const trace = await tracer(PLAIN, values);
    expectSources(trace, {
      hostPID: "template",
      hostIPC: "debug",
      priority: "rank",
      hostname: "host",
      "securityContext/runAsUser": "podSecurityContext.runAsUser",
      "containers/0/securityContext/runAsUser": "template",
      "containers/0/securityContext/runAsNonRoot": "template",
      "containers/0/image": "template",
      "containers/0/env/1/value": "env.B",
      "containers/0/env/1/name": "env.B",
      "containers/0/resources/limits/memory": "resources.limits",
      "containers/1/resources/limits/memory": "template",
    });
    expect(trace("containers/0/image", "shop", "tag")).toBe("image.tag");
  });

  it("is told by its keys where a helper prints the object", async () => {
    const trace = await tracer(
      GENERIC,
      `
defaultPodOptions: {hostNetwork: true}
controllers:
  web:
    pod: {hostNetwork: true}
    containers:
      app: {image: {repository: r, tag: old}, securityContext: {privileged: true}}
      side: {image: {repository: r, tag: old}, securityContext: {privileged: true, capabilities: {add: [A, B]}}}
  job:
    containers:
      app: {image: {repository: r, tag: old}}`,
    );
    const side = "controllers.web.containers.side";
    const expected = {
      hostNetwork: "controllers.web.pod.hostNetwork",
      "containers/1/image": `${side}.image.repository`,
      "containers/1/securityContext/privileged": `${side}.securityContext.privileged`,
      "containers/1/securityContext/capabilities/add/1": `${side}.securityContext.capabilities.add.1`,
      "containers/1/securityContext/capabilities/drop": `${side}.securityContext.capabilities`,
      "containers/1/resources/limits": side,
    };
    expectSources(trace, expected, "shop-web");
    expect(trace("hostNetwork", "shop-job")).toBe("defaultPodOptions.hostNetwork");
    expect(trace("containers/0/image", "shop-job", "tag")).toBe("controllers.job.containers.app.image.tag");
    expect(trace("containers/0/image", "shop-stock", "tag")).toBe("template");
    expect(trace("containers/0/resources", "shop-stock")).toBe("template");
  });

  it("is no value that is only alike, from a variable, another probe or a template of any text", async () => {
    const files = {
      "templates/a.yaml": '{{ include "pod" . }}',
      "templates/_a.tpl": `{{ define "pod" }}{{ $_ := .Values }}
apiVersion: v1
kind: Pod
metadata: {name: shop}
spec: {hostname: h, containers: [{name: app, livenessProbe: {periodSeconds: 5, tcpSocket: {port: 80}}}]}
{{ end }}`,
    };
    const values = '{rename: "{{ .Chart.Name }}", app: {env: {PORT: 80}, readiness: {periodSeconds: 5}}}';
    expectSources(await tracer(files, values), {
      hostname: "template",
      "containers/0/name": "template",
      "containers/0/livenessProbe/periodSeconds": "template",
      "containers/0/livenessProbe/tcpSocket/port": "template",
    });
  });

  it("is found after a key that follows a condition on its line", async () => {
    const pod = POD.replace(
      "  hostPID: true",
      "  {{ if true }}hostPID: true{{ end }}\n  {{- if false }}hostUsers: true{{ end }}",
    );
    expectSources(await tracer({ ...PLAIN, "templates/pod.yaml": pod }, "{rank: 5, host: A}"), {
      priority: "rank",
      hostname: "host",
    });
  });

  it("lies below a subchart's alias, or in the values that replace the defaults", async () => {
    const files = {
      "Chart.yaml": chartFile("web", "dependencies: [{name: db, version: 1.0.0, alias: store}]"),
      "charts/db/Chart.yaml": chartFile("db"),
      ...Object.fromEntries(Object.entries(PLAIN).map(([file, text]) => [`charts/db/${file}`, text])),
    };
    const { objects: [pod] = [] } = await install(files, { values: { rank: 3 }, defaults: { store: { rank: 3 } } });
    expect(pod?.sourceOf(fieldPathOf(pod.value, "/spec/priority"), "name")).toEqual({
      given: { layer: "defaults", keys: ["store", "rank"], isKey: false },
      template: { file: "web/charts/store/templates/pod.yaml", line: 15, column: 13 },
    });
  });
});

const unknown = (name) => `\${${name}}`;
const UNKNOWNS = { unknowns: ["A", "B_C"].map(unknown) };
const [A, B] = UNKNOWNS.unknowns.map((text) => JSON.stringify(text));

describeUnless([missingPrograms("helm")], "a value that cannot be known", () => {
  it("makes unknown what holds it or is derived from it, and nothing else", async () => {
    const values = `{rank: ${A}, debug: ${A}, mode: ${A}, zone: ${A}, host: "x.${unknown("B_C")}", env: {A: ${B}, B: b}}`;
    expectSources(await tracer(PLAIN, values, UNKNOWNS), {
      priority: "unknown",
      hostIPC: "unknown",
      dnsPolicy: "unknown",
      subdomain: "unknown",
      hostname: "unknown",
      "containers/0/env/0/name": "env.A",
      "containers/0/env/0/value": "unknown",
      "containers/0/env/1/value": "env.B",
      "containers/0": "template",
      "containers/0/resources": "template",
      hostPID: "template",
    });
  });

  it("gets past the schema and a template that needs a number, but hides no other refusal", async () => {
    const files = {
      ...PLAIN,
      "templates/count.yaml": "{{ if gt .Values.rank 1.0 }}{{ end }}",
      "values.schema.json": JSON.stringify({ properties: { rank: { type: "integer" }, debug: { type: "boolean" } } }),
    };
    expectSources(await tracer(files, `rank: ${A}`, UNKNOWNS), { priority: "unknown", hostPID: "template" });
    const { omissions } = await install(files, { ...UNKNOWNS, values: { rank: unknown("A"), debug: "x" } });
    expect(omissions).toMatchObject([{ keys: ["debug"], isFault: true }]);
  });

  it.each([
    ['{{ if ne .Values.mode "one" }}{{ fail "choose a mode" }}{{ end }}', undefined, "variables"],
    ['{{ required "give a host" .Values.host }}', true, "mend"],
  ])("excuses the failure of %s only if it may be the cause", async (text, isFault, remedy) => {
    const { omissions } = await install({ "templates/a.yaml": text }, { ...UNKNOWNS, values: { mode: unknown("A") } });
    expect(omissions.map((each) => [each.isFault, each.remedy])).toEqual([[isFault, expect.stringContaining(remedy)]]);
  });

  it("leaves known only what is given or fixed, where a whole document of values is lacking", async () => {
    const files = {
      ...PLAIN,
      "templates/_need.tpl": '{{ define "need" }}{{ required "give a token" .Values.auth.token }}{{ end }}',
      "templates/need.yaml": configMap("need", '{a: "{{ include "need" . }}", b: "{{ required "b" .Values.b }}"}'),
      "values.schema.json": '{"required": ["c"]}',
    };
    expectSources(await tracer(files, "{rank: 2, resources: {limits: {cpu: 1}}}", { lacksValues: true }), {
      priority: "rank",
      hostPID: "template",
      hostname: "unknown",
      hostIPC: "unknown",
      dnsPolicy: "unknown",
      "containers/0/resources/limits/memory": "unknown",
      "containers/1/resources": "template",
    });
  });
});
