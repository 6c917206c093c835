/** `policies` in wardpack.yaml. */

import { relative, resolve } from "node:path";
import { isPackName, SEVERITIES, type Severity } from "../model/catalogue.ts";
import type { SettingsProblem } from "../model/records.ts";
import { suggestion } from "../util/nearest.ts";
import { isMap, type Settings } from "../util/values.ts";

export const LONGEST_SECONDS = 60;
const KEYS = ["module", "settings", "name", "severity", "timeout"];

export const POLICY_NAME = /^[a-z0-9]+(-[a-z0-9]+)*$/;

export interface ListedPolicy {
  /** As --policy takes it: a name of the pack, or a path from the working folder. */
  module: string;
  /** These three are for a foreign policy. */
  settings?: Settings;
  name?: string;
  severity?: Severity | "off";
  /** In seconds. */
  timeout?: number;
  /** A JSON pointer to its entry. Absent if only --policy names it. */
  path?: string;
}

function fromWorkingFolder(module: string, folder: string): string {
  if (isPackName(module) || module.includes("://")) return module;
  const path = relative(".", resolve(folder, module)) || ".";
  return isPackName(path) ? `./${path}` : path;
}

function readEntry(entry: unknown, folder: string, refuse: (key: string, message: string) => void): ListedPolicy {
  const written = isMap(entry) ? entry : { module: entry };
  const [module, settings, name, given, timeout] = KEYS.map((key) => written[key] ?? undefined);
  // YAML reads a bare `off` as false.
  const severity = given === false ? "off" : given;
  for (const key of Object.keys(written).filter((key) => !KEYS.includes(key)))
    refuse(key, `unknown key "${key}"${suggestion(key, KEYS, `; expected ${KEYS.join(", ")}`)}`);
  const isNamed = typeof module === "string" && module !== "";
  if (!isNamed) refuse("module", "expected a policy's name, a module's path, or a map with one as its module");
  if (settings !== undefined && !isMap(settings)) refuse("settings", "settings: expected a map");
  if (name !== undefined && (typeof name !== "string" || !POLICY_NAME.test(name)))
    refuse("name", "name: expected lower-case words joined by hyphens");
  if (severity !== undefined && ![...SEVERITIES, "off"].includes(severity as string))
    refuse("severity", "severity: expected off, info, warning or error");
  if (timeout !== undefined && !(typeof timeout === "number" && timeout > 0 && timeout <= LONGEST_SECONDS))
    refuse("timeout", `timeout: expected a number of seconds, above 0 and up to ${LONGEST_SECONDS}`);
  return {
    module: isNamed ? fromWorkingFolder(module, folder) : "",
    settings,
    name,
    severity,
    timeout,
  } as ListedPolicy;
}

export function readPolicyList(written: unknown, folder: string, problems: SettingsProblem[]): ListedPolicy[] {
  if (written === undefined || written === null) return [];
  if (!Array.isArray(written) || written.length === 0) {
    problems.push({ message: "policies: expected a list of one or more modules, such as [all]", path: "/policies" });
    return [];
  }
  return written.map((entry, index) => {
    const path = `/policies/${index}`;
    const refuse = (key: string, message: string): void => {
      problems.push({ message: `policies: ${message}`, path: isMap(entry) ? `${path}/${key}` : path });
    };
    return { ...readEntry(entry, folder, refuse), path };
  });
}
