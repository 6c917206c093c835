/** Reads `schemaLocations` and --schema-location, whose templates are kubeconform's. */

import { suggestion } from "../util/nearest.ts";
import { isUrl } from "../util/url.ts";
import { isListOf, isNonEmptyString } from "../util/values.ts";
import type { ConfigNode } from "./config-node.ts";

/** This location stands for the built-in tables. */
export const DEFAULT_LOCATION = "default";

export const TEMPLATE_VARIABLES = [
  "Group",
  "KindSuffix",
  "NormalizedKubernetesVersion",
  "ResourceAPIVersion",
  "ResourceKind",
  "StrictSuffix",
] as const;

/** This matches a variable as Go's templates write it, with the spaces that a dash trims. */
export const TEMPLATE_ACTION = /(?:\s*\{\{-\s|\{\{)\s*\.(\w+)\s*(?:\s-\}\}\s*|\}\})/g;

export interface SchemaLocation {
  template: string;
  /** A relative path starts at this absolute folder. */
  folder: string;
  /** Whoever runs the command chose it, so a pull request cannot have. */
  isFromFlag: boolean;
}

/** Says what is wrong with a location, without quoting an address that may hold a password. */
export function locationProblem(template: string): string | undefined {
  if (template === "") return "it is empty";
  if (isUrl(template) && !/^(https?|file):/i.test(template)) return "an address starts with https:// or http://";
  const known: string[] = [...TEMPLATE_VARIABLES];
  for (const [, name = ""] of template.matchAll(TEMPLATE_ACTION))
    if (!known.includes(name))
      return `unknown variable "${name}"${suggestion(name, known, `; expected ${known.join(", ")}`)}`;
  if (template.replace(TEMPLATE_ACTION, "").includes("{{"))
    return "a template may hold only variables, each written like {{.ResourceKind}}";
  return undefined;
}

export function readSchemaLocations(node: ConfigNode, folder: string): SchemaLocation[] {
  const templates = node.optional(isListOf(isNonEmptyString), "expected a list of templates, folders and URLs") ?? [];
  for (const [index, template] of templates.entries()) {
    const problem = locationProblem(template);
    if (problem) node.at(index).refuse(problem);
  }
  return templates.map((template) => ({ template, folder, isFromFlag: false }));
}

/** Gives the locations that are asked about built-in kinds too. As in kubeconform, `default` ends that search. */
export function beforeDefault(locations: SchemaLocation[]): SchemaLocation[] {
  const end = locations.findIndex(({ template }) => template === DEFAULT_LOCATION);
  return end < 0 ? locations : locations.slice(0, end);
}
