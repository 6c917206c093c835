import { appendFileSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ModuleCache } from "../../../host/pack/compiler/cache.ts";
import { readPolicies, readRules } from "../../../host/pack/compiler/pack.ts";
import { ENTRY, Sources } from "../../../host/pack/compiler/sources.ts";
import { packWith, RULE_FILE, ruleWith } from "./own/packs.ts";

const OTHER_RULE = "assembly/rules/other/second.ts";
const [SHARED, ABSENT] = ["assembly/checks/shared.ts", "assembly/checks/absent.ts"];
const POLICY = "policies/acme/policy.yaml";
const ENTRY_FILE = ".wardpack/cache/acme.module";

/** Caches a stand-in for each of two modules, and gives the policies whose module is still served after `change`. */
function cachedAfter(change: (at: (file: string) => string) => void) {
  const root = packWith({
    [OTHER_RULE]: ruleWith(),
    [SHARED]: "",
    "policies/other/policy.yaml": "description: More.\nrules: [other]\n",
  });
  const policies = () => readPolicies(root, readRules(root));
  for (const policy of policies()) {
    const sources = new Sources(root, policy);
    for (const file of [ENTRY, sources.pathOf(policy.rules[0]), `pack/${SHARED}`, `pack/${ABSENT}`]) sources.read(file);
    new ModuleCache(root).set(policy, { wasm: Buffer.from(policy.name), favoursSize: false, texts: sources.texts });
  }
  change((file) => join(root, file));
  const cache = new ModuleCache(root);
  return policies().flatMap((policy) => cache.get(policy)?.toString() ?? []);
}

const replaceIn = (path: string, from: string, to: string) =>
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));

it.each([
  ["a file's time changes", (at) => utimesSync(at(RULE_FILE), 1, 1), ["acme", "other"]],
  ["a description changes", (at) => replaceIn(at(POLICY), "Ours", "Mine"), ["acme", "other"]],
  ["one rule changes", (at) => appendFileSync(at(OTHER_RULE), "\n"), ["acme"]],
  ["a policy gains a rule", (at) => replaceIn(at(POLICY), "[acme]", "[acme, host-pid]"), ["other"]],
  ["a policy favours size", (at) => appendFileSync(at(POLICY), "optimize: size\n"), ["other"]],
  ["shared code changes", (at) => appendFileSync(at(SHARED), "\n"), []],
  ["shared code is removed", (at) => rmSync(at(SHARED)), []],
  ["a file that the compiler looked for appears", (at) => writeFileSync(at(ABSENT), ""), []],
  ["an entry is cut short", (at) => writeFileSync(at(ENTRY_FILE), '{"key":'), ["other"]],
  ["an entry's module is damaged", (at) => replaceIn(at(ENTRY_FILE), '"base64":"Y', '"base64":"Z'), ["other"]],
])("serves only the unaffected modules after %s", (_name, change, expected) => {
  expect(cachedAfter(change)).toEqual(expected);
});
