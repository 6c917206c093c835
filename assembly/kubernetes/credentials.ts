/** Recognises secrets, both for the rules that report them and for the frames that must hide them. */
import { isAlphanumeric, isDigit, isUpper, isWordCharacter, MINUS, SPACE } from "../text/ascii";
import { isOneOf, skipWhile, upperCase, wordsOf } from "../text/strings";

function isTokenCharacter(code: i32): bool {
  return isWordCharacter(code) || code == MINUS;
}

function isUpperOrDigit(code: i32): bool {
  return isUpper(code) || isDigit(code);
}

/** Whether the last words of a name such as `DB_PASSWORD` or `api-key` say that it holds a secret. */
export function namesSecret(name: string): bool {
  const words = wordsOf(upperCase(name), isAlphanumeric);
  if (words.length == 0) return false;
  const last = words[words.length - 1];
  if (last == "KEY") return words.length > 1 && isOneOf(words[words.length - 2], "API ACCESS SECRET PRIVATE");
  return isOneOf(last, "PASSWORD PASSWD TOKEN SECRET APIKEY") || last == "PGPASSWORD";
}

/** Whether a value could be a secret itself, rather than a switch, a path or a reference to one. */
export function couldBeSecret(value: string): bool {
  return value != "" && !isOneOf(upperCase(value), "TRUE FALSE") && !value.startsWith("/") && !value.includes("$(");
}

/** Whose API key `value` is, going by its form: `a Stripe secret key`; "" if it is nobody's. */
export function apiKeyKind(value: string): string {
  if (value.startsWith("sk_live_") || value.startsWith("sk_test_")) return "a Stripe secret key";
  const prefix = value.substring(0, 4);
  if (isOneOf(prefix, "ghp_ gho_ ghs_ ghu_ ghr_") && skipWhile(value, 4, isWordCharacter) >= 40)
    return "a GitHub token";
  if (isOneOf(prefix, "xoxb xoxp xoxr xoxs") && value.charCodeAt(4) == MINUS) {
    if (isAlphanumeric(value.charCodeAt(5)) || value.charCodeAt(5) == MINUS) return "a Slack token";
  }
  if (prefix == "AKIA" && value.length == 20 && skipWhile(value, 4, isUpperOrDigit) == 20) return "an AWS access key";
  if (prefix == "AIza" && value.length == 39 && skipWhile(value, 4, isTokenCharacter) == 39) return "a Google API key";
  if (value.startsWith("SG.") && value.length == 69 && value.startsWith(".", 25)) {
    if (skipWhile(value, 3, isTokenCharacter) == 25 && skipWhile(value, 26, isTokenCharacter) == 69)
      return "a SendGrid key";
  }
  return "";
}

/** Whether `text` holds the first line of a PEM or PGP private key. */
export function holdsPrivateKey(text: string): bool {
  const opening = "-----BEGIN ";
  for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + opening.length)) {
    const end = skipWhile(text, at + opening.length, (code) => isUpperOrDigit(code) || code == SPACE);
    const title = text.substring(at + opening.length, end);
    if ((title.endsWith("PRIVATE KEY") || title.endsWith("PRIVATE KEY BLOCK")) && text.startsWith("-----", end))
      return true;
  }
  return false;
}
