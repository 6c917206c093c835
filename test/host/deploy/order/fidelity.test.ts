import fc from "fast-check";
import { expect, it } from "vitest";
import { wardpack } from "../../../support/cli.ts";
import { throughKubectl } from "../../../support/kubectl.ts";
import { manifest } from "../../../support/manifests.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";
import { awkwardMap, awkwardString } from "../../../support/yaml-texts.ts";

function ordered(input: string) {
  const { stdout, stderr } = wardpack(["order", "-"], { input });
  expect(stderr).toBe("");
  return stdout;
}

const head = (name: string) => `apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: ${name}}\n`;

it("keeps a YAML document's own text, whichever reader took it", () => {
  const plain = `# why\n${head("b")}spec:\n    mode: 0400   # octal\n`;
  const aliased = `${head("a")}spec: &s {on: 1}  # shared\nstatus: *s`;
  expect(ordered(`${plain}--- \nnot: a manifest\n---\n${aliased}`)).toBe(`---\n${aliased}\n---\n${plain}`);
});

it("writes an item of a typed list as plain YAML, with its type", () => {
  const items = [{ metadata: { name: "a" }, data: { text: "one\n\ntwo\n" }, list: [{ a: [], b: [[1, 2]] }] }];
  expect(ordered(JSON.stringify({ apiVersion: "v1", kind: "ConfigMapList", items }))).toBe(`---
apiVersion: v1
kind: ConfigMap
metadata:
  name: a
data:
  text: |
    one

    two
list:
  - a: []
    b:
      - - 1
        - 2
`);
});

describeUnless([missingPrograms("kubectl")], "kubectl reads the same objects from the output", () => {
  /** Compares text, so that no integer is rounded. The input must be in order already. */
  function expectSame(input: string) {
    const expected = throughKubectl(input, "json");
    expect(expected).toBeTypeOf("string");
    expect(throughKubectl(ordered(input), "json")).toBe(expected);
  }
  const things = (specs: unknown[]) =>
    specs
      .map((spec, index) => JSON.stringify(manifest("example.com/v1", "Thing", `t${10_000 + index}`, { spec })))
      .join("\n");

  it("for strings that look like something else", () => {
    const words =
      "yes y Off null ~ 0400 0x1F 1e3 1_000 .5 .inf 1:30 = << 2024-01-02 2024-01-02T03:04:05Z - --- ... # a:";
    const others = [
      "",
      " a",
      "a: b",
      "a #b",
      "a\n---\nb\n",
      "\n",
      "a\n\n",
      "a\n ",
      "a\r\nb",
      "\x85\x7f\u2028\ufeff😀",
      "k".repeat(1100),
    ];
    expectSame(things([...words.split(" "), ...others].map((text) => ({ [text]: [text, { [text]: text }] }))));
  });

  it("for generated values", () => {
    const lines = fc
      .array(fc.constantFrom("a", " ", "\n", "\t", "#", "---", ": ", "\u00a0"))
      .map((pieces) => pieces.join(""));
    const values = fc.oneof(awkwardMap, awkwardString, lines, fc.string({ unit: "binary" }), fc.jsonValue());
    expectSame(things(fc.sample(values, { numRuns: 3000, seed: 1 })));
  });

  it("for numbers, in JSON and in a YAML List", () => {
    const numbers = "9223372036854775807, -9223372036854775808, 9007199254740993, 1e3, 1.0, 1.5e-7, 1e21";
    expectSame(things(["N"]).replace('"N"', `[${numbers}, "\\/\\ud83d\\ude00"]`));
    for (const anchor of ["", "&slow "]) {
      const item = `{${head("a").replaceAll("\n", ", ")}spec: ${anchor}[${numbers}, 0400, 0x1F, yes, 2024-01-02, =]}`;
      expectSame(`apiVersion: v1\nkind: List\nitems:\n- ${item}\n`);
    }
  });

  it("for documents that end oddly, or start with a byte order mark", () => {
    expectSame(
      `\ufeff${head("a")}spec: |+\n  x\n\n\n---\n${head("b").replaceAll("\n", "\r\n")}...\n---\n${head("c")}spec: |\n  x`,
    );
  });
});
