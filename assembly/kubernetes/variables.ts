import { holdsPart } from "../text/units";

/** Whether a tool fills in part of `text` later: `${NAME}` by Flux or envsubst, `{{name}}` by an ApplicationSet. */
export function holdsVariable(text: string): bool {
  return holdsPart(text, "${") || holdsPart(text, "{{");
}
