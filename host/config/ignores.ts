/** `ignores` and `baseline` in wardpack.yaml. */

import { relative, resolve } from "node:path";
import type { SettingsProblem } from "../model/records.ts";
import { suggestion } from "../util/nearest.ts";
import { isMap } from "../util/values.ts";

const KEYS = ["paths", "rules", "reason"];

export interface PathIgnore {
  paths: string[];
  rules: string[];
  reason: string;
}

function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === "string" && item !== "");
}

function readEntry(entry: unknown, refuse: (key: string, message: string) => void): PathIgnore {
  const written = isMap(entry) ? entry : {};
  const { paths, rules = ["all"] } = written;
  const reason = written.reason ?? "";
  for (const key of Object.keys(written).filter((key) => !KEYS.includes(key)))
    refuse(key, `unknown key "${key}"${suggestion(key, KEYS, `; expected ${KEYS.join(", ")}`)}`);
  if (!isTextList(paths)) refuse("paths", "expected paths, a list of patterns as in .gitignore");
  if (!isTextList(rules)) refuse("rules", "rules: expected a list of rule names");
  if (typeof reason !== "string") refuse("reason", "reason: expected text");
  return { paths, rules, reason } as PathIgnore;
}

export function readIgnores(written: unknown, problems: SettingsProblem[]): PathIgnore[] {
  const entries = written ?? [];
  if (!Array.isArray(entries)) {
    problems.push({ message: "ignores: expected a list of entries with paths, rules and reason", path: "/ignores" });
    return [];
  }
  return entries.map((entry, index) =>
    readEntry(entry, (key, message) =>
      problems.push({ message: `ignores: ${message}`, path: `/ignores/${index}/${key}` }),
    ),
  );
}

/** From the working folder. */
export function readBaselinePath(written: unknown, folder: string, problems: SettingsProblem[]): string | undefined {
  if (typeof written === "string" && written !== "") return relative(".", resolve(folder, written));
  if (written !== undefined && written !== null)
    problems.push({ message: "baseline: expected the path of a file", path: "/baseline" });
  return undefined;
}
