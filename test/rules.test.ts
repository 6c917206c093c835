/** Every case of test/rules/, on the release modules. The tester holds files and waPC to the same findings. */
import { describe, expect, it } from "vitest";
import { checker as component } from "../dist/component/wardpack.js";
import { packageRoot } from "../host/installation.ts";
import { readCases } from "../host/pack/compiler/cases.ts";
import { readPolicies, readRules } from "../host/pack/compiler/pack.ts";
import { validatePayload } from "../host/pack/tester/admission.ts";
import { replaysOf } from "../host/pack/tester/replay.ts";
import { deliveryOf, findingsOn, runCase, settingsFor } from "../host/pack/tester/tester.ts";
import { Checker } from "../host/runtime/checker.ts";
import { PolicyModule } from "../host/runtime/module.ts";
import { validate } from "./support/modules.ts";

const rules = readRules(packageRoot);
const policies = readPolicies(packageRoot, rules);
const checkers = new Map(policies.map(({ name }) => [name, new Checker(PolicyModule.load(name))]));
const all = checkers.get("all");

describe.each(rules.map((rule) => [rule.name, rule] as const))("%s", (_name, rule) => {
  const { pass, fail } = readCases(packageRoot, rule);
  const modules = policies.filter((policy) => policy.rules.includes(rule)).map(({ name }) => name);

  it.each([...pass, ...fail].map((ruleCase) => [ruleCase.name, ruleCase] as const))("%s", (_name, ruleCase) => {
    for (const name of modules) expect(runCase(checkers.get(name), rule, ruleCase), name).toBeUndefined();
    if (rule.filesOnly && !deliveryOf(ruleCase)) return;

    const settings = settingsFor(all, rule, ruleCase);
    const object = replaysOf(rule, ruleCase)[0].wrap(ruleCase.input);
    const manifest = ruleCase.text ?? JSON.stringify(object);
    expect(findingsOn(component, settings, manifest, ruleCase.others, deliveryOf(ruleCase))).toEqual(
      findingsOn(all, settings, manifest, ruleCase.others, deliveryOf(ruleCase)),
    );
    expect(JSON.parse(component.validate(validatePayload(object, settings)))).toEqual(validate(object, settings));
  });
});
