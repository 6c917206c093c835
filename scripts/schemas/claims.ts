/** This file writes into the table what OpenAPI says of enums and required fields. trials.ts then tests each claim. */
import { elementOf, enumOf, type Field, type Table } from "../../host/pack/compiler/schema-table.ts";
import {
  CONDITIONALLY_REQUIRED,
  LATER_VALUES,
  LATER_VALUES_THROUGH,
  UNDECLARED_ENUMS,
  UNDECLARED_REQUIRED,
} from "./corrections.ts";
import type { Definitions, Schema } from "./openapi.ts";
import type { Releases } from "./releases.ts";

function declaredValues(property: Schema | undefined): string[] | undefined {
  return (property?.enum ?? property?.items?.enum)?.map(String).filter((value) => value !== "");
}

function setValues(field: Field, values: string[]): void {
  field.type = field.type.replace(elementOf(field.type), enumOf(values));
}

export function addClaims(table: Table, served: Definitions, releases: Releases, serverMinor: number): void {
  if (Math.max(...releases.keys()) > Math.max(serverMinor, LATER_VALUES_THROUGH))
    throw new Error("the definitions are newer than the server; bring LATER_VALUES in corrections.ts up to date");
  for (const [name, schema] of served) {
    const fromNowOn = [...releases].flatMap(([minor, all]) => (minor >= serverMinor && all.get(name)) || []);
    for (const [key, field] of table.types.get(name) ?? []) {
      const id = `${name}.${key}`;
      const isDeclared = [schema, ...fromNowOn].every(({ required }) => required?.includes(key));
      field.isRequired = (isDeclared || UNDECLARED_REQUIRED.includes(id)) && !CONDITIONALLY_REQUIRED.includes(id);
      const current = UNDECLARED_ENUMS[id] ?? declaredValues(schema.properties?.[key]);
      if (current) setValues(field, [...current, ...(LATER_VALUES[id] ?? [])]);
    }
  }
}

/** This lists where the static definitions and the server's own disagree about fields or about which are required. */
export function differences(served: Definitions, published: Definitions): string[] {
  const outline = (schema?: Schema): string =>
    `${Object.keys(schema?.properties ?? {}).sort()}; required: ${schema?.required?.toSorted() ?? ""}`;
  return [...served].flatMap(([name, schema]) =>
    outline(schema) === outline(published.get(name)) ? [] : [`${name}: the server has ${outline(schema)}`],
  );
}
