// The package's export.
import { Baseline } from "../check/baseline/baseline.ts";
import { definitionSources, isUrl } from "../check/crd/sources.ts";
import type { Results } from "../check/results.ts";
import { loadConfig } from "../config/config.ts";
import { type ChosenModule, configuredModules, DEFAULT_POLICY } from "../config/modules.ts";
import { UserError } from "../errors.ts";
import { STANDARD_INPUT } from "../input/read.ts";
import { Checker } from "../runtime/checker.ts";
import { Checkouts } from "../runtime/checkouts.ts";
import { checkersOf, requireValidSettings } from "../runtime/foreign/checkers.ts";
import { PolicyModule } from "../runtime/module.ts";
import type { CommonOptions, Pack, Source } from "./api.ts";
import { isSource } from "./inputs.ts";
import { COMMON_OPTIONS, isName, listOf, type OptionShapes, requireOptions } from "./options.ts";
import { definitionsIn, type Parts, packOf } from "./pack.ts";
import { configOf, withSettingsErrors } from "./settings.ts";

export type { Finding, Pack, Report, Rule, Severity, Source } from "./api.ts";
export { SettingsError } from "./api.ts";

export interface Options extends CommonOptions {
  /** The path of a wardpack.yaml, in place of `settings`. None is looked for. */
  config?: string;
  /** The modules to run instead of `all`, or of those that `config` lists: names of the pack's, or paths. */
  policies?: readonly string[];
  /** CRDs to check custom resources against: paths of files or folders, or their text. */
  crds?: readonly (string | Source)[];
}

/** A library reads neither the network nor its program's standard input. */
function isPath(value: unknown): boolean {
  return isName(value) && value !== STANDARD_INPUT && !isUrl(value);
}

const OPTIONS: OptionShapes = {
  ...COMMON_OPTIONS,
  config: ["the path of a wardpack.yaml", isPath],
  policies: ["a list of one or more modules", (value) => listOf(isName)(value) && (value as string[]).length > 0],
  crds: ["a list of paths or { file, text }", listOf((item) => isPath(item) || isSource(item))],
};

/** A caller may give any part of the files, so no entry is called stale. */
function baselineIn(file: string, reader: PolicyModule): (results: Results) => void {
  const baseline = new Baseline({ file, action: "read" }, reader);
  const no = (): boolean => false;
  return (results) => baseline.apply(results, { isInFile: () => true, hasFile: no, hasObject: no, hasPlaceOf: no });
}

/** Loads the rules. Rejects with a `SettingsError` if an option, or a file that one names, is wrong. */
export function loadPack(options: Options = {}): Promise<Pack> {
  return withSettingsErrors(options, async () => {
    requireOptions(options, OPTIONS);
    const { config: file, settings, policies = [], crds = [], admission } = options;
    if (file !== undefined && settings !== undefined) throw new UserError("give either config or settings, not both");
    const checkouts = new Checkouts();
    const pack = PolicyModule.load(DEFAULT_POLICY);
    const newReader = (): Checker => new Checker(pack, checkouts.hostCall);
    const reader = newReader();
    const config = await (file === undefined ? configOf(settings, reader) : loadConfig(file, reader));
    const modules = await configuredModules([...policies], config, pack);
    checkouts.add(config.repositories);
    const paths = [...config.crds, ...crds.filter(isName)];
    const parts: Parts = {
      reader,
      config,
      definitions: [...(await definitionSources(paths, [])), ...crds.filter(isSource).map(definitionsIn)],
      instantiate: () => checkersOf(modules, newReader(), checkouts.hostCall),
      async requireValid(configured) {
        for (const [index, policy] of configured.entries())
          await requireValidSettings(policy, modules[index] as ChosenModule, config);
      },
      applyBaseline: config.baseline && !admission ? baselineIn(config.baseline, pack) : undefined,
    };
    return packOf(parts, options);
  });
}
