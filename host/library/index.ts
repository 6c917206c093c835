// This is the package's export.

import { loadConfig } from "../config/config.ts";
import { DiskModules } from "../modules/loader.ts";
import { Disk } from "../system/disk.ts";
import { UserError } from "../util/errors.ts";
import { isUrl } from "../util/url.ts";
import { isListOf, isNonEmptyString } from "../util/values.ts";
import { STANDARD_INPUT } from "../workspace/workspace.ts";
import type { CommonOptions, Pack, Source } from "./api.ts";
import { isSource } from "./inputs.ts";
import { COMMON_OPTIONS, type OptionShapes, requireOptions } from "./options.ts";
import { packOf } from "./pack.ts";
import { configOfSettings, withSettingsErrors } from "./settings.ts";

export type { Finding, Pack, Report, Rule, Severity, Source } from "./api.ts";
export { SettingsError } from "./api.ts";

export interface Options extends CommonOptions {
  /** The wardpack.yaml at this path takes the place of `settings`. None is looked for. */
  config?: string;
  /** These modules run instead of `all`, or of those that `config` lists. Each is a name of the pack's, or a path. */
  policies?: readonly string[];
  /** Custom resources are checked against these CRDs. Each is the path of a file or a folder, or a text. */
  crds?: readonly (string | Source)[];
}

/** A library reads neither the network nor its program's standard input. */
function isPath(value: unknown): value is string {
  return isNonEmptyString(value) && value !== STANDARD_INPUT && !isUrl(value);
}

const OPTIONS: OptionShapes = {
  ...COMMON_OPTIONS,
  config: ["the path of a wardpack.yaml", isPath],
  policies: ["a list of one or more modules", isListOf(isNonEmptyString, 1)],
  crds: [
    "a list of paths or { file, text }",
    isListOf((item): item is string | Source => isPath(item) || isSource(item)),
  ],
};

/** Loads the rules. Rejects with a `SettingsError` if an option, or a file that one names, is wrong. */
export function loadPack(options: Options = {}): Promise<Pack> {
  return withSettingsErrors(options, async () => {
    requireOptions(options, OPTIONS);
    const { config: file, settings, policies, crds = [] } = options;
    if (file !== undefined && settings !== undefined) throw new UserError("give either config or settings, not both");
    const [workspace, modules] = [new Disk(), new DiskModules()];
    const reader = modules.newReader();
    const config = await (file === undefined
      ? configOfSettings(settings, reader)
      : loadConfig(workspace, file, reader));
    return packOf({ workspace, modules, config, policies, crds }, options);
  });
}
