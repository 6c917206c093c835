/** Reads `policies` in wardpack.yaml. */

import { isPackName, SEVERITIES, type Severity } from "../model/catalogue.ts";
import { pointerOf } from "../util/json-pointer.ts";
import { isMap, isNonEmptyString, isString, type Settings } from "../util/values.ts";
import type { ConfigNode } from "./config-node.ts";
import { fromWorkingFolder } from "./path-keys.ts";

export const LONGEST_SECONDS = 60;
const KEYS = ["module", "settings", "name", "severity", "timeout"];

export const POLICY_NAME = /^[a-z0-9]+(-[a-z0-9]+)*$/;

export interface ListedPolicy {
  /** This is a name of the pack or a path from the working folder, as --policy takes it. */
  module: string;
  /** These three are for a foreign policy. */
  settings?: Settings;
  name?: string;
  severity?: Severity | "off";
  /** The limit is in seconds. */
  timeout?: number;
  /** This JSON pointer leads to its entry. A policy that only --policy names has none. */
  path?: string;
}

function moduleFromWorkingFolder(module: string, folder: string): string {
  if (isPackName(module) || module.includes("://")) return module;
  const path = fromWorkingFolder(folder, module);
  return isPackName(path) ? `./${path}` : path;
}

const isPolicyName = (value: unknown): value is string => isString(value) && POLICY_NAME.test(value);
const isTimeout = (value: unknown): value is number =>
  typeof value === "number" && value > 0 && value <= LONGEST_SECONDS;
/** YAML reads a bare `off` as false. */
const isSeverity = (value: unknown): value is Severity | "off" | false =>
  [...SEVERITIES, "off", false].includes(value as string);

function readEntry(entry: ConfigNode, folder: string): ListedPolicy {
  entry.refuseUnknownKeys(KEYS);
  const expected = "expected a policy's name, a module's path, or a map with one as its module";
  const module = (isMap(entry.value) ? entry.at("module") : entry).required(isNonEmptyString, expected);
  const settings = entry.at("settings").optional(isMap, "settings: expected a map");
  const name = entry.at("name").optional(isPolicyName, "name: expected lower-case words joined by hyphens");
  const severity = entry.at("severity").optional(isSeverity, "severity: expected off, info, warning or error");
  const seconds = `timeout: expected a number of seconds, above 0 and up to ${LONGEST_SECONDS}`;
  return {
    module: module ? moduleFromWorkingFolder(module, folder) : "",
    settings,
    name,
    severity: severity === false ? "off" : severity,
    timeout: entry.at("timeout").optional(isTimeout, seconds),
    path: pointerOf(entry.keys),
  };
}

export function readPolicyList(node: ConfigNode, folder: string): ListedPolicy[] {
  const expected = "expected a list of one or more modules, such as [all]";
  if (Array.isArray(node.value) && node.value.length === 0) node.refuse(expected);
  return node.items(expected).map((entry) => readEntry(entry, folder));
}
