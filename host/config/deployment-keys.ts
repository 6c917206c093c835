/** Reads the keys of wardpack.yaml that tell renderers what the repository does not, and what may stay unrendered. */

import { type SourceDocument, SourceNode } from "../document/node.ts";
import { type ArgoCluster, SECRET_TYPE, textsIn } from "../model/argo-cluster.ts";
import { OUTSIDE_CAUSES, type OutsideCause } from "../model/deployment.ts";
import { isListOf, isMap, isNonEmptyString, isString } from "../util/values.ts";
import { IgnoreList } from "../workspace/ignore-list.ts";
import type { ConfigNode } from "./config-node.ts";

export const VARIABLE_NAME = /^[_A-Za-z]\w*$/;
export const API_VERSION = /^[^\s,]+$/;

/** An entry of `unrendered` accepts what meets all the conditions that it has. */
export interface Acceptance {
  kinds?: string[];
  namespaces?: string[];
  names?: string[];
  paths?: IgnoreList;
  causes?: OutsideCause[];
  reason: string;
}

/** YAML would make 1.1 of `1.10`, and true of `yes`. */
async function typedText(document: SourceDocument, { keys }: ConfigNode, wantsKey: boolean): Promise<string> {
  const { spanOf } = await import("../document/positions.ts");
  const span = spanOf(new SourceNode(document, keys), wantsKey);
  return span ? document.text.bytes.toString("utf8", span.start, span.end) : "";
}

export async function readVariables(node: ConfigNode, document: SourceDocument): Promise<Map<string, string>> {
  const variables = new Map<string, string>();
  for (const key of Object.keys(node.optional(isMap, "expected a map from names to values") ?? {})) {
    const entry = node.at(key);
    const name =
      key === "true" || key === "false" ? (await typedText(document, entry, true)).replace(/["']/g, "") : key;
    if (!VARIABLE_NAME.test(name))
      entry.refuse("a name has only letters, digits and underscores, and starts with no digit");
    const isRespelt = typeof entry.value === "number" || typeof entry.value === "boolean";
    const value = isRespelt
      ? await typedText(document, entry, false)
      : entry.required(isString, `${name}: expected text; put the value in quotes, or write "" for an empty one`);
    variables.set(name, value ?? "");
  }
  return variables;
}

export function readApiVersions(node: ConfigNode): string[] {
  const isVersion = (value: unknown): value is string => isString(value) && API_VERSION.test(value);
  const example = "such as monitoring.coreos.com/v1 or monitoring.coreos.com/v1/ServiceMonitor";
  return node
    .items(`expected a list of versions ${example}`)
    .flatMap((item) => item.required(isVersion, `expected one version, ${example}`) ?? []);
}

function readTexts(node: ConfigNode): Record<string, string> {
  for (const key of Object.keys(node.optional(isMap, `${node.keys.at(-1)}: expected a map`) ?? {}))
    node.at(key).required(isString, `${key}: expected text; put the value in quotes`);
  return textsIn(node.value);
}

export function readClusters(node: ConfigNode): ArgoCluster[] | undefined {
  const names = new Set<string>();
  const clusters = node.items("expected a list of entries with a name and a server").map((entry) => {
    entry.refuseUnknownKeys(["name", "server", "labels", "annotations"]);
    const [name = "", server = ""] = ["name", "server"].map((key) =>
      entry.at(key).required(isNonEmptyString, `give the cluster's ${key}, as text`),
    );
    if (name && names.has(name)) entry.at("name").refuse(`the name "${name}" is repeated`);
    names.add(name);
    const labels = { ...readTexts(entry.at("labels")), [SECRET_TYPE]: "cluster" };
    return { name, server, labels, annotations: readTexts(entry.at("annotations")) };
  });
  return node.isSet ? clusters : undefined;
}

const CONDITIONS = ["kinds", "namespaces", "names", "paths", "causes"];

export function readUnrendered(node: ConfigNode, folder: string): Acceptance[] {
  const choice = "kinds, namespaces, names, paths or causes";
  return node.items(`expected a list of entries with a reason and ${choice}`).map((entry) => {
    entry.refuseUnknownKeys([...CONDITIONS, "reason"]);
    // A condition without a value is refused, since taking it for none would accept more than was meant.
    const [kinds, namespaces, names, paths, written] = CONDITIONS.map((key) =>
      entry.at(key).value === undefined
        ? undefined
        : entry.at(key).required(isListOf(isNonEmptyString, 1), `${key}: expected a list of one or more patterns`),
    );
    if (CONDITIONS.every((key) => entry.at(key).value === undefined)) entry.refuse(`give ${choice}`);
    const causes = written && OUTSIDE_CAUSES.filter((cause) => written.includes(cause));
    if (written?.some((cause) => !causes?.includes(cause as OutsideCause)))
      entry.at("causes").refuse(`causes: expected any of ${OUTSIDE_CAUSES.join(", ")}`);
    const isReason = (value: unknown): value is string => isString(value) && value.trim() !== "";
    const reason = entry.at("reason").required(isReason, "give a reason why this may stay unchecked");
    return {
      kinds,
      namespaces,
      names,
      paths: paths && new IgnoreList(folder, paths),
      causes,
      reason: reason?.trim() ?? "",
    };
  });
}
