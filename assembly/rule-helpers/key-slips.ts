/** This file tells a slip of the finger in a key from another key that only looks like it. */
import { isAlphanumeric, isDigit, isLower, isOneOf, isUpper, lowerCase, wordsOf } from "../sdk";

/** One letter more or less makes another word of a shorter one, as with `http` and `https`. */
const SHORTEST_WORD = 5;
/** So does another letter in a shorter one, as with `mysql` and `mssql`. */
const SHORTEST_WITH_WRONG_LETTER = 6;
const SHORTEST_RUN_TOGETHER = 10;
/** Charts often take one of these beside its plural, and list only one of the two. */
const WITH_PLURALS =
  "secret service volume server domain hostname account database backup worker client plugin config command policy ingress address network provider endpoint metric cluster namespace gateway listener route header bucket";

/** This says whether `typed` is `known` in other letter case, with other separators, or with one slip in one long word. */
export function isSlipFor(typed: string, known: string): bool {
  if (abs(typed.length - known.length) > 4) return false;
  const typedWords = wordsOfKey(typed);
  const knownWords = wordsOfKey(known);
  const typedLetters = typedWords.join("");
  const knownLetters = knownWords.join("");
  if (typedLetters == knownLetters) return true;
  if (typedWords.length != knownWords.length) {
    const endsAlike = typedLetters.slice(-1) == knownLetters.slice(-1);
    return endsAlike && knownLetters.length >= SHORTEST_RUN_TOGETHER && isSlipInWord(typedLetters, knownLetters);
  }
  let slips = 0;
  for (let i = 0; i < typedWords.length; i++) {
    if (typedWords[i] != knownWords[i] && (++slips > 1 || !isSlipInWord(typedWords[i], knownWords[i]))) return false;
  }
  return true;
}

/** `podSecurity_context` has the words pod, security and context. */
function wordsOfKey(key: string): string[] {
  let spaced = "";
  for (let i = 0; i < key.length; i++) {
    const startsWord = i > 0 && isUpper(key.charCodeAt(i)) && isLower(key.charCodeAt(i - 1));
    spaced += startsWord ? ` ${key.charAt(i)}` : key.charAt(i);
  }
  return wordsOf(lowerCase(spaced), isAlphanumeric);
}

/** A slip adds, drops or changes one letter, or swaps two. It leaves the first letter and all digits alone. */
function isSlipInWord(a: string, b: string): bool {
  if (a.length < b.length) return isSlipInWord(b, a);
  let at = 0;
  while (at < b.length && a.charCodeAt(at) == b.charCodeAt(at)) at++;
  if (a.length < SHORTEST_WORD || at == 0 || isDigit(a.charCodeAt(at))) return false;
  if (a == `${b}s`) return b.length > SHORTEST_WORD && !isOneOf(b, WITH_PLURALS);
  if (a.length > b.length) return a.substring(at + 1) == b.substring(at);
  if (isDigit(b.charCodeAt(at))) return false;
  if (a.substring(at + 1) == b.substring(at + 1)) return a.length >= SHORTEST_WITH_WRONG_LETTER && at < a.length - 1;
  return (
    a.charAt(at) == b.charAt(at + 1) && a.charAt(at + 1) == b.charAt(at) && a.substring(at + 2) == b.substring(at + 2)
  );
}
