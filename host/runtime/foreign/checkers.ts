/** Gives each module the checker that it needs. A run of the pack's modules loads nothing more. */
import type { ConfiguredPolicy } from "../../check/check-set.ts";
import { type Config, settingsError } from "../../config/config.ts";
import { type ChosenModule, DEFAULT_POLICY } from "../../config/modules.ts";
import { UserError } from "../../errors.ts";
import { Checker } from "../checker.ts";
import { PolicyModule } from "../module.ts";
import type { HostCall } from "../wapc.ts";
import type { ForeignChecker } from "./foreign-checker.ts";

/** `reader` is of a module of the pack. */
export async function checkersOf(modules: ChosenModule[], reader: Checker, hostCall: HostCall): Promise<Checker[]> {
  const pack = (): PolicyModule =>
    reader.module.label === DEFAULT_POLICY ? reader.module : PolicyModule.load(DEFAULT_POLICY);
  const checkerOf = async ({ module, listed }: ChosenModule): Promise<Checker> => {
    if (!module.limits) return module === reader.module ? reader : new Checker(module, hostCall);
    if (!module.isForeign) return new (await import("./user-checker.ts")).UserChecker(module, pack(), hostCall);
    return new (await import("./foreign-checker.ts")).ForeignChecker(module, pack(), listed.settings ?? {});
  };
  return Promise.all(modules.map(checkerOf));
}

/** Throws if a foreign policy refuses its settings. */
export async function requireValidSettings(
  { checker, settings, options }: ConfiguredPolicy,
  { module, listed }: ChosenModule,
  config: Config,
): Promise<void> {
  const complaint = (checker as Partial<Pick<ForeignChecker, "settingsComplaint">>).settingsComplaint?.(
    settings,
    options,
  );
  if (complaint === undefined) return;
  const hint = listed.settings ? "" : "; give it some under policies in wardpack.yaml";
  const message = `${module.label} refuses ${listed.settings ? "its settings" : "to run without settings"}: ${complaint}${hint}`;
  if (!listed.path) throw new UserError(message);
  throw await settingsError(config.text, [
    { message, path: listed.settings ? `${listed.path}/settings` : listed.path },
  ]);
}
