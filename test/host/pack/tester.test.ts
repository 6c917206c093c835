/** The tester must be able to fail. */
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { packageRoot } from "../../../host/installation.ts";
import { parseCases } from "../../../host/pack/compiler/cases.ts";
import { readSomeRules } from "../../../host/pack/compiler/pack.ts";
import { replaysOf } from "../../../host/pack/tester/replay.ts";
import { runCase } from "../../../host/pack/tester/tester.ts";
import { Checker } from "../../../host/runtime/checker.ts";
import { allModule } from "../../support/modules.ts";

const [rule] = readSomeRules(packageRoot, ["privileged-container"]);
const podWith = (privileged: boolean) => ({ containers: [{ name: "app", securityContext: { privileged } }] });
const finding = { at: "/containers/0/securityContext/privileged", message: 'container "app" sets privileged: true' };
const passing = { name: "passes", pod: podWith(false) };
const failing = { name: "fails", pod: podWith(true), findings: [finding], fixed: podWith(false) };
const parsed = (cases: object) =>
  parseCases("cases.yaml", stringify({ pass: [passing], fail: [failing], ...cases }), rule);

describe("a file of cases", () => {
  it.each([
    [{ pass: [] }, 'give at least one case under "pass"'],
    [{ fail: undefined }, 'give at least one case under "fail"'],
    [{ pass: [{ ...passing, setings: {} }] }, 'pass[0]: unknown key "setings"; did you mean "settings"?'],
    [{ pass: [{ ...passing, object: {} }] }, "give one of pod, cluster"],
    [{ pass: [passing, { ...passing, name: "again" }] }, '"again" repeats "passes"'],
    [{ fail: [{ ...failing, findings: [] }] }, "fail[0] lists no findings"],
    [{ fail: [{ ...failing, fixed: undefined }] }, 'the rule has @fix, but no case has "fixed"'],
  ])("is refused: %#", (cases, error) => {
    expect(() => parsed(cases)).toThrow(error);
  });
});

describe("a case", () => {
  const [ruleCase] = parsed({}).fail;
  const failure = (changes: object, ruleChanges: object = {}) =>
    runCase(new Checker(allModule), { ...rule, ...ruleChanges }, { ...ruleCase, ...changes });

  it("holds as written, in every workload kind", () => {
    expect(failure({})).toBeUndefined();
    expect(replaysOf(rule, ruleCase).length).toBeGreaterThan(35);
  });

  it.each([
    [{ findings: [] }, {}, "wrong findings"],
    [{ findings: [finding, finding] }, {}, "wrong findings"],
    [{ findings: [{ ...finding, message: "other" }] }, {}, "wrong findings"],
    [{ fixed: undefined }, {}, 'the case has no "fixed"'],
    [{ fixed: podWith(true) }, {}, "the fixes give"],
    [{}, { fix: "safe" }, "the fix is unsafe"],
    [{}, { fix: undefined }, "the rule has no @fix"],
    [{ parameters: { max: 1 } }, {}, "the settings are invalid"],
  ])("fails: %#", (changes, ruleChanges, error) => {
    expect(failure(changes, ruleChanges)).toContain(error);
  });
});
