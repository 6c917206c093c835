/** Reading a pack that builds on wardpack. */
import { describe, expect, it } from "vitest";
import { packageRoot } from "../../../../host/installation.ts";
import { kindsNamed } from "../../../../host/model/kinds.ts";
import { kubewardenMetadata } from "../../../../host/pack/compiler/metadata.ts";
import { borrowableRules, readPolicies, readRules } from "../../../../host/pack/compiler/pack.ts";
import { readPackInfo } from "../../../../host/pack/compiler/pack-info.ts";
import { reservedRuleNames } from "../../../../host/pack/compiler/reserved-names.ts";
import { packWith, RULE_FILE, ruleWith } from "./packs.ts";

const ours = readRules(packageRoot);
const listing = (rules: string) => ({ "policies/acme/policy.yaml": `description: a\nrules: ${rules}\n` });

function read(files: Record<string, string>) {
  const root = packWith(files);
  const pack = readPackInfo(root);
  const [policy] = readPolicies(root, readRules(root));
  return { names: policy.rules.map(({ name }) => name), metadata: kubewardenMetadata(policy, pack) };
}

describe("a policy", () => {
  it.each([
    ["[all]", ["hostname-set"]],
    ["[host-pid, acme]", ["hostname-set", "host-pid"]],
    ["[kube-linter:host-pid]", ["host-pid"]],
    ["[nats]", ["nats-env-not-string", "nats-jetstream-replicas-low", "nats-merge-misplaced"]],
    ["[wardpack]", ours.map(({ name }) => name)],
  ])("lists %s", (rules, names) => {
    expect(read(listing(rules)).names).toEqual(names);
  });

  it("asks for the kinds that the pack's rules name, but not for every operator's", () => {
    const kinds = "@kinds workloads v1/Node acme.io/v2/Goose=geese:cluster argoproj.io/Rollout";
    const { metadata } = read({ [RULE_FILE]: ruleWith("", kinds), ...listing("[all, kuberay]") });
    const resources = metadata.rules.flatMap((rule) => rule.resources);
    expect(resources).toEqual(expect.arrayContaining(["pods", "nodes", "geese", "rollouts"]));
    expect(resources).not.toContain("rayclusters");
  });
});

it.each([
  ["a rule with our rule's name", { "assembly/rules/acme/host-pid.ts": ruleWith() }, '"host-pid" clashes'],
  ["a rule with our category's name", { "assembly/rules/acme/rbac.ts": ruleWith() }, "give the rule another"],
  ["our category", { "assembly/rules/security/a.ts": ruleWith() }, "give the category another"],
  ["our policy's name", { "policies/all/policy.yaml": "description: a\nrules: [all]" }, '"all" clashes'],
  ["a rule with no category", { "assembly/rules/a.ts": ruleWith() }, "assembly/rules/a.ts: a rule is"],
  ["a rule that lies too deep", { "assembly/rules/acme/b/a.ts": ruleWith() }, "acme/b/a.ts: a rule is"],
  ["a category in capitals", { "assembly/rules/MyTeam/a.ts": ruleWith() }, "kebab-case"],
  ["a misspelt rule of ours", listing("[host-pidd]"), 'did you mean "host-pid"?'],
  ["a policy that is a list", { "policies/acme/policy.yaml": "- a" }, "policy.yaml: expected a map"],
  ["a kind with no version", { [RULE_FILE]: ruleWith("", "@kinds acme.example/Widget") }, "group/version/Kind"],
  [
    "two scopes for a kind",
    { [RULE_FILE]: ruleWith("", "@reads a.io/v1/B:cluster a.io/v1/B") },
    "a.io/B is namespaced bs here, but cluster-wide bs in",
  ],
  [
    "a later format",
    { "package.json": '{"name": "a", "version": "1.0.0", "wardpack": {"format": 2, "new": 1}}' },
    "format 2 needs a later wardpack",
  ],
])("refuses %s", (_name, files, error) => {
  expect(() => read(files)).toThrow(error);
});

it("lets a rule yield to one of ours", () => {
  expect(read({ [RULE_FILE]: ruleWith("", "@yields-to host-pid") }).names).toEqual(["hostname-set"]);
});

it("takes a known kind that is spelled out for that kind", () => {
  expect(kindsNamed("apps/v1/Deployment")[0]).toBe(kindsNamed("apps/Deployment")[0]);
});

describe("later releases", () => {
  it("keep every name that a policy of format 1 may list", () => {
    const names = ours.flatMap(({ name, category }) => [name, category]);
    expect(reservedRuleNames().filter((name) => !names.includes(name))).toEqual([]);
    expect(reservedRuleNames()).toHaveLength(204);
  });

  it("leave a pack the name that they take up", () => {
    const root = packWith();
    const own = readRules(root).map((rule) => ({ ...rule, name: "host-pid" }));
    expect(borrowableRules(root, own).map(({ name }) => name)).not.toContain("host-pid");
  });
});
