// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These are Flux's expressions.
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { envsubst, KEPT, SubstitutionError } from "../../../host/renderers/flux/envsubst.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const VARIABLES = { A: "a/b.c/a.b", B: "Éßb-Bb", E: "", N: "2", G: "*.", S: "$&${A}" };
const lookUp = (name: string) => (name === "K" ? KEPT : VARIABLES[name]);

describe("envsubst", () => {
  it.each([
    ["$A $$ $${A} $$${N} ${U}.", "$A $ ${A} $2 ."],
    ["${E:-x${N}y} ${U:+d} ${N:?d} ${U=$$}", "x2y d 2 $$"],
    ["${A##*/} ${A%.*} ${A//\\//-} ${A/a/${S}} ${#B} ${A:2:${N}}", "a.b a/b.c/a a-b.c-a.b $&${A}/b.c/a.b 8 b."],
    ["<${K^^}> <${U:-a${K}b}> <${N}>", "<${K}> <${K}> <2>"],
  ])("makes of %s: %s", (text, expected) => {
    expect(envsubst(text, lookUp)).toBe(expected);
  });

  it("tells which uses strict mode forgives", () => {
    const uses = [];
    envsubst("${A:-${B}} ${C^^} ${D=} ${#E}", (name, { hasDefault }) => void uses.push(`${name} ${hasDefault}`));
    expect(uses).toEqual(["B false", "A true", "C false", "D true", "E false"]);
  });

  it.each([
    ...["${hunter-2}", "${hunter.2}", "${}", "${hunter//2}", "${A:-${hunter"].map((text) => [text, text]),
    ["deep nesting", "${A:-".repeat(100_000)],
    ["exponential growth", `${"${A//a/".repeat(60)}a${"}".repeat(60)}`],
  ])("refuses %s at its offset, and quotes nothing", (_, text) => {
    const refusal = { constructor: SubstitutionError, offset: 5, message: expect.not.stringContaining("hunter") };
    expect(() => envsubst(`${"${N}"} ${text}`, lookUp)).toThrow(expect.objectContaining(refusal));
  });

  it("takes a long run of expressions and escapes", () => {
    expect(envsubst("$$${N}".repeat(200_000), lookUp)).toBe("$2".repeat(200_000));
  });
});

describeUnless([missingPrograms("flux")], "flux envsubst", () => {
  const REFUSED = "refused";
  const pieces = [
    "a",
    "b",
    ".",
    "/",
    "*",
    "?",
    "[a-b]",
    "[^a]",
    "[",
    "\\",
    "\\/",
    "$",
    "$$",
    ":",
    "1",
    "-2",
    "é",
    " ",
    "{",
  ];
  const word = fc.array(fc.constantFrom(...pieces), { maxLength: 3 }).map((all) => all.join(""));
  const name = fc.constantFrom(...Object.keys(VARIABLES), "A", "A", "U");
  const { expression } = fc.letrec((tie) => {
    const operand = fc.oneof({ maxDepth: 2 }, word, word, tie("expression"));
    const withOperands = (operators: string[], ...rest) => fc.tuple(name, fc.constantFrom(...operators), ...rest);
    const position = fc.constantFrom("0", "2", " -3", "${N}", "40", "x");
    return {
      expression: fc
        .oneof(
          withOperands(["", "", "^", "^^", ",", ",,", "^,"]),
          fc.tuple(fc.constant("#"), name),
          withOperands([":-", ":=", "=", ":+", ":?", "-"], operand, operand),
          withOperands(["#", "##", "%", "%%"], operand),
          withOperands(["/", "//", "/#", "/%"], operand, fc.constantFrom("/", "/", "/", ""), operand),
          withOperands([":"], position, fc.constantFrom("", ":0", ":3", "::${N}", ":x", ":")),
        )
        .map((parts) => `\${${parts.join("")}}`),
    };
  });
  const line = fc.tuple(word, expression, word).map((parts) => `<${parts.join("")}>`);
  const lines = fc.sample(line, { seed: 18, numRuns: Number(process.env.RUNS ?? 1500) });

  function real(text: string, flags: string[]) {
    const env = { PATH: process.env.PATH, ...VARIABLES };
    const { status, stdout } = spawnSync("flux", ["envsubst", ...flags], { input: `${text}\n`, env, encoding: "utf8" });
    return status === 0 ? stdout.slice(0, -1) : REFUSED;
  }

  function ours(text: string, isStrict: boolean) {
    let lacksOne = false;
    try {
      const result = envsubst(text, (name, { hasDefault }) => {
        lacksOne ||= !hasDefault && !(name in VARIABLES);
        return VARIABLES[name];
      });
      return isStrict && lacksOne ? REFUSED : result;
    } catch (error) {
      if (error instanceof SubstitutionError) return REFUSED;
      throw error;
    }
  }

  it.each([[[]], [["--strict"]]])("gives the same text and refuses the same with %j", { timeout: 120_000 }, (flags) => {
    // Before 2.9, strict mode also forgave an unset variable under an operator that gives no default.
    const cases = lines.filter((text) => flags.length === 0 || !/\$\{#U|\$\{U(?!\}|=|:[-=+?])/.test(text));
    const [refused, taken] = [true, false].map((is) =>
      cases.filter((text) => (ours(text, flags.length > 0) === REFUSED) === is),
    );
    const printed = real(taken.join("\n"), flags).split("\n");
    expect(taken.map((text, index) => [text, printed[index]])).toEqual(taken.map((text) => [text, ours(text, false)]));
    // One refusal ends a run, so each needs its own.
    const sample = refused.slice(0, lines.length / 50);
    expect(sample.filter((text) => real(text, flags) !== REFUSED)).toEqual([]);
    expect(Math.min(taken.length / 20, sample.length)).toBeGreaterThan(25);
  });
});
