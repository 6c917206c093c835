/** Loads the modules that --policy or wardpack.yaml chooses. None of their code is run. */

import { realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type Config, settingsError } from "../config/config.ts";
import type { ListedPolicy } from "../config/policy-list.ts";
import { DEFAULT_POLICY, isPackName, type RuleEntry, rulesInGroup, rulesOf } from "../model/catalogue.ts";
import { modulesAt } from "../runtime/build-folder.ts";
import type { Checker } from "../runtime/checker.ts";
import { annotationOf, metadataOf } from "../runtime/metadata.ts";
import { moduleFileOf, PolicyModule } from "../runtime/module.ts";
import { requireWapc } from "../runtime/wapc.ts";
import { UserError } from "../util/errors.ts";
import { namesPolicyFiles, readPolicyFiles, requirePolicies } from "./admission-policies.ts";

/** Every foreign policy is in this category. */
const CATEGORY = "kubewarden";
const LARGEST_MODULE = 256 * 2 ** 20;

export interface ChosenModule {
  /** A foreign module has a catalogue too, with itself as the only rule. */
  module: PolicyModule;
  listed: ListedPolicy;
}

function realFileOf(nameOrFile: string): string {
  try {
    return realpathSync(moduleFileOf(nameOrFile));
  } catch {
    return resolve(nameOrFile);
  }
}

/** A build folder stands for its modules. A bare word in the file is never a folder. */
function entriesOf(listed: ListedPolicy): ListedPolicy[] {
  return isPackName(listed.module) ? [listed] : modulesAt(listed.module).map((module) => ({ ...listed, module }));
}

/** Gives what `work` gives, or nothing if the user's module is at fault. */
function orNothing<T>(work: () => T[]): T[] {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

function distinct(entries: ListedPolicy[]): ListedPolicy[] {
  const keys = entries.map(({ module, settings, name }) => JSON.stringify([realFileOf(module), settings, name]));
  return entries.filter((_, index) => keys.indexOf(keys[index] as string) === index);
}

/** Gives what --policy names, with the file's entries for the same modules. */
function entriesTyped(typed: string[], { policies }: Config): ListedPolicy[] {
  const listed = policies.flatMap((entry) => orNothing(() => entriesOf(entry)));
  return typed.flatMap(modulesAt).flatMap((module) => {
    const entries = listed.filter((entry) => realFileOf(entry.module) === realFileOf(module));
    return entries.length > 0 ? entries.map((entry) => ({ ...entry, module })) : [{ module }];
  });
}

/** A repository must not be able to make a check read a device. */
function requirePlainFile({ module }: ListedPolicy): void {
  const stats = isPackName(module) ? undefined : statSync(module, { throwIfNoEntry: false });
  if (stats && !(stats.isFile() && stats.size <= LARGEST_MODULE))
    throw new UserError(`${module} is not a file of at most 256 MiB`);
}

function isTaken(rules: RuleEntry[], name: string): boolean {
  return name === CATEGORY || rulesInGroup(rules, name).length > 0 || rules.some((rule) => rule.name === name);
}

function nameOf({ module, listed }: ChosenModule, taken: RuleEntry[]): string {
  const title = annotationOf(module, "title") ?? basename(module.label, ".wasm");
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? ["policy"];
  const own = words.join("-").slice(0, 63).replace(/-$/, "");
  const ours = taken.filter(({ category }) => category !== CATEGORY);
  const name = listed.name ?? (isTaken(ours, own) ? `${own}-policy` : own);
  if (!isTaken(taken, name)) return name;
  throw new UserError(
    `the name "${name}" is taken; give ${module.label} another, as its name under policies in wardpack.yaml`,
  );
}

/** `taken` are the rules whose names it cannot have. */
function describeForeign(chosen: ChosenModule, taken: RuleEntry[]): void {
  const { module, listed } = chosen;
  if (metadataOf(module).policyType === "raw")
    throw new UserError(`${module.label} is a raw policy, which takes no Kubernetes objects`);
  const name = nameOf(chosen, taken);
  const summary = annotationOf(module, "description")?.replace(/\s+/g, " ") ?? "A Kubewarden policy.";
  const rule = {
    name,
    category: CATEGORY,
    severity: listed.severity ?? "error",
    aliases: [],
    summary,
    filesOnly: false,
  };
  module.catalogue = { policy: name, rules: [rule] };
}

function load(listed: ListedPolicy, pack: () => PolicyModule): ChosenModule {
  if (listed.path) requirePlainFile(listed);
  const module = listed.module === DEFAULT_POLICY ? pack() : PolicyModule.load(listed.module, listed.timeout);
  if (module.limits) requireWapc(module);
  const misplaced = (["settings", "name", "severity"] as const).find((key) => listed[key] !== undefined);
  if (misplaced && !module.isForeign)
    throw new UserError(
      `"${misplaced}" is for foreign policies, and wardpack built ${module.label}; set its rules under rules`,
    );
  return { module, listed };
}

/** Does `work`, and reports a failure at the entry's place in the settings. */
async function placedIn<T>(config: Config, { path }: ListedPolicy, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!path || !(error instanceof UserError)) throw error;
    throw await settingsError(config.document, [{ message: error.message, path }]);
  }
}

export interface GivenPolicies {
  /** These are the ValidatingAdmissionPolicies, their bindings and their parameters. */
  objects: object[];
  /** --policy asks for them and for no module. Settings that name no module keep `all`, which nobody means to lose. */
  areAlone: boolean;
}

/** Gives the entries for admission policies that `typed` has, or else those of the settings. */
export function listedPolicyFiles(typed: string[], config: Config): { entries: ListedPolicy[]; areAlone: boolean } {
  const all: ListedPolicy[] = typed.length > 0 ? typed.map((module) => ({ module })) : config.policies;
  const entries = all.filter(({ module }) => namesPolicyFiles(module, typed.length > 0));
  return { entries, areAlone: entries.length > 0 && entries.length === typed.length };
}

export async function givenPolicies(
  typed: string[],
  config: Config,
  newReader: () => Checker,
): Promise<GivenPolicies | undefined> {
  const { entries, areAlone } = listedPolicyFiles(typed, config);
  const objects: object[] = [];
  for (const listed of entries) {
    const read = (): Promise<object[]> => {
      const misplaced = (["settings", "name", "severity", "timeout"] as const).find((key) => listed[key] !== undefined);
      if (misplaced)
        throw new UserError(`"${misplaced}" is for modules, and ${listed.module} holds admission policies`);
      return readPolicyFiles(listed.module, newReader());
    };
    objects.push(...(await placedIn(config, listed, read)));
  }
  const [first] = entries;
  if (!first) return undefined;
  await placedIn(config, first, () => requirePolicies(objects, first.module));
  return { objects, areAlone };
}

/** Gives the modules that `typed` names, or else those of the settings. `pack` gives `all`, compiled only once. */
export async function configuredModules(
  typed: string[],
  config: Config,
  pack: () => PolicyModule,
): Promise<ChosenModule[]> {
  const placed = <T>(listed: ListedPolicy, work: () => T): Promise<T> => placedIn(config, listed, work);
  const chosen: ChosenModule[] = [];
  const entries = entriesTyped(
    typed.filter((path) => !namesPolicyFiles(path, true)),
    config,
  );
  for (const entry of typed.length > 0 ? [] : config.policies.filter(({ module }) => !namesPolicyFiles(module, false)))
    entries.push(...(await placed(entry, () => entriesOf(entry))));
  for (const listed of entries.length > 1 ? distinct(entries) : [entries[0] ?? { module: DEFAULT_POLICY }])
    chosen.push(await placed(listed, () => load(listed, pack)));
  const foreign = chosen.filter(({ module }) => module.limits && module.isForeign);
  if (foreign.length === 0) return chosen;
  const taken = rulesOf([pack(), ...chosen.flatMap(({ module }) => (module.isForeign ? [] : [module]))]);
  for (const each of foreign) {
    await placed(each.listed, () => describeForeign(each, taken));
    taken.push(...each.module.catalogue.rules);
  }
  return chosen;
}

/** Gives the listed modules that --policy has replaced. One that cannot be loaded is left out, and stops nothing. */
export function modulesLeftOut(
  { policies }: Config,
  running: PolicyModule[],
  pack: () => PolicyModule,
): PolicyModule[] {
  const files = new Set(running.map(({ label }) => realFileOf(label)));
  const described = (listed: ListedPolicy): PolicyModule[] => {
    const chosen = load(listed, pack);
    if (chosen.module.isForeign) describeForeign(chosen, rulesOf([pack()]));
    return [chosen.module];
  };
  return policies
    .flatMap((entry) => orNothing(() => entriesOf(entry)))
    .filter(({ module }) => !isPackName(module) && !namesPolicyFiles(module, false) && !files.has(realFileOf(module)))
    .flatMap((listed) => orNothing(() => described(listed)));
}
