/** The option `settings`, read as a wardpack.yaml that lies in no folder. */
import { readValues } from "../check/documents.ts";
import { type Config, FILE_KEYS, settingsError } from "../config/config.ts";
import { isMap } from "../config/settings.ts";
import { causeOf, UserError } from "../errors.ts";
import { SourceText } from "../input/source-text.ts";
import type { Checker } from "../runtime/checker.ts";
import { type CommonOptions, SettingsError } from "./api.ts";
import { jsonOf } from "./json.ts";

const NAME = "settings";
const PLACE = new RegExp(`^${NAME}:\\d+:\\d+: `, "gm");

const WITHOUT_FILES: Omit<Config, "settings"> = {
  folder: "",
  exclude: [],
  charts: new Map(),
  crds: [],
  repositories: new Map(),
  ignores: [],
  policies: [],
};

function textOf(settings: CommonOptions["settings"] = {}): string {
  try {
    return typeof settings === "string" ? settings : jsonOf(settings);
  } catch (error) {
    throw new UserError(`${NAME}: ${causeOf(error)}`);
  }
}

export async function configOf(settings: CommonOptions["settings"], reader: Checker): Promise<Config> {
  const text = new SourceText(NAME, Buffer.from(textOf(settings)));
  const refusal = (message: string, offset: number): UserError => {
    const { line, column } = text.position(offset);
    return new UserError(`${NAME}:${line}:${column}: ${message}`);
  };
  const [value = {}, ...others] = await readValues(reader, text.bytes, refusal);
  if (others.length > 0) throw refusal(`it holds ${others.length + 1} documents, and should hold one`, 0);
  if (!isMap(value)) throw refusal("expected a map of settings", 0);
  const problems = FILE_KEYS.filter((key) => key in value).map((key) => {
    return { message: `${key}: this key is about files, so only a wardpack.yaml on disk can have it`, path: `/${key}` };
  });
  if (problems.length > 0) throw await settingsError(text, problems);
  return { ...WITHOUT_FILES, text, settings: value };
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
