import { describe, expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { readCases } from "../../host/pack/compiler/cases.ts";
import { readRules } from "../../host/pack/compiler/pack.ts";
import { createRequest } from "../../host/pack/tester/admission.ts";
import { replaysOf } from "../../host/pack/tester/replay.ts";
import { settingsFor } from "../../host/pack/tester/tester.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import { allModule } from "../support/modules.ts";
import { container, deployment, PRIVILEGED, pod, privilegedPod } from "../support/objects.ts";

const UNSAFE = { mutate: "unsafe" };
const guest = new WapcGuest(allModule);

function reply(object: object, settings: object = UNSAFE, fields: object = {}) {
  const request = { ...createRequest({ ...object }), ...fields };
  return JSON.parse(guest.call("validate", JSON.stringify({ request, settings })));
}

const update = (oldObject: object, object: object) => reply(object, UNSAFE, { operation: "UPDATE", oldObject });
const privileged = { containers: [container(PRIVILEGED)] };
const mended = { containers: [container({ securityContext: { privileged: false } })] };

describe("the mutating mode", () => {
  it("is off unless asked for, and keeps unsafe fixes apart", () => {
    for (const settings of [{}, { mutate: false }, { mutate: "safe" }]) {
      expect(reply(privilegedPod(), settings)).not.toHaveProperty("mutated_object");
    }
    expect(reply(privilegedPod())).toMatchObject({
      accepted: true,
      warnings: ['fixed privileged-container: container "app" sets privileged: true'],
    });
  });

  it("changes nothing else, not even what an info finding is about", () => {
    const metadata = { annotations: { "a/b~c": 'é😀"\n' } };
    expect(reply(privilegedPod(metadata)).mutated_object).toEqual(pod(mended, metadata));
  });

  it("brings a bare pod up to restricted, although the fixes share a missing parent", () => {
    const settings = { ...UNSAFE, podSecurity: { level: "restricted" } };
    const { accepted, mutated_object } = reply(
      pod({ containers: [container(PRIVILEGED), container({ name: "log" })] }),
      settings,
    );
    expect(accepted).toBe(true);
    const second = reply(mutated_object, settings);
    expect([second.accepted, second.warnings, second.mutated_object]).toEqual([true, undefined, undefined]);
  });

  it("denies for what is left, without a mutation", () => {
    const { message, mutated_object } = reply(pod({ ...privileged, hostPID: true }), { ...UNSAFE, failOn: "warning" });
    expect([message.split(":")[0], mutated_object]).toEqual(["host-pid", undefined]);
  });

  it("on UPDATE fixes a new finding in a template, and leaves an old one", () => {
    expect(update(deployment(), deployment(privileged)).mutated_object).toEqual(deployment(mended));
    const { accepted, mutated_object } = update(deployment(privileged), deployment(privileged));
    expect([accepted, mutated_object]).toEqual([true, undefined]);
  });

  it.each([
    ["a Pod", (spec) => pod(spec)],
    ["a Job", (spec) => ({ ...deployment(spec), apiVersion: "batch/v1", kind: "Job" })],
    ["a custom resource", (spec) => ({ ...deployment(spec), apiVersion: "argoproj.io/v1alpha1", kind: "Rollout" })],
  ])("on UPDATE leaves %s alone, whose fields may be immutable", (_name, make) => {
    expect(reply(make(privileged))).toHaveProperty("mutated_object");
    const { accepted, mutated_object } = update(make({}), make(privileged));
    expect([accepted, mutated_object]).toEqual([false, undefined]);
  });

  it("leaves alone what controllers make or own, and what the audit scanner asks about", () => {
    const owned = {
      ...deployment(privileged),
      kind: "ReplicaSet",
      metadata: { ownerReferences: [{ controller: true }] },
    };
    const replies = [
      reply(privilegedPod(), UNSAFE, { userInfo: { username: "system:kube-controller-manager" } }),
      reply(owned),
      reply(privilegedPod(), UNSAFE, { resource: { group: "", version: "v1", resource: "Pod" }, userInfo: {} }),
    ];
    expect(replies.map(({ accepted, mutated_object }) => [accepted, mutated_object])).toEqual([
      [true, undefined],
      [false, undefined],
      [false, undefined],
    ]);
  });
});

describe("every rule's fix", () => {
  const checker = new Checker(allModule);
  const rules = readRules(packageRoot).filter((rule) => rule.fix && !rule.filesOnly && !rule.needsOthers);

  it.each(rules.map((rule) => [rule.name, rule] as const))("%s gives its cases' results, once", (_name, rule) => {
    for (const ruleCase of readCases(packageRoot, rule).fail.filter(({ fixed, filesOnly }) => fixed && !filesOnly)) {
      const { wrap } = replaysOf(rule, ruleCase).at(-1);
      const settings = { ...settingsFor(checker, rule, ruleCase), ...UNSAFE, failOn: "never" };
      if (reply(wrap(ruleCase.input), { ...settings, mutate: "off" }).warnings === undefined) continue;
      expect(reply(wrap(ruleCase.input), settings).mutated_object, ruleCase.name).toEqual(wrap(ruleCase.fixed));
      expect(reply(wrap(ruleCase.fixed), settings), ruleCase.name).not.toHaveProperty("mutated_object");
    }
  });
});
