import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { loadBundle } from "../../../host/installation.ts";
import { missingPrograms } from "../../support/programs.ts";
import { missingShared, shared } from "../../support/shared.ts";
import { describeUnless } from "../../support/skip.ts";
import { mutantsOf } from "./mutants.ts";

const { faultInQuery } = loadBundle<typeof import("../../../host/promql/check.ts")>("promql");

const VALID = [
  "a > b offset 1h",
  "sum(rate(a[5m] offset 1h)) / on (job) group_left () b @ end()",
  '{__name__=~"a.*", __name__!~"ab"}',
  String.raw`a{path=~"\\d+\x2e", b='\'', c=${"`\\.`"}}`,
  "# (a comment\r\nup\r\n== 0 # it's down",
  'a{b="#["}',
  "holt_winters(a[1h], 0.5, 0.5)",
  "max_over_time((a + b)[5m:]) > 1.",
  "offset > 0X1f",
  Array(400).fill("up").join(" or "),
];

const INVALID: Record<string, string> = {
  "sum(a": '1:4 a "(" lacks its ")"',
  "a\n  > 1)": '2:6 a ")" closes nothing',
  'a{b="hunter2}': "1:5 a string is not closed",
  "a >": "1:4 something is missing",
  "a b": "1:3 the syntax is wrong",
  "rat(a[5m])": '1:1 there is no function "rat"',
  "rate(a[$__interval])": "1:8 the syntax is wrong",
  'a{b=~"hunter2\\."}': "1:6 a string has an unknown escape; a backslash in a regular expression is written twice",
  'a{b=~"(?!hunter2)"}': "1:3 a regular expression is not valid RE2",
  '{b=~".*"}': "1:1 a selector needs a metric's name, or a matcher that the empty string fails",
  'a{__name__="hunter2"}': "1:2 the metric's name is given twice",
  "sum(a) offset 1h": "1:1 offset must follow a selector or a subquery",
  "a offset 1h offset 2h": "1:1 offset is given twice",
  "sum(a, b)": "1:1 an aggregation has 2 argument(s), and takes 1",
  "rate(a[0s])": "1:8 a duration must be greater than 0",
  "1 > 2": "1:1 comparisons between scalars must use BOOL modifier",
  "a * on (b) group_left (b) c": "1:1 a label must not occur in ON and GROUP clause at once",
};

function verdictOn(query: string) {
  const fault = faultInQuery(query);
  return fault && `${fault.line}:${fault.column} ${fault.reason}`;
}

describe("a query", () => {
  const newer = ['sum by ("a.b", c:d) ({"e.f"})', "rate(a[300])", "min_of(1, 2)", 'info(a, {b=~".*"})'];
  const unknown = [`a > \${LIMIT}`, "a > $LIMIT", "a[{{ .window }}]", `a{b=~"(\${NAMES}"}`];
  it.each([...VALID, ...newer, ...unknown])("passes: %s", (query) => expect(verdictOn(query)).toBeUndefined());
  it.each(Object.entries(INVALID))("is refused: %s", (query, verdict) => expect(verdictOn(query)).toBe(verdict));
});

/** Gives promtool's complaint about each query, or undefined. */
function complaintsAbout(queries: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "wardpack-promql-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const rules = queries.map((expr, index) => ({ alert: `q${index}`, expr }));
  writeFileSync(join(folder, "rules.yaml"), JSON.stringify({ groups: [{ name: "all", rules }] }));
  const { stderr } = spawnSync("promtool", ["check", "rules", "rules.yaml"], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  const complaints = new Map([...stderr.matchAll(/, "q(\d+)": (.*)/g)].map(([, index, text]) => [Number(index), text]));
  return queries.map((_query, index) => complaints.get(index));
}

describeUnless([missingPrograms("promtool")], "promtool", () => {
  it("agrees on the samples", () => {
    const queries = [...VALID, ...Object.keys(INVALID)];
    const complaints = complaintsAbout(queries);
    expect(queries.filter((_query, index) => complaints[index])).toEqual(Object.keys(INVALID));
  });
});

describeUnless([missingPrograms("promtool"), missingShared], "promtool, on the rules of kube-prometheus", () => {
  /** Prometheus 3 takes a quoted name of a label, of which Prometheus 2 says this. */
  const NEWER_SYNTAX = /unexpected string .* expected (identifier|label)/;

  it("agrees on them and on 1,000 mutants", () => {
    const files = globSync("**/*{R,r}ule*.yaml", { cwd: shared("corpus/manifests/kube-prometheus"), absolute: true });
    const groups = files.sort().flatMap((file) => parse(readFileSync(file, "utf8")).spec?.groups ?? []);
    const rules: string[] = groups.flatMap(({ rules }) => rules.map(({ expr }: { expr: unknown }) => String(expr)));
    const queries = [...rules, ...mutantsOf(rules, 1000, 1)];
    const complaints = complaintsAbout(queries);
    const differences = queries.flatMap((query, index) => {
      const [ours, theirs] = [verdictOn(query), complaints[index]];
      const isAgreed = ours ? theirs : !theirs || NEWER_SYNTAX.test(theirs);
      return isAgreed ? [] : { query, ours, theirs };
    });
    expect(rules.length).toBeGreaterThan(200);
    expect(complaints.filter(Boolean).length).toBeGreaterThan(500);
    expect(differences).toEqual([]);
  }, 120_000);
});
