/** What a report says of fixes, ignores and baselines, and of objects that are in no file. */
import { describe, expect, it } from "vitest";
import { SourceText } from "../../../host/model/source-text.ts";
import { FORMAT_NAMES, finding, reportOf, resultsWith } from "./support.ts";

const written = { text: new SourceText("web.yaml", Buffer.from("a: true\n")), span: { start: 3, end: 7 } };
const hidden = (by: string, more = {}) => finding({ hiding: { by, isDenied: false, ...more } });
const fixable = (safe: boolean, obstacle?: string) => finding({ written, fix: { safe, patch: "[]", obstacle } });
const json = async (fields) => JSON.parse(await reportOf("json", resultsWith(fields)));

describe("hidden findings", () => {
  const results = resultsWith({
    hidden: [hidden("baseline"), hidden("baseline"), hidden("comment", { reason: "a node agent", isDenied: true })],
  });
  const DENIAL = "1 hidden finding would be denied at admission; --admission shows it";

  it("are counted by what hides them", async () => {
    expect(await reportOf("text", results)).toBe(`Checked 1 object in 1 file: no new findings.
Hid 3 findings: 2 by the baseline and 1 by comments.
${DENIAL}.
Add --verbose to list what was hidden.
`);
    const harmless = await reportOf("text", resultsWith({ hidden: [hidden("path")] }));
    expect(harmless).toContain("Hid 1 finding by path ignores.\nAdd");
  });

  it("are listed with their reasons under --verbose", async () => {
    expect(await reportOf("text", results, { isVerbose: true })).toContain(
      "hostPID is true (Pod shop/web); hidden by a comment, but denied at admission: a node agent\n",
    );
  });

  it("are a list of their own in JSON, and skipped cases in JUnit", async () => {
    const report = await json(results);
    expect(report.findings).toEqual([]);
    expect(report.hidden[2]).toMatchObject({ hiddenBy: "comment", reason: "a node agent", deniedAtAdmission: true });
    expect(await reportOf("junit", results)).toContain('tests="3" failures="0" errors="0" skipped="3"');
  });

  it("open no alert on a code host, which is told only of the denial", async () => {
    const [run] = JSON.parse(await reportOf("sarif", results)).runs;
    expect(run.results).toEqual([]);
    expect(run.invocations[0].toolExecutionNotifications).toEqual([{ level: "warning", message: { text: DENIAL } }]);
    expect(await reportOf("github", results)).toBe(`::warning title=wardpack::${DENIAL}\n`);
    expect(await reportOf("gitlab", results)).toBe("[]\n");
  });
});

describe("notices", () => {
  const unused = { kind: "unused-ignore", file: "web.yaml", line: 3, column: 1, message: "this ignore hides nothing" };
  const stale = (count: number) =>
    Array.from({ length: count }, (_, at) => ({ kind: "stale-baseline-entry", file: "base", message: `entry ${at}` }));

  it.each(FORMAT_NAMES)("show in %s", async (format) => {
    expect(await reportOf(format, resultsWith({ notices: [unused] }))).toContain(unused.message);
  });

  it("are one line for many stale entries, unless --verbose", async () => {
    const results = resultsWith({ notices: [...stale(6), unused] });
    expect(await reportOf("text", results)).toBe(`notice: web.yaml:3:1: this ignore hides nothing
notice: base: 6 entries of the baseline match no finding

Checked 1 object in 1 file: no findings.
Add --prune-baseline to remove the stale entries.
`);
    expect(await reportOf("text", results, { isVerbose: true })).toContain("notice: base: entry 5\n");
    expect(await reportOf("text", resultsWith({ notices: stale(5) }))).toContain("notice: base: entry 4\n");
    expect((await json(results)).notices).toHaveLength(7);
  });
});

describe("fixes", () => {
  const rendered = finding({ fix: { safe: true, patch: "[]" }, renderings: [{ tool: "helm", path: "chart" }] });
  const findings = [fixable(true), fixable(false), fixable(false), fixable(true, "an anchor shares it"), rendered];

  it("are counted where they could be applied", async () => {
    const text = await reportOf("text", resultsWith({ findings }));
    expect(text).toContain("\n1 fixable with --fix, 2 more with --unsafe-fixes.\n");
    expect(text).toContain("= note: not fixed, since an anchor shares it\n");
    expect(await reportOf("concise", resultsWith({ findings }))).toContain("; not fixed, since an anchor shares it\n");
    expect((await json({ findings })).findings.map(({ fix }) => fix)).toEqual([
      { safe: true },
      { safe: false },
      { safe: false },
      { safe: true, obstacle: "an anchor shares it" },
      undefined,
    ]);
  });

  it("are counted once made", async () => {
    const results = resultsWith({ fixed: [finding(), finding(), finding({ file: "b.yaml" })] });
    expect(await reportOf("text", results)).toMatch(/^Fixed 3 findings in 2 files.\n/);
    expect(await reportOf("text", results, { isDiff: true })).toMatch(/^Would fix 3 findings in 2 files.\n/);
    expect([(await json(results)).fixed.length, (await json({})).fixed]).toEqual([3, undefined]);
  });
});

describe("a finding in a live object", () => {
  const live = finding({ file: "shop/Pod/web", line: undefined, column: undefined, fix: { safe: true, patch: "[]" } });

  it.each([
    ["text", "--> shop/Pod/web\n  = note: in Pod shop/web\n  = note: at /spec/hostPID\n"],
    ["text", "Found 1 error in 1 object.\nChecked 1 object.\n"],
    ["concise", "shop/Pod/web: error[host-pid]: hostPID is true\n"],
    ["json", '"file":"shop/Pod/web","line":1,"column":1,"lineUnknown":true'],
    ["sarif", '{"artifactLocation":{"uri":"shop/Pod/web"},"region":{"startLine":1}}'],
    ["junit", ">shop/Pod/web: error[host-pid]: hostPID is true\n"],
    ["github", "::error title=wardpack (host-pid)::shop/Pod/web: hostPID is true%0A"],
    ["gitlab", '"location":{"path":"shop/Pod/web","lines":{"begin":1}}'],
  ])("has a label for its place in %s", async (format, expected) => {
    const report = await reportOf(format, resultsWith({ findings: [live], files: 0 }));
    expect(report).toContain(expected);
    expect(report).not.toMatch(/undefined|null|fixable|"fix/);
  });
});
