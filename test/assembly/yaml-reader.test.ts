import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { convertUnsure } from "../../host/document/parse.ts";
import { convertDocument } from "../../host/document/yaml/to-json.ts";
import { isUnsure } from "../../host/model/records.ts";
import { kubectlValues, throughKubectl } from "../support/kubectl.ts";
import { missingPrograms } from "../support/programs.ts";
import { missingShared } from "../support/shared.ts";
import { describeUnless } from "../support/skip.ts";
import { corpusFiles, suiteTexts } from "../support/yaml-corpus.ts";
import { checker, compareReaders, valuesOf } from "../support/yaml-readers.ts";
import { awkwardMap, YAML_TEXTS } from "../support/yaml-texts.ts";

const sample = <T>(source: fc.Arbitrary<T>, numRuns: number) => fc.sample(source, { seed: 1, numRuns, unbiased: true });

const EVERY_STYLE = `plain: a long
  folded text
? ${"k".repeat(130)}
: - 'it''s'
  - "\\u00e9 \\
    \\ b"
  - ":starts with a colon and
    goes on"
"<<": =
numbers: [1_000, 1_0-0, 0x00000000000000001, 0x10000000000000000]
é: {a: [b, "c"], d: ~} # note
literal: |2+
    a
  b

folded: >-
  a
  b
`;

it("refuses a template's tag without the slower reader only where that refuses it too", async () => {
  const outcomes = new Set();
  for (const tag of ["{{", "{{ x }}", "{{a: b}: c}", "{{ x }}: "]) {
    for (let at = 0; at < EVERY_STYLE.length; at++) {
      const bytes = Buffer.from(EVERY_STYLE.slice(0, at) + tag + EVERY_STYLE.slice(at));
      for (const document of checker.toJson(bytes).filter(({ status }) => isUnsure(status))) {
        const isRefused = "error" in (await convertUnsure(bytes, document));
        expect(isRefused, bytes.toString()).toBe("error" in convertDocument(bytes));
        outcomes.add(isRefused);
      }
    }
  }
  expect(outcomes).toContain(true);
});

describe("the fast YAML reader", () => {
  it.each([
    ["LF", EVERY_STYLE],
    ["CRLF", EVERY_STYLE.replaceAll("\n", "\r\n")],
    ["a byte order mark and no final line break", `\ufeff${EVERY_STYLE.trimEnd()}`],
  ])("takes every style, with %s", (_, text) => {
    expect(compareReaders([text])).toEqual({ taken: 1, passedOn: 0, broken: 0, differing: [] });
  });

  it("passes on only the document that it is unsure of", () => {
    const documents = checker.toJson(Buffer.from("a: 1\n---\nb: &b 2\n---\nc: 3\n"));
    expect(documents.map(({ status }) => status)).toEqual(["read", "unsure", "read"]);
  });

  it.each(Object.entries(YAML_TEXTS))("equals the fallback on %s texts", (_, source) => {
    const { taken, differing } = compareReaders(sample(source, 2000));
    expect(differing).toEqual([]);
    expect(taken).toBeGreaterThan(200);
  });

  it("is not swayed by the memory after its input, wherever that is cut", () => {
    const whole = Buffer.from(`${EVERY_STYLE}--- # a\nb: 0x1F\n`);
    for (const text of [whole, Buffer.from('{"a": ["b\\u00e9", -1.5e3, true]} {}')]) {
      for (let size = 0; size <= text.length; size++) {
        const readings = ["\n", "-", '"', "'", " ", ":", "1", "]"].map((filler) => {
          // The next input is put where this one was.
          checker.toJson(Buffer.alloc(text.length + 64, filler));
          return checker.toJson(text.subarray(0, size));
        });
        for (const reading of readings) expect(reading).toEqual(readings[0]);
        for (const { span, position } of readings[0]) expect(Math.max(span.end, position)).toBeLessThanOrEqual(size);
      }
    }
  });
});

describeUnless([missingShared], "the fast YAML reader, on what others wrote", () => {
  it.each(["manifests", "crds"] as const)(
    "takes at least 98 in 100 documents of the %s, and equals the fallback",
    (name) => {
      const { taken, passedOn, differing } = compareReaders(corpusFiles(name));
      expect(differing).toEqual([]);
      expect(taken / (taken + passedOn)).toBeGreaterThanOrEqual(0.98);
    },
  );

  it("equals the fallback on the YAML test suite", () => {
    const { taken, differing } = compareReaders(suiteTexts());
    expect(differing).toEqual([]);
    expect(taken).toBeGreaterThan(100);
  });
});

describeUnless([missingPrograms("kubectl")], "the fast YAML reader, beside kubectl", () => {
  it("takes what kubectl prints", () => {
    // kubectl cannot read back the key <<, or patch text with U+0085. U+2028 is left to the fallback.
    const maps = sample(awkwardMap, 1500).filter((map) => !/"<<":|\u2028|\x85/.test(JSON.stringify(map)));
    const long = "a long text: with 'marks' and é, ".repeat(8);
    const objects = [...maps, { [long]: long, [`\t${long}`]: ` ${long}\n\n` }].map((spec) => ({
      apiVersion: "a/v1",
      kind: "A",
      spec,
    }));
    const joined = throughKubectl(objects.map((object) => JSON.stringify(object)).join("\n"), "yaml") as string;
    const printed = joined.replace(/^apiVersion:/gm, "---\n$&");
    expect(compareReaders([printed])).toEqual({ taken: objects.length, passedOn: 0, broken: 0, differing: [] });
    expect(valuesOf(printed)).toEqual(objects);
  });

  it("takes nothing that kubectl refuses or reads differently", () => {
    const texts = Object.values(YAML_TEXTS).flatMap((source) => sample(source, 2000));
    const taken = texts
      .map((text) => `apiVersion: a/v1\nkind: A\n${text}\n`)
      // Between keys such as y and "true", kubectl picks at random.
      .filter((text) => !/["']true["']/.test(text))
      .filter(
        (text) =>
          checker
            .toJson(Buffer.from(text))
            .map(({ status }) => status)
            .join() === "read",
      );
    expect(taken.length).toBeGreaterThan(500);
    expect(valuesOf(taken.join("---\n"))).toEqual(kubectlValues(taken.join("---\n")));
  });
});
