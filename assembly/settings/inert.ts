/** This refuses settings that turn on what can then find nothing, since such a run would pass whatever it is given. */
import { Node } from "../document/node";
import { Severity } from "../findings/rule";
import { inWords, naturalNumber } from "../text/strings";
import { Only } from "./only";
import { Selection } from "./selection";
import { Settings, UNSET } from "./settings";

function holdsValue(node: Node): bool {
  for (let child = node.firstChild; child !== null; child = child!.next) {
    if (holdsValue(child)) return true;
  }
  return node.size == 0 && !node.isEmpty();
}

/** This words what the rule's `@needs` asks for and does not get, or gives "". */
export function unmetNeed(settings: Settings, ruleIndex: i32): string {
  const needs = settings.rules[ruleIndex].needs;
  if (needs == "") return "";
  const choices = needs.split(" ");
  for (let i = 0; i < choices.length; i++) {
    const bounded = choices[i].split(">");
    const value = settings.parameter(ruleIndex, bounded[0]);
    if (bounded.length > 1 ? value.number > naturalNumber(bounded[1]) : holdsValue(value)) return "";
    choices[i] = bounded.join(" above ");
  }
  return `can find nothing without a value for ${inWords(choices, "or")}`;
}

/** A Namespace's labels can still turn on a rule of the Pod Security Standards. */
export function listsRunningRule(only: Only, settings: Settings): bool {
  const severities = new Selection(false).severities(settings);
  for (let i = 0; i < severities.length; i++) {
    const mayBeEnforced = settings.rules[i].standard !== null && settings.severityOf(i) == UNSET;
    if (only.lists(i) && (severities[i] != Severity.Off || mayBeEnforced)) return true;
  }
  return false;
}
