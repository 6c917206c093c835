/** What the errors of Helm and Kustomize may show. */
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { redacted, redactedUrl } from "../../../host/renderers/programs/redact.ts";
import { folderWith, wardpack } from "../../support/cli.ts";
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

/** The errors of a run in which no output holds the marker. Its one rule finds nothing in what does render. */
function errorsWithoutMarker(files, env = undefined) {
  const [cwd, reports] = [folderWith(files), folderWith({})];
  const formats = ["text", "concise", "json", "sarif", "junit", "github", "gitlab"];
  const outputs = formats.flatMap((format) => ["--output", `${format}=${join(reports, format)}`]);
  const { stdout, stderr } = wardpack(["check", "--select", "privileged-container", ...outputs], { cwd, env });
  const read = (name) => readFileSync(join(reports, name), "utf8");
  const lines = [stdout, stderr, ...readdirSync(reports).map(read)].flatMap((text) => text.split("\n"));
  expect(lines.filter((line) => TRACES.test(line))).toEqual([]);
  return JSON.parse(read("json")).errors;
}

describeUnless([missingPrograms("helm")], "Helm's errors", () => {
  it("hold no marker that was planted in the values", () => {
    const charts = [...USES, ...USES, undefined].map(chartWith);
    const sets = charts.map((_, at) => [at, [{ values: [`${at}/v.txt`], set: [`set=${planted()}`] }]]);
    const files = inFolders(charts.map((chart) => ({ ...chart, "v.txt": `file: ${JSON.stringify(planted())}\n` })));
    const errors = errorsWithoutMarker({
      ...files,
      "wardpack.yaml": JSON.stringify({ charts: Object.fromEntries(sets) }),
    });
    expect(errors.length).toBeGreaterThan(USES.length);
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
      const errors = errorsWithoutMarker(inFolders([...trees, stray]), withOnly(program));
      expect(errors.length).toBeGreaterThan(SETTINGS.length);
      expect(JSON.stringify(errors)).toContain("Secret.v1.[noGrp]/db-creds.[noNs]");
    });
  });
}

/** It stands in for either program, and complains with the text that lies in the folder to render. */
const STAND_IN = `#!${process.execPath}
const folder = process.argv.find((argument, at) => at > 1 && argument.startsWith("/"));
console.error("Error: " + require("node:fs").readFileSync(folder + "/complaint", "utf8"));
process.exitCode = 1;
`;
const chart = (template, more = {}) => ({ "Chart.yaml": chartFile("c"), "templates/t.yaml": template, ...more });
const passing = (values) => ({ "wardpack.yaml": JSON.stringify({ charts: { ".": [values] } }) });
const FAILED = "execution error at (c/templates/t.yaml:1:3): ";

it.skipIf(process.platform === "win32").each([
  [
    "--set",
    chart("a: {{ .Values.a }}", passing({ set: [`a=*${MARKER}`] })),
    `YAML parse error on c/templates/t.yaml: error converting YAML to JSON: yaml: unknown anchor '${MARKER}' referenced`,
    "unknown anchor ******** referenced",
  ],
  [
    "a values file",
    chart('{{ fail (cat "Weak:" (upper .Values.a)) }}', { ...passing({ values: ["v.txt"] }), "v.txt": `a: ${MARKER}` }),
    `${FAILED}Weak: ${MARKER.toUpperCase()}`,
    "Weak: ********;",
  ],
  [
    "a default of common words",
    chart("{{ fail .Values.a }}", { "values.yaml": "a: open the right root" }),
    `${FAILED}open the right root`,
    "values: ********;",
  ],
  [
    "a template",
    chart(`{{ eq 1 "${MARKER}" }}`),
    `template: c/templates/t.yaml:1:3: executing "c/templates/t.yaml" at <eq 1 "${MARKER}">: error calling eq`,
    'at <eq 1 "********">: error calling eq',
  ],
  [
    "an .env file",
    { "kustomization.yaml": "secretGenerator: [{name: db, envs: [a.env]}]", "a.env": `${MARKER}==\n`.repeat(2) },
    `configmap db illegally repeats the key \`${MARKER}\``,
    "db illegally repeats the key `********`",
  ],
  [
    "a literal",
    { "kustomization.yaml": `secretGenerator: [{name: db, literals: [${MARKER}]}]` },
    `loading KV pairs: literal sources [${MARKER}]: invalid literal source ${MARKER}, expected key=value`,
    "a literal is not of the form key=value",
  ],
  [
    "a patch",
    { "kustomization.yaml": `patches: [{patch: "a: ${MARKER}"}]` },
    `unable to parse SM or JSON patch from [patch: "a: ${MARKER}"]`,
    "unable to parse SM or JSON patch from an inline patch",
  ],
])("gives the cause without the secret of %s", (_, files, complaint, cause) => {
  const PATH = folderWith({ helm: STAND_IN, kustomize: STAND_IN });
  for (const program of readdirSync(PATH)) chmodSync(join(PATH, program), 0o755);
  expect(errorsWithoutMarker({ ...files, complaint }, { PATH })).toMatchObject([
    { message: expect.stringContaining(cause) },
  ]);
});

it("gives the cause without the secret of a URL", () => {
  // What is left without the remote base builds to nothing.
  const PATH = folderWith({ kustomize: `#!${process.execPath}\n` });
  chmodSync(join(PATH, "kustomize"), 0o755);
  const files = { "kustomization.yaml": `resources: ["https://me:${MARKER}@example.invalid/a?ref=v1"]` };
  expect(errorsWithoutMarker(files, { PATH })).toMatchObject([
    { message: expect.stringContaining("https://********@example.invalid/a?ref=v1") },
  ]);
});

it.each([
  ["invalid character 'a' in the schema(s)", "invalid character ******** in the schemas"],
  ["maximum: got 70,000, want 65,535", "maximum: got ********, want 65,535"],
  ["line 3: found 4711 in web/a.yaml:7:1", "line 3: found ******** in web/a.yaml:7:1"],
  ["bad value test-token, SECRET or p@ss", "bad value ********, ******** or ********"],
  ["exit status 1: $(/)", "exit status 1: ********)"],
  ["cannot get 'https://me:pw@web/a?ref=v1&key=value'", "cannot get 'https://********@web/a?ref=v1&key=********'"],
])("shows of %j only what is known", (text, shown) => {
  expect(redacted(text, ["web/a.yaml"])).toBe(shown);
});

it("shows a remote base and its ref, though it has credentials", () => {
  const url = `https://me:${MARKER}@git.example.com/shop.git//base?ref=v1.2`;
  expect(redacted(`failed to fetch '${url}': 404 Not Found`, [redactedUrl(url)])).toBe(
    "failed to fetch 'https://********@git.example.com/shop.git//base?ref=v1.2': 404 Not Found",
  );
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
