/** This reads `wardpack/ignore` and `ignore.wardpack/CONTAINER`. host/ignores/directive.ts reads the same form in comments. */
import { Node } from "../document/node";
import { Pod } from "../kubernetes/pod";
import { COLON, COMMA, isWhitespace, isWordCharacter, MINUS } from "../text/ascii";
import { skipWhile } from "../text/strings";
import { unitAt } from "../text/units";
import { Ignore } from "./ignore";

const FOR_OBJECT = "wardpack/ignore";
const FOR_CONTAINER = "ignore.wardpack/";

function isNameCharacter(code: i32): bool {
  return isWordCharacter(code) || code == MINUS || code == COLON;
}

/** This adds the names that commas join at the start of `line`, and gives the rest of it. */
function readNames(line: string, names: string[]): string {
  let at = 0;
  while (true) {
    const start = skipWhile(line, at, isWhitespace);
    const end = skipWhile(line, start, isNameCharacter);
    const nameEnd = end > start && unitAt(line, end - 1) == COLON ? end - 1 : end;
    if (nameEnd == start || unitAt(line, start) == MINUS) return line.substring(start);
    names.push(line.substring(start, nameEnd));
    at = skipWhile(line, end, isWhitespace);
    if (at == line.length || unitAt(line, at) != COMMA) return line.substring(at);
    at++;
  }
}

/** Each line of the value is `RULE, RULE -- REASON`. */
export function addOwnIgnores(annotation: Node, key: string, pod: Pod | null, ignores: Ignore[]): void {
  if (key != FOR_OBJECT && !key.startsWith(FOR_CONTAINER)) return;
  const lines = annotation.text.trim().split("\n");
  for (let i = 0; i < lines.length; i++) {
    if (i > 0 && lines[i].trim() == "") continue;
    const names: string[] = [];
    const reason = readNames(lines[i], names);
    // It covers nothing, and is kept so that it can be reported.
    if (names.length == 0) names.push("");
    for (let j = 0; j < names.length; j++) {
      const ignore = new Ignore(annotation, pod, names[j], reason);
      if (key != FOR_OBJECT) ignore.container = key.substring(FOR_CONTAINER.length);
      ignores.push(ignore);
    }
  }
}
