/** Reads the values of other tools' configuration, where a list or a switch may also be written as text. */

import type { ConfigNode } from "../../config/config-node.ts";
import { isMap, isString, type Settings } from "../../util/values.ts";

function refuse(node: ConfigNode, expected: string): undefined {
  if (node.isSet) node.refuse(`expected ${expected}`, node.keys.join(".") || "the file");
}

export function readMap(node: ConfigNode): Settings {
  return (isMap(node.value) ? node.value : refuse(node, "a map")) ?? {};
}

export function readItems(node: ConfigNode): ConfigNode[] {
  return Array.isArray(node.value) ? node.value.map((_, index) => node.at(index)) : node.isSet ? [node] : [];
}

export function readText(node: ConfigNode): string {
  return String((typeof node.value === "object" ? refuse(node, "text") : node.value) ?? "");
}

export function readTexts(node: ConfigNode): string[] {
  return (isString(node.value) ? node.value.split(",") : readItems(node).map(readText)).filter(Boolean);
}

export function readSwitch(node: ConfigNode): boolean {
  const text = readText(node);
  if (!/^(?:|0|f|false|1|t|true)$/i.test(text)) refuse(node, "true or false");
  return /^[1t]/i.test(text);
}
