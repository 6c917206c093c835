/** Reads the keys of wardpack.yaml that tell renderers what the repository does not. */

import { isListOf, isMap, isNonEmptyString, isString } from "../util/values.ts";
import type { ConfigNode } from "./config-node.ts";

export const VARIABLE_NAME = /^[_A-Za-z]\w*$/;

export function readVariables(node: ConfigNode): Map<string, string> {
  const variables = new Map<string, string>();
  for (const name of Object.keys(node.optional(isMap, "expected a map from names to values") ?? {})) {
    if (!VARIABLE_NAME.test(name)) node.at(name).refuse("a name has only letters, digits and underscores");
    variables.set(name, node.at(name).required(isString, "expected text; put the value in quotes") ?? "");
  }
  return variables;
}

export function readApiVersions(node: ConfigNode): string[] {
  return node.optional(isListOf(isNonEmptyString), "expected a list such as [monitoring.coreos.com/v1]") ?? [];
}
