/** Lets Helm validate a chart's values with no network, against all of its schemas that is at hand. */

import { getOrSet } from "../../util/once.ts";
import { type Chart, SCHEMA_FILE, withSubcharts } from "./chart.ts";
import { refersOutside, withoutRemoteParts } from "./remote-refs.ts";

const schemas = new WeakMap<Chart["read"], string | undefined>();

function withoutReferences(text: string): string | undefined {
  try {
    const schema: unknown = JSON.parse(text);
    return refersOutside(schema) ? JSON.stringify(withoutRemoteParts(schema)) : undefined;
  } catch {
    // Helm is left to say what is wrong with it, but can find no reference in it.
    return text.replace(/\$|\\u0024/g, "_");
  }
}

/** Gives undefined if Helm can take the schema as it is. */
export function localSchemaOf({ read }: Chart): string | undefined {
  return getOrSet(schemas, read, () => {
    const text = read(SCHEMA_FILE)?.toString();
    return text === undefined ? undefined : withoutReferences(text.replace(/^\ufeff/, ""));
  });
}

export function hasRemoteSchema(chart: Chart): boolean {
  return withSubcharts(chart).some((each) => localSchemaOf(each) !== undefined);
}
