// The export `wardpack/browser`.

import type { CommonOptions, Pack, Source } from "../api.ts";
import { loadInBrowser } from "./load.ts";

export type { Finding, Pack, Report, Rule, Severity, Source } from "../api.ts";
export { SettingsError } from "../api.ts";

export interface Options extends CommonOptions {
  /** CRDs to check custom resources against. */
  crds?: readonly Source[];
}

/** Loads every rule of the pack. Rejects with a `SettingsError` if an option is wrong. */
export function loadPack(options: Options = {}): Promise<Pack> {
  return loadInBrowser(options);
}
