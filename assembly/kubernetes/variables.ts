import { isLower, isUpper } from "../text/ascii";
import { holdsPart } from "../text/units";

/** Whether a tool fills in part of `text` later: `${NAME}` by Flux or envsubst, `{{name}}` by an ApplicationSet. */
export function holdsVariable(text: string): bool {
  return holdsPart(text, "${") || holdsPart(text, "{{");
}

/** The same, and also envsubst's `$NAME` and Kustomize's `$(NAME)`. For values that are wrong as they stand. */
export function mayHoldVariable(text: string): bool {
  for (let at = text.indexOf("$"); at >= 0; at = text.indexOf("$", at + 1)) {
    if (text.startsWith("(", at + 1) || (isUpper(text.charCodeAt(at + 1)) && !isLower(text.charCodeAt(at + 2))))
      return true;
  }
  return holdsVariable(text);
}
