// The export `wardpack/browser`.

import { isListOf } from "../../util/values.ts";
import { EMPTY_WORKSPACE } from "../../workspace/workspace.ts";
import type { CommonOptions, Pack, Source } from "../api.ts";
import { isSource } from "../inputs.ts";
import { COMMON_OPTIONS, type OptionShapes, requireOptions } from "../options.ts";
import { packOf } from "../pack.ts";
import { configOfSettings, withSettingsErrors } from "../settings.ts";
import { loadComponent } from "./component.ts";

export type { Finding, Pack, Report, Rule, Severity, Source } from "../api.ts";
export { SettingsError } from "../api.ts";

export interface Options extends CommonOptions {
  /** CRDs to check custom resources against. */
  crds?: readonly Source[];
}

const OPTIONS: OptionShapes = { ...COMMON_OPTIONS, crds: ["a list of { file, text }", isListOf(isSource)] };

/** Loads every rule of the pack. Rejects with a `SettingsError` if an option is wrong. */
export function loadPack(options: Options = {}): Promise<Pack> {
  return withSettingsErrors(options, async () => {
    requireOptions(options, OPTIONS);
    const modules = await loadComponent();
    const config = await configOfSettings(options.settings, modules.newReader());
    return packOf({ workspace: EMPTY_WORKSPACE, modules, config, crds: options.crds ?? [] }, options);
  });
}
