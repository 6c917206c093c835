/** What the errors of Helm and Kustomize may show. */
import { expect, it } from "vitest";
import { redacted, redactedUrl } from "../../../host/input/render/redact.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile, checkIn, withOnly } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

/** It is found in upper case, cut to seven characters, and at the start of base64. */
const MARKER = "zq7xk9w";
const TRACES = /zq7|k9w|enE3eG/i;
const FORMS = [
  "#",
  "*#",
  "&#: x",
  "!#",
  "{#}",
  "{{#}}",
  "[#",
  "a: #: b",
  "x,#",
  "x,#=y",
  "#==",
  "my # key",
  '"#\\q"',
  "!!int #",
];

let seed = 20;
function pick(list) {
  seed = (seed * 48271) % 2147483647;
  return list[seed % list.length];
}
const planted = () => pick(FORMS).replace("#", MARKER);

const USES = [
  "a: {{ @ }}",
  "kind: A\nmetadata: {{ @ }}",
  "{{ fail (upper @) }}",
  '{{ fail (printf "bad %q" (trunc 6 @)) }}',
  "{{ required (b64enc @) nil }}",
  "{{ range @ }}{{ end }}",
  "{{ mustFromJson @ }}",
  '{{ semverCompare @ "1" }}',
  '{{ tpl (printf "{{ %s }}" @) . }}',
  "{{ include @ . }}",
];

function chartWith(use) {
  const text = JSON.stringify(planted());
  const value = pick([".Values.set", ".Values.file", ".Values.own", `(.Values.none | default ${text})`]);
  const schema =
    '{"properties": {"set": {"pattern": "^$"}, "own": {"format": "email"}}, "additionalProperties": false}';
  return {
    "Chart.yaml": chartFile("c"),
    "values.yaml": `own: ${text}\n`,
    ...(use ? { "templates/t.yaml": `${use.replace("@", value)}\n` } : { "values.schema.json": schema }),
  };
}

const object = (kind, more) => `apiVersion: v1\nkind: ${kind}\nmetadata: {name: s}\n${more}\n`;
const PLACES = [
  (text) => object("Secret", `stringData:\n  a: ${text}`),
  (text) => object("Secret", `stringData: ${text}`),
  (text) => object("Pod", `spec: {containers: [{name: a, args: [${text}], env: [{name: A, value: ${text}}]}]}`),
  (text) => object("Pod", "").replace("name: s", `name: s, annotations: ${text}`),
  (text) => object("Pod", "").replace("name: s", `annotations: {a: ${text}}`),
];
const SETTINGS = [
  () => "resources: [a.yaml, ./a.yaml]",
  () => "patches: [{path: a.yaml}]",
  () => "resources: [a.yaml]\ncommonAnnotations: {b: c}\nreplicas: [{name: x, count: 1}]",
  (_, manifest) => `patches: [{patch: ${JSON.stringify(manifest)}}]`,
  (text) => `patches: [{patch: ${text}}]`,
  (text) => `secretGenerator: [{name: s, literals: [${text}, ${text}]}]`,
  (text) => `secretGenerator: [{name: s, files: [${text.replace('"', '"a=')}]}]`,
  () => "secretGenerator: [{name: s, envs: [a.env]}]",
  () => `resources: [a.yaml]
replacements: [{source: {name: s, fieldPath: stringData.a, options: {delimiter: "%", index: 4}}, targets: [{select: {name: s}}]}]`,
];

function kustomizationWith(settings) {
  const manifest = pick(PLACES)(pick([JSON.stringify(planted()), planted()]));
  return {
    "kustomization.yaml": settings(JSON.stringify(planted()), manifest),
    "a.yaml": manifest,
    "a.env": `${planted()}\n`.repeat(2),
  };
}

const inFolders = (trees) =>
  Object.fromEntries(trees.flatMap((tree, at) => Object.entries(tree).map(([path, text]) => [`${at}/${path}`, text])));

describeUnless([missingPrograms("helm")], "Helm's errors", () => {
  it("hold no marker that was planted in the values", () => {
    const charts = [...USES, ...USES, undefined].map(chartWith);
    const sets = charts.map((_, at) => [at, [{ values: [`${at}/v.txt`], set: [`set=${planted()}`] }]]);
    const files = inFolders(charts.map((chart) => ({ ...chart, "v.txt": `file: ${JSON.stringify(planted())}\n` })));
    const { errors } = checkIn({ ...files, "wardpack.yaml": JSON.stringify({ charts: Object.fromEntries(sets) }) });
    expect(errors.length).toBeGreaterThan(USES.length);
    expect(errors.filter(({ message }) => TRACES.test(message))).toEqual([]);
  });

  it("keep the expression and the author's words", () => {
    const cases = {
      "{{ .Values.postgres.replicaCount }}":
        "<.Values.postgres.replicaCount>: nil pointer evaluating interface {}.replicaCount",
      '{{ required "Ask the DBA, see README (v2)!" .Values.x }}': "Ask the DBA, see README (v2)!",
      '{{ $m := printf "Pick standalone or sentinel, not %s" .Values.mode }}{{ fail $m }}': "or sentinel, not ********",
    };
    const charts = Object.keys(cases).map((text) => ({ "Chart.yaml": chartFile("c"), "templates/t.yaml": text }));
    expect(checkIn(inFolders(charts), ["--set", "mode=test"]).errors).toMatchObject(
      Object.values(cases).map((text) => ({ line: 1, message: expect.stringContaining(text) })),
    );
  });
});

for (const program of ["kustomize", "kubectl"]) {
  describeUnless([missingPrograms(program)], `the errors of ${program}`, () => {
    it("hold no marker that was planted in the input, and name the object", () => {
      const trees = [...SETTINGS, ...SETTINGS].map(kustomizationWith);
      const stray = {
        "kustomization.yaml": "patches: [{path: p.yaml}]",
        "p.yaml": object("Secret", "").replace(": s", ": db-creds"),
      };
      const { errors } = checkIn(inFolders([...trees, stray]), [], withOnly(program));
      expect(errors.length).toBeGreaterThan(SETTINGS.length);
      expect(errors.filter(({ message }) => TRACES.test(message))).toEqual([]);
      expect(JSON.stringify(errors)).toContain("Secret.v1.[noGrp]/db-creds.[noNs]");
    });
  });
}

it.each([
  ["line 3: found 4711 in web/a.yaml:7:1", "line 3: found ******** in web/a.yaml:7:1"],
  ["bad value test-token, SECRET or p@ss", "bad value ********, ******** or ********"],
  ["exit status 1: $(/)", "exit status 1: ********)"],
  ["cannot get 'https://me:pw@web/a?ref=v1&key=value'", "cannot get 'https://********@web/a?ref=v1&key=********'"],
])("shows of %j only what is known", (text, shown) => {
  expect(redacted(text, ["web/a.yaml"])).toBe(shown);
});

it.each([
  ["github.com/a/b//c?ref=pkg@1.0&timeout=90s&submodules=false", undefined],
  ["git@example.com:a/b.git?version=v1", undefined],
  ["ssh://git@example.com/a", undefined],
  ["https://me:a/b?c@d@example.com/a?ref=v1", "https://********@example.com/a?ref=v1"],
  ["token@example.com:a/b", "********@example.com:a/b"],
  ["github.com/a?sig=x&ref=v1&abc==", "github.com/a?sig=********&ref=v1&********"],
])("shows the URL %s without credentials", (url, shown) => {
  expect(redactedUrl(url)).toBe(shown ?? url);
});
