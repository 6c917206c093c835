/** From a command's flags and wardpack.yaml to modules that are ready to run. */
import type { Arguments } from "../cli/command.ts";
import { type Config, findConfig, loadConfig } from "../config/config.ts";
import { configuredModules } from "../config/modules.ts";
import { configurePolicies, DEFAULT_POLICY, rulesKnownWith } from "../config/policies.ts";
import type { Settings } from "../config/settings.ts";
import { UserError } from "../errors.ts";
import { suggestion } from "../nearest.ts";
import type { RuleEntry } from "../runtime/catalogue.ts";
import { Checker } from "../runtime/checker.ts";
import { Checkouts } from "../runtime/checkouts.ts";
import { checkersOf, requireValidSettings } from "../runtime/foreign/checkers.ts";
import { PolicyModule, packModuleNames } from "../runtime/module.ts";
import type { ConfiguredPolicy } from "./check-set.ts";
import { requireSchemas } from "./crd/required.ts";

export interface Setup {
  config: Config;
  policies: ConfiguredPolicy[];
  /** The module that reads YAML for the host. */
  reader: PolicyModule;
  /** The file's settings, with those of the flags laid over them. */
  settings: Settings;
  isAdmission: boolean;
  /** Whether flags have left out rules that wardpack.yaml would run. */
  isNarrowed: boolean;
  /** Those of the modules and of the pack, any of which a user's files may name. */
  knownRules(): RuleEntry[];
}

const LEVELS = ["privileged", "baseline", "restricted"];

function podSecurityOf(typed: string): Settings {
  const [level = "", ...rest] = typed.split(":");
  const version = rest.length > 0 ? rest.join(":").replace(/^(?=\d)/, "v") : "latest";
  if (!LEVELS.includes(level)) {
    throw new UserError(`--pod-security takes ${LEVELS.join(", ")}, not "${level}"${suggestion(level, LEVELS)}`);
  }
  if (!/^(latest|v1\.(0|[1-9]\d*))$/.test(version)) {
    throw new UserError(`--pod-security takes a version such as ${level}:v1.34, not "${rest.join(":")}"`);
  }
  return { level, version };
}

function settingsFromFlags(given: Arguments): Settings {
  const [failOn, podSecurity] = [given.get("fail-on"), given.get("pod-security")];
  const kubernetesVersion = given.get("kubernetes-version");
  return {
    ...(failOn && { failOn }),
    ...(podSecurity && { podSecurity: podSecurityOf(podSecurity) }),
    ...(kubernetesVersion !== undefined && { kubernetesVersion }),
  };
}

/** `paths` are where the search for wardpack.yaml starts. */
export async function setUp(given: Arguments, paths: string[]): Promise<Setup> {
  const typed = given.all("policy");
  const checkouts = new Checkouts();
  // Only a module of the pack is trusted to read wardpack.yaml.
  const readerName = (typed.length === 1 && packModuleNames().find((name) => name === typed[0])) || DEFAULT_POLICY;
  const first = new Checker(PolicyModule.load(readerName), checkouts.hostCall);
  const config = await loadConfig(given.get("config") ?? findConfig(paths), first);
  const modules = await configuredModules(typed, config, first.module);
  const checkers = await checkersOf(modules, first, checkouts.hostCall);
  checkouts.add(config.repositories);
  const overrides = settingsFromFlags(given);
  const select = given.list("select");
  if (given.has("require-schemas")) requireSchemas(config.settings, select);
  const policies = await configurePolicies(checkers, config, {
    select,
    ignore: given.list("ignore"),
    admission: given.has("admission"),
    overrides,
  });
  for (const [index, chosen] of modules.entries())
    await requireValidSettings(policies[index] as ConfiguredPolicy, chosen, config);
  return {
    config,
    policies,
    reader: first.module,
    settings: { ...config.settings, ...overrides },
    isAdmission: given.has("admission"),
    isNarrowed: ["select", "ignore", "policy", "pod-security", "admission"].some((flag) => given.has(flag)),
    knownRules: rulesKnownWith(checkers, config),
  };
}
