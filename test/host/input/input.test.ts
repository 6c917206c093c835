import { truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { SourceText } from "../../../host/model/source-text.ts";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";

const POD = `apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: é😀, securityContext: {privileged: true}}
`;
const OBJECT = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "web" },
  spec: { containers: [{ name: "app", securityContext: { privileged: true } }] },
};
const POD_JSON = `${JSON.stringify(OBJECT, null, 2)}\n`;
const HEAD = "apiVersion: v1\nkind: ConfigMap\n";
/** A kind with no schema, which takes any field. */
const CUSTOM_HEAD = "apiVersion: a.io/v1\nkind: A\n";
/** Sends a document to the fallback. */
const ANCHOR = "status: &a {}\n";
const SELECT = ["--select", "privileged-container,schema-violation"];

type Placed = { file: string; line?: number; column?: number; message?: string; rule?: string };

function check(files: Record<string, string | Buffer>, paths: string[] = []) {
  const report = checkJson([...SELECT, ...paths], { cwd: folderWith(files) });
  const place = ({ file, line, column }: Placed) => [file, line, column].filter(Boolean).join(":");
  return {
    status: report.status,
    objects: report.summary.objects,
    findings: report.findings.map((finding: Placed) => `${place(finding)} ${finding.rule}`),
    errors: report.errors.map((error: Placed) => `${place(error)} ${error.message}`),
    skipped: report.skipped.map(place),
  };
}

describe("forms of input", () => {
  const utf16 = Buffer.from(`\ufeff${POD.replaceAll("\n", "\r\n")}`, "utf16le");
  it.each([
    ["UTF-8", POD],
    ["a byte order mark", `\ufeff${POD}`],
    ["UTF-16 from PowerShell", utf16],
    ["big-endian UTF-16", Buffer.from(utf16).swap16()],
    ["a comment in Latin-1", Buffer.concat([Buffer.from(POD), Buffer.from("# é\n", "latin1")])],
    ["an anchor", POD + ANCHOR],
    ["lone carriage returns", POD.replaceAll("\n", "\r")],
  ])("counts columns in characters, with %s", (_, text) => {
    expect(check({ "a.yaml": text })).toMatchObject({ status: 1, findings: ["a.yaml:6:48 privileged-container"] });
  });

  it("counts characters on a long line, in any order", () => {
    const text = new SourceText("a", Buffer.from(`日本\n${"é😀a".repeat(1000)}`));
    const columns = [999, 3, 500, 0].map((index) => text.position(7 + index * 7));
    expect(columns).toEqual([2998, 10, 1501, 1].map((column) => ({ line: 2, column })));
  });

  it.each([
    ["concatenated JSON", POD_JSON + POD_JSON],
    ["JSON and then YAML", `${POD_JSON}---\n${POD}`],
    ["a List", JSON.stringify({ apiVersion: "v1", items: [OBJECT, OBJECT], kind: "List" })],
    ["a typed list", JSON.stringify({ apiVersion: "v1", kind: "PodList", items: [{ spec: OBJECT.spec }, OBJECT] })],
    ["both readers", `${POD}${ANCHOR}---\n# nothing\n---\n${POD}`],
  ])("reads every object of %s", (_, text) => {
    const { findings, ...rest } = check({ "a.json": text });
    expect(rest).toMatchObject({ objects: 2, errors: [], skipped: [] });
    expect(findings).toHaveLength(2);
  });

  it("reads standard input", () => {
    expect(checkJson([...SELECT, "-"], { input: utf16 }).findings).toMatchObject([{ file: "<stdin>", line: 6 }]);
  });
});

describe("what is no manifest", () => {
  const OTHERS = {
    ".github/workflows/ci.yml": "on: push\njobs: {}\n",
    "compose.yaml": "services:\n  a: &a {image: b}\n",
    "empty.yaml": "# nothing\n",
    "grafana.yaml": "apiVersion: 1\ndatasources: []\n",
    "kind.yaml": "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n",
    "package.json": '{"name": "a"}',
    "playbook.yml": "- hosts: all\n  name: {{ a }}\n",
    "tsconfig.json": '{\n// note\n"a": 1, /* b: c */\n"d": {}}',
    "values.yaml": "kind: Deployment\nimage: {tag: a}\n",
  };

  it("is skipped and counted", () => {
    expect(check({ ...OTHERS, "z.yaml": POD })).toMatchObject({ status: 1, errors: [], skipped: Object.keys(OTHERS) });
  });

  it("is no pass when there is nothing else", () => {
    expect(check(OTHERS)).toMatchObject({ status: 2, errors: [". found no Kubernetes object"] });
  });

  it("is counted as a document beside manifests", () => {
    expect(check({ "a.yaml": `Pulled: a\n---\n${POD}` })).toMatchObject({ errors: [], skipped: ["a.yaml:1"] });
  });
});

describe("errors", () => {
  const tail = "  c: 'd'\n  e: \"f\"\n  g: [h]\n";
  it.each([
    ["no kind", "apiVersion: v1\nmetadata: {name: a}\n", /^1:1 .* has no kind$/],
    ["no apiVersion", "kind: Pod\nmetadata: {name: a}\n", /^1:1 .* has no apiVersion$/],
    ["a misspelt key", POD.replace("kind", "Kind"), /^2:7 .* it is spelt "Kind"$/],
    [
      "both keys misspelt",
      "apiversion: v1\nKind: Secret\nmetadata: {name: a}\ndata: {}\n",
      /^1:13 .* spelt "apiversion"$/,
    ],
    ["a kind in the wrong case", POD.replace("Pod", "pod"), /^2:7 the kind "pod" is spelt "Pod"$/],
    ["a kind with a stray mark", POD.replace("Pod", "Pod,"), /^2:7 "Pod," is no valid kind$/],
    ["an apiVersion in the wrong case", POD.replace("v1", "Apps/V1"), /^1:13 "Apps\/V1" is no valid apiVersion$/],
    ["a Markdown fence", `\`\`\`yaml\n${HEAD}`, /^1:1 this is a Markdown code fence/],
    ["a no-break space", HEAD.replace(" ", "\u00a0"), /^1:1 this line has a no-break space/],
    ["a comment above JSON", `// note\n${POD_JSON}`, /^1:1 JSON has no comments/],
    ["a bare list", JSON.stringify([OBJECT]), /^1:1 kubectl takes no bare list/],
    ["a piece", `${HEAD}---\ndata: {}\n`, /^4:1 .* out of place\?$/],
    ["a piece with an anchor", `${HEAD}---\ndata: &a {}\n`, /^4:1 .* out of place\?$/],
    ["a piece after an anchor", `${HEAD}${ANCHOR}---\ndata: {}\n`, /^5:1 .* out of place\?$/],
    [
      "two Lists in one",
      "apiVersion: v1\nkind: List\nitems: []\nitems: []\n",
      /^4:1 this list has "items" more than once/,
    ],
    [
      "a template",
      `${HEAD}data:\n  a: |\n    {{ b }}\n  c: {{ .Values.c }}\n`,
      /^6:6 this is an unrendered template; .* render it/,
    ],
    [
      "a template that starts with a tag",
      `{{- if .Values.a }}\n${HEAD}{{- end }}\n`,
      /^1:1 this is an unrendered template/,
    ],
    ["a fault beside quoted braces", `${HEAD}a: "{{ b }}" # {{\nc: ]\n`, /^4:4 unexpected text/],
    ["an unclosed double quote", `${HEAD}data:\n  a: "b\n${tail}`, /^4:6 this quote is never closed$/],
    ["an unclosed single quote", `${HEAD}data:\n  a: 'b\n${tail}`, /^4:6 this quote is never closed$/],
    ["an unclosed last quote", `${HEAD}data:\n  a: "b\n`, /^4:6 this quote is never closed$/],
    ["an unclosed bracket", `${HEAD}data:\n  a: [b, [c]\n${tail}`, /^4:6 this bracket is never closed$/],
    ["a fault below under-indented brackets", `${HEAD}a: [\nb]\nc: d: e\n`, /^5:4 a map or list cannot start here/],
    ["a key indented too far", `${HEAD}data:\n  a: b\n   c: d\n`, /^5:4 this line is not indented like/],
    ["a key indented too little", `${HEAD}data:\n    a: b\n  c: d\n`, /^5:\d this line is not indented like/],
    ["no space after a colon", `${HEAD}data:\n  a: b\n  c:d\n  e: f\n`, /^5:3 expected "key: value"/],
    ["a tab", `${HEAD}data:\n\ta: b\n`, /^4:1 indent with spaces/],
    ["text after ---", `${HEAD}--- a\n`, /^3:5 kubectl takes only a comment/],
    ["UTF-16 without a mark", Buffer.from(HEAD, "utf16le"), /^1:2 .* if the file is UTF-16/],
    ["truncated JSON", `${POD_JSON.split("\n", 4).join("\n")}\n\n`, /^4:16 invalid JSON: the input ends where a key/],
    ["JSON without a comma", POD_JSON.replace('"Pod",', '"Pod"'), /^4:3 invalid JSON: expected "," or "}"$/],
    ["JSON without a quote", POD_JSON.replace('"Pod"', '"Pod'), /^3:16 invalid JSON: a string holds a line break/],
    ["JSON with a brace too many", `${POD_JSON}}\n`, /^18:1 invalid JSON/],
    ["a broken second JSON value", POD_JSON + POD_JSON.replace('"Pod",', '"Pod"'), /^21:3 invalid JSON/],
  ])("%s", (_, text, expected) => {
    const { status, errors, findings } = check({ "a.yaml": text, "b.yaml": POD });
    expect(errors[0].slice("a.yaml:".length)).toMatch(expected);
    expect(status).toBe(2);
    expect(findings).toContain("b.yaml:6:48 privileged-container");
  });

  it("leave the other documents of the file checked", () => {
    expect(check({ "a.yaml": `a: [\n---\n${POD}` })).toMatchObject({
      status: 2,
      findings: ["a.yaml:8:48 privileged-container"],
    });
  });

  it("count for a file that the user named, whatever its name", () => {
    expect(check({ "values.yaml": "a: [" }, ["values.yaml"]).errors).toEqual([
      "values.yaml:1:4 this bracket is never closed",
    ]);
  });

  it("never quote the source", () => {
    const values = [
      "*X",
      "&X.",
      "!X!",
      "!X!a b",
      "!<X b",
      "!!int X",
      "|X",
      "> X",
      "@X",
      '"\\UX"',
      '"a" X',
      "[a] X",
      "]X",
      "X: X",
      '"X',
      "a\n%X",
      "[a]]X",
    ];
    const files = Object.fromEntries(
      values.map((value, index) => [`${index}.yaml`, `${HEAD}a: ${value.replaceAll("X", "hunter2")}\n`]),
    );
    const { errors } = check(files);
    expect(errors).toHaveLength(values.length);
    expect(errors.join("\n")).not.toContain("hunt");
  });
});

describe("a repeated key", () => {
  it.each([
    ["YAML", `${HEAD}data:\n  é: a\n  "é": b\n`, "5:3"],
    ["the fallback", `${HEAD}data:\n  é: &a a\n  "é": *a\n`, "5:3"],
    ["JSON", '{"apiVersion": "a.io/v1", "kind": "A",\n "é": 1, "é": 2}', "2:10"],
    [
      "a large map",
      `${CUSTOM_HEAD}${Array.from({ length: 40 }, (_, index) => `k${index % 39}: a\n`).join("")}`,
      "42:1",
    ],
    ["a map with a merge between the two", `${CUSTOM_HEAD}data: {a: 1, <<: {a: 2}, a: 3}\n`, "3:26"],
    ["an item of a List", "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: a.io/v1, kind: A, a: 1, a: 2}\n", "4:40"],
  ])("is reported at the key, in %s", (_, text, place) => {
    expect(check({ "a.yaml": text })).toMatchObject({ status: 1, findings: [`a.yaml:${place} schema-violation`] });
  });

  it.each(["", ANCHOR])("gives the rules its last value", (anchor) => {
    const twice = (first: boolean) =>
      POD.replace("privileged: true", `privileged: ${first}, privileged: ${!first}`) + anchor;
    expect(check({ "a.yaml": twice(true), "b.yaml": twice(false) }).findings).toEqual([
      "a.yaml:6:54 schema-violation",
      "b.yaml:6:55 schema-violation",
      "b.yaml:6:67 privileged-container",
    ]);
  });

  it("is not one that overrides a merged key", () => {
    const text = `${CUSTOM_HEAD}a: &a {k: 1}\nb: {<<: *a, k: 2}\nc: {k: 2, <<: [*a, *a]}\n`;
    expect(check({ "a.yaml": text })).toMatchObject({ status: 0, objects: 1, findings: [] });
  });

  it.each(["", ANCHOR])("shows neither value of a secret", (anchor) => {
    const input = `apiVersion: v1\nkind: Secret\n${anchor}stringData:\n  a: hunter1\n  a: hunter2\n`;
    const { stdout } = wardpack(["check", ...SELECT, "-"], { input });
    expect(stdout).toContain("a: ********");
    expect(stdout).not.toContain("hunter");
  });
});

describe("limits", () => {
  const bomb = Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]\n`);
  it.each([
    ["an alias bomb", `${HEAD}a0: &a0 a\n${bomb.join("")}`, "limit of 100 times its size or 64 MiB"],
    ["brackets", `${HEAD}a: ${"[".repeat(100_000)}`, "limit of 256 levels"],
    ["brackets after an anchor", `${HEAD}${ANCHOR}a: ${"[".repeat(100_000)}`, "limit of 256 levels"],
    ["dashes", `${HEAD}a:\n${"- ".repeat(100_000)}`, "limit of 256 levels"],
    ["dashes after an anchor", `${HEAD}${ANCHOR}a:\n${"- ".repeat(100_000)}`, "limit of 256 levels"],
    ["JSON", '{"a":'.repeat(100_000), "limit of 256 levels"],
    ["a large document for the fallback", `${HEAD}${ANCHOR}a: ${"a".repeat(2 ** 24)}`, "limit is 16 MiB"],
  ])("are named: %s", (_, text, limit) => {
    expect(check({ "a.yaml": text })).toMatchObject({ status: 2, errors: [expect.stringContaining(limit)] });
  });

  it.each(["", ANCHOR])("allow 256 levels and no more", (anchor) => {
    const nested = (levels: number) => `${HEAD}${anchor}a: ${"[".repeat(levels - 1)}b${"]".repeat(levels - 1)}\n`;
    const { objects, errors } = check({ "a.yaml": nested(256), "b.yaml": nested(257) });
    expect({ objects, errors }).toEqual({ objects: 1, errors: [expect.stringMatching(/^b.yaml.* 256 levels/)] });
  });

  it("refuse a file of over 256 MiB", () => {
    const cwd = folderWith({ "a.yaml": "" });
    truncateSync(join(cwd, "a.yaml"), 2 ** 28 + 1);
    expect(checkJson([], { cwd }).errors).toMatchObject([{ message: expect.stringContaining("limit of 256 MiB") }]);
  });
});
