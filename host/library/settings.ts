/** Reads the option `settings` as a wardpack.yaml that lies in no folder. */

import { type Config, emptyConfig, FILE_KEYS, readSettings, settingsError } from "../config/config.ts";
import type { Reader } from "../model/checker.ts";
import { SourceText } from "../model/source-text.ts";
import { orUserError, UserError } from "../util/errors.ts";
import { isString } from "../util/values.ts";
import { type CommonOptions, SettingsError } from "./api.ts";
import { jsonOf } from "./json.ts";

const NAME = "settings";
const PLACE = new RegExp(`^${NAME}:\\d+:\\d+: `, "gm");

export async function configOfSettings(settings: CommonOptions["settings"], reader: Reader): Promise<Config> {
  const text = isString(settings) ? settings : orUserError(NAME, () => jsonOf(settings ?? {}));
  const document = await readSettings(new SourceText(NAME, Buffer.from(text)), reader);
  const problems = FILE_KEYS.filter((key) => key in document.value).map((key) => {
    return { message: `${key}: this key is about files, so only a wardpack.yaml on disk can have it`, path: `/${key}` };
  });
  if (problems.length > 0) throw await settingsError(document, problems);
  return { ...emptyConfig(), document, settings: document.value };
}

/** Runs `load`, and turns the command's complaints into the library's. */
export async function withSettingsErrors<T>(options: CommonOptions, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const message = error.message.replaceAll("\nerror: ", "\n");
    // An object has no lines.
    throw new SettingsError(typeof options?.settings === "string" ? message : message.replace(PLACE, ""));
  }
}
