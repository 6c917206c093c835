import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { setValues } from "../../../host/renderers/helm/set-values.ts";
import { folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

describe("setValues", () => {
  it("gives the keys of each value that it sets", () => {
    const values = { a: { kept: 1 } };
    expect(setValues(values, "a.b[1].c=3,d\\.e={TRUE,007,x\\,y}", "typed")).toEqual([["a", "b", 1, "c"], ["d.e"]]);
    expect(values).toEqual({ a: { kept: 1, b: [null, { c: 3 }] }, "d.e": [true, "007", "x,y"] });
  });

  it("takes the names of JavaScript's own properties for keys", () => {
    const values = {};
    setValues(values, "__proto__.a=1,constructor.prototype.b=2", "typed");
    expect(JSON.stringify(values)).toBe('{"__proto__":{"a":1},"constructor":{"prototype":{"b":2}}}');
    expect([{}.a, {}.b]).toEqual([undefined, undefined]);
  });

  it("writes into a list that it shares, unless the list has to grow", () => {
    const list = [1];
    setValues({ list }, "list[0]=2,list[1]=3,list[0]=4", "typed");
    expect(list).toEqual([2]);
  });

  it.each([
    "a=x,hunter2",
    "a={hunter2",
    "a[hunter2]=1",
    "a[65537]=hunter2",
    `${"a.".repeat(31)}a=1`,
    `a${"[0]".repeat(200)}=1`,
  ])("refuses case %#, and quotes nothing", (assignment) => {
    const refusal = { constructor: Error, message: expect.not.stringContaining("hunter") };
    expect(() => setValues({}, assignment, "typed")).toThrow(expect.objectContaining(refusal));
  });
});

describeUnless([missingPrograms("helm")], "helm", () => {
  const START = { m: { a: 1 }, l: [{ a: 1 }, [2], 3], s: "x" };
  const joined = (pieces: string[], minLength: number, maxLength: number) =>
    fc.array(fc.constantFrom(...pieces), { minLength, maxLength }).map((all) => all.join(""));
  const steps = joined([".a", ".a", ".b", "[0]", "[0]", "[1]", "[4]", "[+1]", "[-1]", "\\.c", ".", "["], 0, 3);
  const scalars = [
    "1",
    "0",
    "-",
    "+",
    "True",
    "null",
    "1.5",
    "x",
    "é",
    " ",
    "=",
    "\\,",
    "\\",
    ",",
    "{",
    "}",
    "{1,a}",
    "{}",
  ];
  const pair = fc.tuple(fc.constantFrom("m", "l", "s", "n", "n", "o"), steps, fc.constant("="), joined(scalars, 0, 2));
  const assignment = fc
    .array(pair, { minLength: 1, maxLength: 2 })
    .map((all) => all.map((each) => each.join("")).join(","));

  it.each([
    ["typed", "--set"],
    ["string", "--set-string"],
    ["literal", "--set-literal"],
  ] as const)("sets the same %s values with %s", { timeout: 120_000 }, (as, flag) => {
    const cases = fc.sample(assignment, { seed: 18, numRuns: Number(process.env.RUNS ?? 600) }).map((text, index) => {
      // Each case has a key of its own, so that one run of Helm can take many.
      const prefixed =
        as === "literal" ? `k${index}.${text}` : text.replace(/(^|,)(?=[lmsno][.[=\\])/g, `$1k${index}.`);
      const values = { [`k${index}`]: structuredClone(START) };
      try {
        setValues(values, prefixed, as);
        return { key: `k${index}`, text: prefixed, values };
      } catch {
        return { key: `k${index}`, text: prefixed };
      }
    });
    const cwd = folderWith({
      "chart/Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}",
      "chart/templates/a.yaml": "values: {{ toJson .Values }}",
      "start.json": JSON.stringify(Object.fromEntries(cases.map(({ key }) => [key, START]))),
    });
    const helm = (some: typeof cases) => {
      const args = ["template", "chart", "-f", "start.json", ...some.map(({ text }) => `${flag}=${text}`)];
      const { status, stdout } = spawnSync("helm", args, { cwd, encoding: "utf8" });
      return status === 0 ? JSON.parse(stdout.slice(stdout.indexOf("{"))) : undefined;
    };
    const taken = cases.filter(({ values }) => values && Object.keys(values).length === 1);
    const real = helm(taken);
    expect(taken.map(({ key, text }) => [text, real?.[key]])).toEqual(
      taken.map(({ key, text, values }) => [text, values[key]]),
    );
    const refused = cases.filter(({ values }) => !values).slice(0, cases.length / 30);
    expect(refused.filter((each) => helm([each]))).toEqual([]);
    expect(Math.min(taken.length / 5, refused.length)).toBeGreaterThan(15);
  });
});
