/** Turns a pack's sources into the files of its build/ folder. */

import { join } from "node:path";
import { packFolder } from "../../installation.ts";
import { CATALOGUE_SECTION } from "../../model/catalogue.ts";
import { COVERAGE_SECTION } from "../../model/rule-coverage.ts";
import { INTEGRITY_FILE } from "../../runtime/build-folder.ts";
import { PolicyModule } from "../../runtime/module.ts";
import { PAGES_FILE, pagesIn } from "../../runtime/pages.ts";
import { METADATA_SECTION } from "../../runtime/sections.ts";
import { WapcGuest } from "../../runtime/wapc.ts";
import { UserError } from "../../util/errors.ts";
import { ModuleCache } from "./cache.ts";
import { readCases } from "./cases.ts";
import { compile, type Mode } from "./compile.ts";
import { coverageOf } from "./coverage.ts";
import { integrityOf } from "./integrity.ts";
import { listingOf } from "./listing.ts";
import { catalogueOf, kubewardenMetadata } from "./metadata.ts";
import { writeOutput } from "./output.ts";
import { borrowableRules, type PolicyDefinition, readPolicies, readRules } from "./pack.ts";
import { type PackInfo, readPackInfo } from "./pack-info.ts";
import { holdsSdk, policyFileOf, RULES_FOLDER, requirePackFolder } from "./paths.ts";
import type { RuleDefinition } from "./rule-header.ts";
import { rulePage } from "./rule-page.ts";
import { SCHEMA_FILE, settingsSchema } from "./settings-schema.ts";
import { requireStart } from "./traps.ts";
import { withCustomSection } from "./wasm-sections.ts";
import { type Compilation, compileInThreads } from "./workers.ts";

/** Adds the custom sections, once the module has accepted its default settings. */
export function finishModule(bare: Uint8Array, policy: PolicyDefinition, pack: PackInfo): Uint8Array {
  const guest = new WapcGuest(new PolicyModule(policy.name, bare));
  const { message } = JSON.parse(guest.call("validate_settings", "{}"));
  if (message) throw new UserError(`${policyFileOf(policy.name)}: settings: ${message}`);
  const described = withCustomSection(bare, METADATA_SECTION, kubewardenMetadata(policy, pack));
  const catalogued = withCustomSection(described, CATALOGUE_SECTION, catalogueOf(policy), policy.favoursSize);
  return withCustomSection(catalogued, COVERAGE_SECTION, coverageOf(policy), policy.favoursSize);
}

export async function buildModule(root: string, policy: PolicyDefinition, mode: Mode): Promise<Uint8Array> {
  const compiled = await compile(root, policy, mode);
  requireStart(compiled);
  return finishModule(compiled.wasm, policy, readPackInfo(root));
}

/** Gives the release modules, without custom sections, in the order of `policies`. */
async function* compileChanged(
  root: string,
  policies: PolicyDefinition[],
): AsyncGenerator<{ policy: PolicyDefinition; bare: Uint8Array; isCached: boolean }> {
  const cache = new ModuleCache(root);
  const cached = new Map(policies.map((policy) => [policy, cache.get(policy)]));
  const changed = policies.filter((policy) => !cached.get(policy));
  const compilations = compileInThreads(root, changed);
  try {
    for (const [policy, bare] of cached) {
      if (bare) yield { policy, bare, isCached: true };
      else {
        const compilation: Compilation = (await compilations.next()).value;
        cache.set(policy, compilation);
        yield { policy, bare: compilation.wasm, isCached: false };
      }
    }
  } finally {
    await compilations.return(undefined);
  }
}

/** The cases of borrowed rules are not installed, but their pages are. */
function pagesOf(root: string, own: RuleDefinition[], policies: PolicyDefinition[]): Record<string, unknown> {
  const borrowed = policies.flatMap(({ rules }) => rules).filter(({ isBorrowed }) => isBorrowed);
  const installed = borrowed.length > 0 ? pagesIn(packFolder) : {};
  return Object.fromEntries([
    ...own.map((rule) => [rule.name, rulePage(rule, readCases(root, rule))]),
    ...borrowed.map(({ name }) => [name, installed[name]]),
  ]);
}

/** What builds, but is unlikely to be meant. */
function notesOn(own: RuleDefinition[], policies: PolicyDefinition[]): string[] {
  const unused = own.filter((rule) => !policies.some(({ rules }) => rules.includes(rule)));
  return unused.map(({ name }) => `${name} is in no module; list it under rules in a policy.yaml`);
}

/** Writes nothing unless every module builds. Gives notes for the pack's author. */
export async function buildPack(
  root: string,
  onModule: (file: string, size: number, isCached: boolean) => void,
): Promise<string[]> {
  requirePackFolder(join(root, RULES_FOLDER));
  const pack = readPackInfo(root);
  const rules = readRules(root);
  const policies = readPolicies(root, rules);
  if (policies.length === 0) throw new UserError(`the pack has no policy; write one in ${policyFileOf("NAME")}`);
  const files = new Map<string, Uint8Array | string>();
  files.set(PAGES_FILE, `${JSON.stringify(pagesOf(root, rules, policies))}\n`);
  files.set(SCHEMA_FILE, `${JSON.stringify(settingsSchema([...rules, ...borrowableRules(root, rules)]), null, 1)}\n`);
  for await (const { policy, bare, isCached } of compileChanged(root, policies)) {
    const wasm = finishModule(bare, policy, pack);
    files.set(`${policy.name}.wasm`, wasm);
    for (const [file, text] of Object.entries(listingOf(policy, pack))) files.set(`${policy.name}/${file}`, text);
    onModule(`build/${policy.name}.wasm`, wasm.length, isCached);
  }
  files.set(INTEGRITY_FILE, `${JSON.stringify(integrityOf(files), null, 2)}\n`);
  writeOutput(join(root, "build"), files);
  return holdsSdk(root) ? [] : notesOn(rules, policies);
}
