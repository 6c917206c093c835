/** This file holds fixes for values of the wrong type, where only quotes are at fault. */
import { Node } from "../document/node";
import { Patch } from "../document/patch";
import { DOT, isWordCharacter, MINUS, PLUS } from "../text/ascii";
import { consistsOf, isOneOf, naturalNumber } from "../text/strings";

/** This quotes a number or boolean as it is written, so that `1.10` does not become "1.1", nor `yes` "true". */
export function quotingFix(node: Node): Patch | null {
  if (!(node.isNumber() || node.isBool())) return null;
  const written = String.UTF8.decodeUnsafe(node.start, node.end - node.start);
  const isPlain = consistsOf(written, (code) => isWordCharacter(code) || code == DOT || code == MINUS || code == PLUS);
  return isPlain ? Patch.setString(node, written) : null;
}

export function unquotingFix(node: Node, wantsBoolean: bool): Patch | null {
  const text = node.text;
  // A file's mode of "400" is meant as octal, and would be read as decimal.
  if (isOneOf(node.key, "mode defaultMode")) return null;
  const number = naturalNumber(text);
  const fits = wantsBoolean ? text == "true" || text == "false" : number >= 0 && number.toString() == text;
  return fits ? Patch.set(node, text) : null;
}
