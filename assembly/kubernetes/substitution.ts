/** This tells whether Flux, envsubst or a template could turn a value that is wrong as it stands into a valid one. */
import { mark, release } from "../memory/arena";
import { CLOSE_BRACE, isUpper, isWordCharacter, OPEN_BRACE } from "../text/ascii";
import { matchesGlob } from "../text/glob";
import { skipWhile, upperCase } from "../text/strings";

const DOLLAR = 0x24;

/** This gives the index after the brace that closes the one at `from`, or -1. */
function endOfBraces(text: string, from: i32): i32 {
  for (let at = from, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code == OPEN_BRACE) depth++;
    else if (code == CLOSE_BRACE && --depth == 0) return at + 1;
  }
  return -1;
}

/**
 * This gives the text before, between and after the variables: `${NAME}`, `{{name}}` and `$NAME`. Kubernetes expands
 * `$(NAME)` only after it has validated the object, and `$$` is an escape.
 */
export function literalsOf(text: string, takesBareNames: bool = true): string[] {
  const literals: string[] = [];
  let from = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const next = text.charCodeAt(at + 1);
    let end = at;
    if (next == OPEN_BRACE && (code == DOLLAR || code == OPEN_BRACE)) {
      end = endOfBraces(text, code == DOLLAR ? at + 1 : at);
      if (end < 0) break;
    } else if (code == DOLLAR && next == DOLLAR) {
      at++;
      continue;
    } else if (code == DOLLAR && takesBareNames && isWordCharacter(next)) {
      end = skipWhile(text, at + 1, isWordCharacter);
      const name = text.substring(at + 1, end);
      // A hash such as `$apr1$SALT$…` has a field that is no name in capitals, and then none of its fields is one.
      if (!isUpper(next) || upperCase(name) != name) return literalsOf(text, false);
    }
    if (end == at || (next == OPEN_BRACE && end == at + 3)) continue;
    literals.push(text.substring(from, at));
    from = end;
    at = end - 1;
  }
  literals.push(text.substring(from));
  return literals;
}

export function hasVariable(text: string): bool {
  return literalsOf(text).length > 1;
}

/** This says whether there is nothing but variables, so that it may become any value, a list or a map too. */
export function isVariable(text: string): bool {
  return text != "" && literalsOf(text).join("") == "";
}

export function couldBecomeOneOf(text: string, choices: string[]): bool {
  const literals = literalsOf(text);
  const glob = literals.join("*");
  for (let i = 0; literals.length > 1 && i < choices.length; i++) {
    if (matchesGlob(glob, choices[i])) return true;
  }
  return false;
}

export function couldBecome(text: string, example: string, isValid: (text: string) => bool): bool {
  return couldMeet(text, example, isValid, (filled, test) => test(filled));
}

/**
 * This says whether it meets `demand` once its variables are filled with pieces of `example`, which has every part that
 * such a value can lack. The first variable takes any piece, and the others share a short one.
 */
export function couldMeet<T>(text: string, example: string, demand: T, meets: (text: string, demand: T) => bool): bool {
  const literals = literalsOf(text);
  if (literals.length == 1 || literals.join("") == "") return literals.length > 1;
  const rest = literals.slice(1);
  const firsts = piecesOf(example, example.length);
  const others = piecesOf(example, rest.length > 1 ? 2 : 0);
  let isMet = false;
  for (let i = 0; !isMet && i < firsts.length * others.length; i++) {
    const before = mark();
    isMet = meets(literals[0] + firsts[i % firsts.length] + rest.join(others[i / firsts.length]), demand);
    release(before);
  }
  return isMet;
}

function piecesOf(example: string, longest: i32): string[] {
  const pieces = [""];
  for (let length = 1; length <= longest; length++) {
    for (let at = 0; at + length <= example.length; at++) {
      const piece = example.substr(at, length);
      if (example.indexOf(piece) == at) pieces.push(piece);
    }
  }
  return pieces;
}
