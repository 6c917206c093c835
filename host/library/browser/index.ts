// The export `wardpack/browser`.
import type { CommonOptions, Pack, Source } from "../api.ts";
import { isSource } from "../inputs.ts";
import { COMMON_OPTIONS, listOf, type OptionShapes, requireOptions } from "../options.ts";
import { definitionsIn, packOf } from "../pack.ts";
import { configOf, withSettingsErrors } from "../settings.ts";
import { loadComponent } from "./component.ts";

export type { Finding, Pack, Report, Rule, Severity, Source } from "../api.ts";
export { SettingsError } from "../api.ts";

export interface Options extends CommonOptions {
  /** CRDs to check custom resources against. */
  crds?: readonly Source[];
}

const OPTIONS: OptionShapes = { ...COMMON_OPTIONS, crds: ["a list of { file, text }", listOf(isSource)] };

/** Loads every rule of the pack. Rejects with a `SettingsError` if an option is wrong. */
export function loadPack(options: Options = {}): Promise<Pack> {
  return withSettingsErrors(options, async () => {
    requireOptions(options, OPTIONS);
    const definitions = (options.crds ?? []).map(definitionsIn);
    const newChecker = await loadComponent();
    const reader = newChecker();
    const config = await configOf(options.settings, reader);
    return packOf({ instantiate: async () => [newChecker()], reader, config, definitions }, options);
  });
}
