import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PLAIN } from "../../../host/report/terminal.ts";
import { folderWith, wardpack } from "../../support/cli.ts";
import { check, FAULTY, FORMAT_NAMES, finding, reportOf, resultsWith } from "./support.ts";

const ACTS_IN_A_TERMINAL = /(?!\n)[\p{Cc}\u2028\u2029\u202e]/u;

/** As GitHub's runner finds them: `::` after any white space, or `##[` anywhere. */
const commandsIn = (text: string) => text.split(/[\r\n]/).filter((line) => /^\s*::|##(?:vso)?\[/.test(line));

const awkward = fc
  .array(
    fc.constantFrom(..."\n\r\t\0 :#[]%,<>&\"'\\{}x\x1b\x7f\x9b\u202e\u2028\u00a0日😀", "::", "##[", "##vso[", " ::a::"),
    { minLength: 1, maxLength: 30 },
  )
  .map((parts) => parts.join(""));

function resultsHolding(text: string) {
  const object = { apiVersion: text, kind: text, namespace: text, name: text };
  const excerpt = () => ({ lines: [{ number: 5, text: text + text }], before: text, marked: text });
  const renderings = [{ tool: "helm", path: text, values: text }];
  const fields = { file: text, message: text, help: text, path: text, object, excerpt, renderings };
  return resultsWith({
    findings: [finding({ ...fields, fix: { safe: true, patch: "[]", obstacle: text } })],
    hidden: [finding({ ...fields, hiding: { by: "comment", reason: text, isDenied: false } })],
    fixed: [finding(fields)],
    errors: [{ file: text, message: text }],
    skipped: [{ file: text, reason: text }],
    notices: [{ kind: "unused-ignore", file: text, message: text }],
    kindsWithoutSchema: [{ ...object, objects: 1 }],
  });
}

describe.each(FORMAT_NAMES)("in %s", (format) => {
  it("users' text stays text, wherever it stands and wherever a line breaks", async () => {
    const property = fc.asyncProperty(awkward, fc.constantFrom(40, 80, PLAIN.width), async (text, width) => {
      const report = await reportOf(format, resultsHolding(text), { isVerbose: true, screen: { ...PLAIN, width } });
      expect(report).not.toMatch(ACTS_IN_A_TERMINAL);
      expect(report).not.toMatch(/##(?:vso)?\[/);
      expect(commandsIn(report)).toHaveLength(format === "github" ? 3 : 0);
      if (format === "json") expect(JSON.parse(report).findings[0]).toMatchObject({ file: text, message: text });
      if (format === "gitlab") expect(JSON.parse(report)[1].location.path).toBe(text);
    });
    await fc.assert(property, { seed: 9, numRuns: 300 });
  });

  it("and so it does from real files", () => {
    const manifest = FAULTY.replace("name: app", 'name: "a\\n::error::b##[error]\\e[2J\\x9b"');
    const { stdout, stderr } = check(folderWith({ "::error::\n::.yaml": manifest }), ["--format", format]);
    expect(stdout + stderr).not.toMatch(ACTS_IN_A_TERMINAL);
    expect(commandsIn(stdout + stderr)).toHaveLength(format === "github" ? 2 : 0);
  });
});

describe("no format shows a secret", () => {
  const SECRET = "hunter2Zq9";
  const container = (lines: string) => FAULTY.replace("      image", `${lines}\n      image`);

  it.each([
    ["beside a fix", container(`      env: [{name: PASSWORD, value: ${SECRET}}]`)],
    [
      "in what a fix removes",
      container(`      env: [{name: PASSWORD, value: ${SECRET}}, {name: PASSWORD, value: ${SECRET}}]`),
    ],
    ["in a comment on a fixed line", FAULTY.replace("true", `true # ${SECRET}`)],
    ["in a comment within a value", FAULTY.replace("app:latest", `>- # ${SECRET}\n        app:latest`)],
    [
      "in what a fix moves",
      `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: nats}
spec:
  chart: {spec: {chart: nats, sourceRef: {kind: HelmRepository, name: nats}}}
  values:
    service:
      merge:
        annotations: {token: ${SECRET}}
`,
    ],
  ])("%s", (_name, manifest) => {
    const cwd = folderWith({ "web.yaml": manifest });
    wardpack(["check", "--select", "all", ...FORMAT_NAMES.map((name) => `--output=${name}=${name}`)], { cwd });
    const read = (name: string) => readFileSync(join(cwd, name), "utf8");
    expect(JSON.parse(read("json")).findings.some(({ fix }) => fix)).toBe(true);
    expect(FORMAT_NAMES.filter((name) => read(name).includes(SECRET))).toEqual([]);
  });
});
