import { holdsPart } from "../text/units";

/** It says whether a tool fills in part of `text` later: `${NAME}` by Flux or envsubst, `{{name}}` by an ApplicationSet. */
export function holdsVariable(text: string): bool {
  return holdsPart(text, "${") || holdsPart(text, "{{");
}
