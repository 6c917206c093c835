/** Loads modules from the disk, and gives each the evaluator that it needs. */

import type { Config } from "../config/config.ts";
import { ADMISSION_POLICY_RULE, DEFAULT_POLICY } from "../model/catalogue.ts";
import { type Evaluator, trustedEvaluator } from "../pipeline/evaluate.ts";
import type { LoadedModules, ModuleLoader } from "../pipeline/policies.ts";
import { Checker } from "../runtime/checker.ts";
import { hostCallOverCheckouts } from "../runtime/checkouts.ts";
import { PolicyModule } from "../runtime/module.ts";
import { once } from "../util/once.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type ChosenModule, configuredModules, givenPolicies, modulesLeftOut } from "./choose.ts";

export class DiskModules implements ModuleLoader {
  /** Only a built-in module is trusted to read the user's files. */
  readonly pack = once(() => PolicyModule.load(DEFAULT_POLICY));
  readonly #chosen = new WeakMap<Config["policies"], Promise<ChosenModule[]>>();

  readonly newReader = (): Checker => new Checker(this.pack());

  /** Compiles the modules of one list under `policies` once. */
  choose(names: string[], config: Config): Promise<ChosenModule[]> {
    const chosen = this.#chosen.get(config.policies) ?? configuredModules(names, config, this.pack);
    this.#chosen.set(config.policies, chosen);
    return chosen;
  }

  async load(names: string[], config: Config, workspace?: Workspace): Promise<LoadedModules> {
    const chosen = await this.choose(names, config);
    const given = await givenPolicies(names, config, this.newReader);
    if (!given) return this.evaluatorsOf(chosen, config, workspace);
    // Where no listed module can run the policies, `all` is added for that one rule.
    const listed = given.areAlone ? [] : chosen;
    const hasRule = listed.some(({ module }) =>
      module.catalogue.rules.some(({ name }) => name === ADMISSION_POLICY_RULE),
    );
    const added = hasRule ? [] : [{ module: this.pack(), listed: { module: DEFAULT_POLICY } }];
    const loaded = await this.evaluatorsOf([...listed, ...added], config, workspace);
    return { ...loaded, admissionPolicies: { objects: given.objects, runner: loaded.evaluators[listed.length] } };
  }

  async evaluatorsOf(chosen: ChosenModule[], config: Config, workspace?: Workspace): Promise<LoadedModules> {
    const hostCall = hostCallOverCheckouts(config.repositories, workspace);
    const evaluatorOf = async ({ module, listed }: ChosenModule): Promise<Evaluator> => {
      if (!module.limits) return trustedEvaluator(module, () => new Checker(module, hostCall));
      if (!module.isForeign)
        return new (await import("../foreign/user-checker.ts")).UserChecker(module, this.pack(), hostCall);
      const { ForeignChecker } = await import("../foreign/foreign-checker.ts");
      return new ForeignChecker(module, this.pack(), listed, config);
    };
    const modules = chosen.map(({ module }) => module);
    const knownRules = once(() =>
      [...new Set([...modules, this.pack(), ...modulesLeftOut(config, modules, this.pack)])].flatMap(
        ({ catalogue }) => catalogue.rules,
      ),
    );
    return { evaluators: await Promise.all(chosen.map(evaluatorOf)), knownRules };
  }
}
