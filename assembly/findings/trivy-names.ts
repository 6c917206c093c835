import { isDigit } from "../text/ascii";
import { unitAt } from "../text/units";

function withoutStart(text: string, start: string): string {
  return text.startsWith(start) ? text.substring(start.length) : text;
}

/** This reduces a name of a check of Trivy's, in lower case, to its id or slug. host/model/spellings.ts lists the names. */
export function trivyName(typed: string): string {
  const name = withoutStart(typed, "trivy:");
  // `ksv017` and `ksv0017` are both `ksv-0017`.
  if (name.length >= 6 && isDigit(unitAt(name, 3)))
    return `${name.substring(0, 3)}${name.length == 6 ? "-0" : "-"}${name.substring(3)}`;
  return withoutStart(name, name.startsWith("avd-k") ? "avd-" : "kubernetes-");
}
