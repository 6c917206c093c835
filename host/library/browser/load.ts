/** Loads the pack in a browser, for the export and for the playground. */

import type { Delivery } from "../../model/deployment.ts";
import { isListOf } from "../../util/values.ts";
import { EMPTY_WORKSPACE } from "../../workspace/workspace.ts";
import type { CommonOptions, Pack, Source } from "../api.ts";
import { isSource } from "../inputs.ts";
import { COMMON_OPTIONS, type OptionShapes, requireOptions } from "../options.ts";
import { packOf } from "../pack.ts";
import { configOfSettings, withSettingsErrors } from "../settings.ts";
import { loadComponent } from "./component.ts";

const OPTIONS: OptionShapes = { ...COMMON_OPTIONS, crds: ["a list of { file, text }", isListOf(isSource)] };

export function loadInBrowser(
  options: CommonOptions & { crds?: readonly Source[] },
  delivery?: Delivery,
): Promise<Pack> {
  return withSettingsErrors(options, async () => {
    requireOptions(options, OPTIONS);
    const modules = await loadComponent();
    const config = await configOfSettings(options.settings, modules.newReader());
    return packOf({ workspace: EMPTY_WORKSPACE, modules, config, crds: options.crds ?? [], delivery }, options);
  });
}
