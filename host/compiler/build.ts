/** Turns a pack's sources into the files of its build/ folder. */
import { join } from "node:path";
import { UserError } from "../errors.ts";
import { CATALOGUE_SECTION } from "../runtime/catalogue.ts";
import { COVERAGE_SECTION } from "../runtime/coverage.ts";
import { PolicyModule } from "../runtime/module.ts";
import { PAGES_FILE } from "../runtime/pages.ts";
import { WapcGuest } from "../runtime/wapc.ts";
import { readCases } from "../tester/cases.ts";
import { compile } from "./compile.ts";
import { coverageOf } from "./coverage.ts";
import { INTEGRITY_FILE, integrityOf } from "./integrity.ts";
import { listingOf } from "./listing.ts";
import { catalogueOf, kubewardenMetadata, METADATA_SECTION } from "./metadata.ts";
import { writeOutput } from "./output.ts";
import { type PolicyDefinition, readPolicies, readRules } from "./pack.ts";
import { readPackInfo } from "./pack-info.ts";
import { rulePage } from "./rule-page.ts";
import { SCHEMA_FILE, settingsSchema } from "./settings-schema.ts";
import { reasonUnfitForKubewarden, withCustomSection } from "./wasm-sections.ts";

export async function buildModule(
  root: string,
  policy: PolicyDefinition,
  mode: "release" | "draft",
): Promise<Uint8Array> {
  const bare = await compile(root, policy, mode);
  const unfit = reasonUnfitForKubewarden(bare);
  if (unfit) throw new UserError(`${policy.name} would not load in Kubewarden: ${unfit}`);
  const { message } = JSON.parse(new WapcGuest(new PolicyModule(policy.name, bare)).call("validate_settings", "{}"));
  if (message) throw new UserError(`policies/${policy.name}/policy.yaml: settings: ${message}`);
  const described = withCustomSection(bare, METADATA_SECTION, kubewardenMetadata(policy, readPackInfo(root)));
  const catalogued = withCustomSection(described, CATALOGUE_SECTION, catalogueOf(policy));
  return withCustomSection(catalogued, COVERAGE_SECTION, coverageOf(policy));
}

/** Writes nothing unless every module builds. */
export async function buildPack(root: string, onModule: (file: string, size: number) => void): Promise<void> {
  const rules = readRules(root);
  const pack = readPackInfo(root);
  const pages = Object.fromEntries(rules.map((rule) => [rule.name, rulePage(rule, readCases(root, rule))]));
  const files = new Map<string, Uint8Array | string>([[PAGES_FILE, `${JSON.stringify(pages)}\n`]]);
  files.set(SCHEMA_FILE, `${JSON.stringify(settingsSchema(rules), null, 1)}\n`);
  for (const policy of readPolicies(root, rules)) {
    const wasm = await buildModule(root, policy, "release");
    files.set(`${policy.name}.wasm`, wasm);
    for (const [file, text] of Object.entries(listingOf(policy, pack))) files.set(`${policy.name}/${file}`, text);
    onModule(`build/${policy.name}.wasm`, wasm.length);
  }
  files.set(INTEGRITY_FILE, `${JSON.stringify(integrityOf(files), null, 2)}\n`);
  writeOutput(join(root, "build"), files);
}
