/** Reads .kube-linter.yaml as kube-linter does: keys in any letter case, and a list or a switch also as text. */

import { readDocument, readSourceText, settingsError } from "../../config/config.ts";
import { ConfigNode } from "../../config/config-node.ts";
import type { Checker } from "../../runtime/checker.ts";
import { Disk } from "../../system/disk.ts";
import { suggestion } from "../../util/nearest.ts";
import { readItems, readMap, readSwitch, readText, readTexts } from "../migration/loose-values.ts";

export const KUBE_LINTER_NAMES = [".kube-linter.yaml", ".kube-linter.yml"];
const CHECKS_KEYS = ["addAllBuiltIn", "doNotAutoAddDefaults", "include", "exclude", "ignorePaths"] as const;
const CUSTOM_CHECK_KEYS = ["name", "description", "remediation", "scope", "template", "params"] as const;

export interface CustomCheck {
  name: string;
  template: string;
  /** The names are in lower case. */
  parameters: Map<string, unknown>;
  /** Without a scope, the template's own kinds apply. */
  scope?: string[];
}

export interface KubeLinterConfig {
  addAllBuiltIn: boolean;
  doNotAutoAddDefaults: boolean;
  include: string[];
  exclude: string[];
  ignorePaths: string[];
  customChecks: CustomCheck[];
  /** The notes name the keys that kube-linter passes over in silence. */
  notes: string[];
}

function fieldsOf<Key extends string>(
  node: ConfigNode,
  keys: readonly Key[],
  notes: string[],
): Record<Key, ConfigNode> {
  const written = Object.keys(readMap(node));
  const spelling = (key: string, among: readonly string[]) =>
    among.find((other) => other.toLowerCase() === key.toLowerCase());
  for (const key of written.filter((typed) => !spelling(typed, keys)))
    notes.push(`${[...node.keys, key].join(".")}: kube-linter has no such key either${suggestion(key, keys)}`);
  return Object.fromEntries(keys.map((key) => [key, node.at(spelling(key, written) ?? key)])) as Record<
    Key,
    ConfigNode
  >;
}

function readCustomCheck(node: ConfigNode, notes: string[]): CustomCheck {
  const { name, template, scope, params } = fieldsOf(node, CUSTOM_CHECK_KEYS, notes);
  const parameters = Object.entries(readMap(params)).filter(([, value]) => value !== null);
  const check = {
    name: readText(name),
    template: readText(template),
    parameters: new Map(parameters.map(([key, value]) => [key.toLowerCase(), value])),
    scope: scope.isSet ? readTexts(fieldsOf(scope, ["objectKinds"], notes).objectKinds) : undefined,
  };
  if (check.name === "" || check.template === "") node.refuse("a custom check needs a name and a template", "");
  return check;
}

export async function readKubeLinterConfig(path: string, checker: Checker): Promise<KubeLinterConfig> {
  const document = await readDocument(readSourceText(new Disk(), path), checker);
  const file = new ConfigNode(document.value);
  const notes: string[] = [];
  const top = fieldsOf(file, ["checks", "customChecks"], notes);
  const checks = fieldsOf(top.checks, CHECKS_KEYS, notes);
  const config = {
    addAllBuiltIn: readSwitch(checks.addAllBuiltIn),
    doNotAutoAddDefaults: readSwitch(checks.doNotAutoAddDefaults),
    include: readTexts(checks.include),
    exclude: readTexts(checks.exclude),
    ignorePaths: readTexts(checks.ignorePaths),
    customChecks: readItems(top.customChecks).map((node) => readCustomCheck(node, notes)),
    notes,
  };
  if (file.problems.length > 0) throw await settingsError(document, file.problems);
  return config;
}
