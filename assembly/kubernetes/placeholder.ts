import { isAlphanumeric, isDigit, isUpper, UNDERSCORE } from "../text/ascii";
import { consistsOf, isOneOf, upperCase, wordsOf } from "../text/strings";
import { holdsVariable } from "./variables";

const TELLTALE_WORDS = "INSERT REPLACE REPLACEME CHANGEME PLACEHOLDER REDACTED DUMMY UNUSED TODO TBD XXX";

function isEnclosed(text: string, opening: string, closing: string): bool {
  return text.startsWith(opening) && text.endsWith(closing);
}

function isVariableName(text: string): bool {
  return (
    isUpper(text.charCodeAt(0)) && consistsOf(text, (code) => isUpper(code) || isDigit(code) || code == UNDERSCORE)
  );
}

/** This accepts `${X}`, `$X`, `{{ x }}`, `<x>`, `__X__`, `%X%` and `DB_PASSWORD_VALUE`. */
function isTemplateVariable(text: string): bool {
  if (holdsVariable(text)) return true;
  if (isEnclosed(text, "<", ">") || isEnclosed(text, "__", "__") || isEnclosed(text, "%", "%")) return true;
  return text.startsWith("$") ? isVariableName(text.substring(1)) : text.includes("_") && isVariableName(text);
}

/** `YOUR` is often run together with what it asks for. */
function isTelltale(word: string): bool {
  return word.startsWith("YOUR") || isOneOf(word, TELLTALE_WORDS);
}

/** This says whether `text` stands in for a value that a person or a tool fills in later. */
export function isPlaceholder(text: string): bool {
  if (isTemplateVariable(text)) return true;
  const upper = upperCase(text);
  if (upper.endsWith("EXAMPLE") || upper.endsWith("EXAMPLEKEY") || upper.includes("XXXXXX")) return true;
  const words = wordsOf(upper, isAlphanumeric);
  return words.length == 0 || words.join("") == "CHANGEME" || words.some((word) => isTelltale(word));
}
