/** Gives a module the JSON Schemas of those objects for which it has no CRD. */

import type { Config } from "../config/config.ts";
import { beforeDefault, type SchemaLocation } from "../config/schema-locations.ts";
import { SCHEMA_RULE } from "../model/catalogue.ts";
import type { CheckerApi, Reader } from "../model/checker.ts";
import type { Input } from "../model/input.ts";
import type { SchemaNeed } from "../model/records.ts";
import type { Results } from "../model/results.ts";
import type { Remote } from "../render/remote.ts";
import { groupedBy } from "../util/lists.ts";
import type { Workspace } from "../workspace/workspace.ts";

const READERS_OF_SCHEMAS = [SCHEMA_RULE, "schema-missing"];

/** `assign-schema` in checker.wit takes this, with the objects that it is for. */
export interface Assignment {
  source: string;
  schema?: object;
  definitions?: object;
  isApproximate?: boolean;
  otherVersions?: string[];
}

export interface Wanted extends Omit<SchemaNeed, "id" | "source"> {
  input: Input;
}

export interface SchemaSearch {
  workspace: Workspace;
  remote: Remote;
  config: Config;
  locations: SchemaLocation[];
  kubernetesVersion?: string;
  reader(): Reader;
}

/** A finder answers for each object in turn, with the same assignment for like ones. It leaves its troubles in `results`. */
export type SchemaFinder = (
  wanted: Wanted[],
  search: SchemaSearch,
  results: Results,
) => Promise<(Assignment | undefined)[]>;

export interface JsonSchemas {
  find: SchemaFinder;
  search: SchemaSearch;
}

export async function assignSchemas(
  checker: CheckerApi,
  { find, search }: JsonSchemas,
  inputOf: (source: number) => Input,
  results: Results,
): Promise<void> {
  if (!READERS_OF_SCHEMAS.some((rule) => results.rules.has(rule))) return;
  const needs = checker.schemaNeeds(beforeDefault(search.locations).length > 0);
  if (needs.length === 0) return;
  const wanted = needs.map((need) => ({ ...need, input: inputOf(need.source) }));
  const found = await find(wanted, search, results);
  const answered = needs.map(({ id }, index) => ({ id, assignment: found[index] }));
  for (const [assignment, objects] of groupedBy(answered, ({ assignment }) => assignment)) {
    if (!assignment) continue;
    const json = JSON.stringify({ ...assignment, objects: objects.map(({ id }) => id) });
    if (!checker.assignSchema(Buffer.from(json)))
      results.errors.push({ file: assignment.source, message: "cannot use a schema: it is too large or too deep" });
  }
}
