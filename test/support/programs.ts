import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Why a test that needs these programs has to skip, or undefined if they are all on PATH. */
export function missingPrograms(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const missing = names.filter((name) => !folders.some((folder) => existsSync(join(folder, name))));
  return missing.map((name) => `${name} is not on PATH`).join("; ") || undefined;
}
