import { expect, it } from "vitest";
import { fieldPathOf } from "../../../host/render/field-path.ts";
import { locate } from "../../../host/renderers/helm/locate.ts";
import { outlineOf } from "../../../host/renderers/helm/outline.ts";

const HEAD = "kind: Pod\nmetadata:\n  name: {{ .Release.Name }}-web\n";
const POD = {
  kind: "Pod",
  metadata: { name: "blue-web" },
  spec: {
    hostPID: true,
    containers: [
      { name: "side", image: "envoy" },
      { name: "app", image: "nginx" },
    ],
  },
};

function lineOf(template: string, pointer: string) {
  const position = locate(outlineOf(template), POD, fieldPathOf(POD, pointer));
  return position && template.split("\n")[position.line - 1]?.trim();
}

function spec(body: string) {
  return `${HEAD}spec:\n${body.replace(/^/gm, "  ")}\n`;
}

it.each([
  ["a key", "hostPID: {{ .Values.pid }}", "hostPID: {{ .Values.pid }}"],
  ["the branch that fits", "{{- if .a }}\nhostPID: false\n{{- else }}\nhostPID: yes\n{{- end }}", "hostPID: yes"],
  [
    "the parent of two branches that fit",
    "{{- if .a }}\nhostPID: {{ .b }}\n{{- else }}\nhostPID: true\n{{- end }}",
    "spec:",
  ],
  ["the parent of what toYaml prints", "{{- toYaml .Values.spec | nindent 2 }}", "spec:"],
  [
    "the parent, if toYaml may have printed it",
    "{{- if .a }}\nhostPID: true\n{{- end }}\n{{- toYaml .b | nindent 2 }}",
    "spec:",
  ],
  ["no comment", "{{/*\nhostPID: true\n*/}}\n{{- toYaml .b | nindent 2 }}", "spec:"],
  ["no definition", '{{- define "x" }}\nhostPID: true\n{{- end }}', "spec:"],
  ["a key after an action of several lines", '{{- $a := dict\n"b" "}}" }}\nhostPID: true', "hostPID: true"],
])("finds %s", (_, body, line) => {
  expect(lineOf(spec(body), "/spec/hostPID")).toBe(line);
});

const APP = "- name: {{ .Chart.Name }}\n  image: {{ .app }}";
const EXTRA = "{{- toYaml .Values.extra | nindent 2 }}";

it.each([
  ["by position", `- name: {{ .a }}\n  image: {{ .side }}\n${APP}`, 1, "image: {{ .app }}"],
  ["by name", `${EXTRA}\n- name: app\n  image: {{ .app }}`, 1, "image: {{ .app }}"],
  ["in a range", `{{- range .all }}\n${APP}\n{{- end }}`, 1, "image: {{ .app }}"],
  ["before what values add", `${APP}\n${EXTRA}`, 0, "image: {{ .app }}"],
  ["not among what values add after it", `${APP}\n${EXTRA}`, 1, "containers:"],
  ["not among what values add before it", `${EXTRA}\n${APP}`, 0, "containers:"],
])("finds a list's item %s", (_, items, index, line) => {
  expect(lineOf(spec(`containers:\n${items}`), `/spec/containers/${index}/image`)).toBe(line);
});

it("tells documents apart by kind and name, or gives no line", () => {
  const other = spec("hostPID: {{ .other }}");
  const own = spec("hostPID: {{ .own }}");
  expect(lineOf(`${other.replace("-web", "-db")}---\n${own}`, "/spec/hostPID")).toBe("hostPID: {{ .own }}");
  expect(lineOf(`${other}---\n${own}`, "/spec/hostPID")).toBeUndefined();
  expect(lineOf(`{{ include "pod" . }}\n---\n${own}`, "/spec/hostPID")).toBeUndefined();
});
