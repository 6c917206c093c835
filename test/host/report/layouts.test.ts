import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { frameOf } from "../../../host/report/frame.ts";
import { PLAIN, widthOf } from "../../../host/report/terminal.ts";
import { folderWith, wardpack } from "../../support/cli.ts";
import { check, FAULTY, finding, reportOf, resultsWith } from "./support.ts";

const copies = (count: number) => folderWith({ "web.yaml": Array(count).fill(FAULTY).join("---\n") });
const framesIn = (text: string) => text.split("--> ").length - 1;

describe("many findings", () => {
  it("get a line each with --format concise", () => {
    expect(check(copies(1), ["--format", "concise"]).stdout.split("\n\n")[0].split("\n")).toEqual([
      expect.stringMatching(/^web.yaml:7:14: warning\[image-tag-latest\]: /),
      'web.yaml:9:21: error[privileged-container]: container "app" sets privileged: true (Pod shop/web)',
    ]);
  });

  it("get a line each and a count by rule from 51 on, unless frames are asked for", () => {
    const { stdout } = check(copies(26));
    expect(stdout.match(/^web.yaml:/gm)).toHaveLength(52);
    expect(stdout).toMatch(/\n\n26 {2}error {4}privileged-container .*Add --format text/s);
    const frames = [stdout, check(copies(25)).stdout, check(copies(26), ["--format", "text"]).stdout].map(framesIn);
    expect(frames).toEqual([0, 50, 52]);
  });

  it("do not include the info findings that are only counted", () => {
    const { stdout } = wardpack(["check", "--ignore", "resources"], { cwd: copies(15) });
    expect(Number(/(\d+) info findings/.exec(stdout)[1])).toBeGreaterThan(50);
    expect(framesIn(stdout)).toBeGreaterThan(0);
  });

  it("have only their first ten rules counted unasked", async () => {
    const findings = Array.from({ length: 60 }, (_, at) => finding({ rule: `rule-${at % 15}` }));
    expect(await reportOf("text", resultsWith({ findings }), { layout: "by-size" })).toMatch(
      /\n\n(?:4 {2}error {4}rule-\d+\n){10}and 20 findings of 5 more rules, which --statistics counts\n\n/,
    );
  });
});

describe("--statistics", () => {
  it("counts by rule instead of listing, and keeps the verdict", () => {
    expect(check(copies(2), ["--statistics"])).toMatchObject({
      status: 1,
      stdout: `2  error    privileged-container  unsafe fix
2  warning  image-tag-latest

Found 2 errors and 2 warnings in 1 file.
Checked 2 objects in 1 file.
2 fixable with --fix --unsafe-fixes.
`,
    });
  });

  it("adds a field to JSON", () => {
    expect(JSON.parse(check(copies(2), ["--statistics", "--format", "json"]).stdout).statistics).toEqual([
      { rule: "privileged-container", severity: "error", count: 2, safeFixes: 0, unsafeFixes: 2 },
      { rule: "image-tag-latest", severity: "warning", count: 2, safeFixes: 0, unsafeFixes: 0 },
    ]);
  });
});

describe("on a terminal", () => {
  it("lines break between words, and in a log never", async () => {
    const results = resultsWith({
      findings: [finding({ message: "word ".repeat(16).trim(), help: "do ".repeat(30).trim() })],
    });
    const [narrow, whole] = await Promise.all(
      [80, PLAIN.width].map((width) => reportOf("text", results, { screen: { ...PLAIN, width } })),
    );
    expect(Math.max(...narrow.split("\n").map(widthOf))).toBeLessThanOrEqual(80);
    expect(narrow.split(/\s+/)).toEqual(whole.split(/\s+/));
    expect(whole).toContain(`${results.findings[0].message}\n`);
  });

  it("a frame fits, with its carets under the finding", () => {
    const text = fc.string({ unit: fc.constantFrom(..."ab 日"), maxLength: 70, size: "max" });
    const sizes = [fc.nat(60), fc.integer({ min: 1, max: 90 }), fc.integer({ min: 40, max: 120 })];
    const property = fc.property(text, text, text, ...sizes, (above, key, after, indent, length, width) => {
      const [before, marked] = [" ".repeat(indent) + key, "X".repeat(length)];
      const lines = [" ".repeat(indent) + above, before + marked + after].map((text, at) => ({ number: at + 1, text }));
      const frame = frameOf({ lines, before, marked }, " ", { ...PLAIN, width }, String);
      const [code, carets] = frame.slice(2, 4);
      expect(Math.max(...frame.map(widthOf))).toBeLessThanOrEqual(width);
      expect(code).toContain("X".repeat(Math.min(length, 20)));
      expect(carets.indexOf("^")).toBe(widthOf(code.slice(0, code.indexOf("X"))));
      expect(code.includes(marked) || code.endsWith("…")).toBe(true);
    });
    fc.assert(property, { seed: 9, numRuns: 2000 });
  });
});
