/** These are demands that several operators make of their resources' fields. */
import { hasVariable } from "../kubernetes/substitution";
import { goSeconds } from "../text/durations";
import { Fields } from "./validity/fields";

/** This gives the strings that hold no variable. */
export function knownTexts(fields: Fields): Fields {
  return fields.filter((node) => node.isString() && !hasVariable(node.text));
}

export function mustBeGoDurations(fields: Fields): void {
  const wrong = knownTexts(fields).filter((node) => isNaN(goSeconds(node.text)));
  for (let i = 0; i < wrong.nodes.length; i++)
    wrong.fault(wrong.nodes[i], "is no duration", "write it like 2160h or 1h30m, since there is no unit for days");
}
