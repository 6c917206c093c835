/** Writes wardpack.yaml, and says what to do next. */

import { existsSync, lstatSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { printBaseline } from "../../baseline/format.ts";
import { CONFIG_NAMES } from "../../config/config.ts";
import { BASELINE_FILE, configText } from "../../init/config-text.ts";
import { carryOverAll } from "../../init/other-tools.ts";
import { type RepositorySettings, type Survey, survey } from "../../init/repository/survey.ts";
import { migrationSummary, nextSteps, surveySummary } from "../../init/summary.ts";
import { DEFAULT_POLICY } from "../../model/catalogue.ts";
import { lazyRemote } from "../../remote/lazy.ts";
import { printNote } from "../../report/output.ts";
import { Checker } from "../../runtime/checker.ts";
import { PolicyModule } from "../../runtime/module.ts";
import { causeOfWriting, writeAtomically } from "../../system/atomic-write.ts";
import { Disk } from "../../system/disk.ts";
import { orUserError, UserError } from "../../util/errors.ts";
import { printable } from "../../util/printable.ts";
import { Overlay } from "../../workspace/overlay.ts";
import type { Arguments } from "../flags/command.ts";
import { pipelineFor } from "./pipeline.ts";

function write(file: string, text: string): void {
  orUserError(`cannot write ${file}`, () => writeAtomically(file, [text]), causeOfWriting);
}

/** A mistake elsewhere, as in the settings of a folder below, does not keep the file from being written. */
async function surveyOf(
  folder: string,
  file: string,
  textWith: (settings: RepositorySettings) => string,
  given: Arguments,
): Promise<Survey | undefined> {
  const disk = new Disk();
  try {
    return await survey({
      folder,
      workspace: disk,
      remote: lazyRemote({ allowsRemote: false }),
      isOffline: given.has("offline"),
      pipelineWith(settings, services) {
        const workspace = Overlay.withFiles(disk, [[file, Buffer.from(textWith(settings))]]);
        return pipelineFor(given, { workspace, services, options: { baseline: { action: "none" } } });
      },
    });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    printNote(`the settings are not fitted to the repository, which cannot be checked: ${error.message}`);
    return undefined;
  }
}

/** Gives what to tell the user. */
export async function initialise(folder: string, given: Arguments): Promise<string> {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) throw new UserError(`${folder} is not a folder`);
  const [usual = "", ...others] = CONFIG_NAMES.map((name) => join(folder, name));
  const existing = [usual, ...others].find((file) => lstatSync(file, { throwIfNoEntry: false }));
  if (existing && !given.has("force")) throw new UserError(`${existing} exists already; --force replaces it`);

  const checker = new Checker(PolicyModule.load(DEFAULT_POLICY));
  const { migration, sources } = await carryOverAll(folder, given.get("from"), checker);
  const file = existing ?? usual;
  const textWith = (settings?: RepositorySettings): string =>
    configText(migration, sources.map((source) => basename(source)).join(", "), settings);
  const found = await surveyOf(folder, file, textWith, given);

  // An empty baseline hides nothing, and the settings can name it at once.
  const baseline = join(folder, BASELINE_FILE);
  if (found && (found.hasFailingFindings || found.remote.length > 0)) found.settings.baseline = BASELINE_FILE;
  const startsBaseline = found?.settings.baseline && !lstatSync(baseline, { throwIfNoEntry: false });
  if (startsBaseline) write(baseline, printBaseline([]));
  write(file, textWith(found?.settings));

  return [
    `Wrote ${printable(file)}${startsBaseline ? `, and an empty ${printable(baseline)}` : ""}.\n`,
    migration ? migrationSummary(migration, sources.join(", ")) : "",
    found ? surveySummary(found) : "",
    `\nNext${resolve(folder) === process.cwd() ? "" : `, in ${printable(folder)}`}:\n${nextSteps(found)}`,
  ].join("");
}
