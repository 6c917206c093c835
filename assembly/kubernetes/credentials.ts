/** This file recognises secrets, both for the rules that report them and for the frames that must hide them. */

import { isAlphanumeric, isDigit, isLower, isUpper, isWhitespace, isWordCharacter, MINUS, SPACE } from "../text/ascii";
import { isOneOf, skipWhile, upperCase, wordsOf } from "../text/strings";
import { indexOfPart } from "../text/units";
import { isPlaceholder } from "./placeholder";

/** `TLS_SECRET` and its like hold the name of a Secret. */
const KINDS_OF_SECRET_OBJECT = "TLS SSL CA CERT CERTS CERTIFICATE PULL CONFIG CREDENTIALS EXISTING K8S KUBERNETES";
/** `EOS_TOKEN` and its like are about a language model's text. */
const KINDS_OF_MODEL_TOKEN = "BOS EOS PAD UNK STOP MAX PER";
const SWITCHES = "TRUE FALSE YES NO ON OFF 0 1 ENABLED DISABLED REQUIRED OPTIONAL AUTO NONE NULL EMPTY";
const SECRET_STORE_SCHEMES = "vault bao op sm berglas arn gcp ssm secretsmanager file";

function isTokenCharacter(code: i32): bool {
  return isWordCharacter(code) || code == MINUS;
}

function isUpperOrDigit(code: i32): bool {
  return isUpper(code) || isDigit(code);
}

/** This gives the words of `DB_PASSWORD`, `api-key` or `adminToken`, in upper case. */
function wordsOfName(name: string): string[] {
  const words: string[] = [];
  const runs = wordsOf(name, isAlphanumeric);
  for (let i = 0; i < runs.length; i++) {
    const run = runs[i];
    let start = 0;
    for (let at = 1; at <= run.length; at++) {
      if (at < run.length && !(isLower(run.charCodeAt(at - 1)) && isUpper(run.charCodeAt(at)))) continue;
      words.push(upperCase(run.substring(start, at)));
      start = at;
    }
  }
  return words;
}

/** This says whether the last words of a name such as `DB_PASSWORD` or `api-key` say that it holds a secret. */
export function namesSecret(name: string): bool {
  const words = wordsOfName(name);
  if (words.length == 0 || words.includes("PUBLISHABLE")) return false;
  const last = words[words.length - 1];
  const before = words.length > 1 ? words[words.length - 2] : "";
  if (last == "KEY") return isOneOf(before, "API ACCESS SECRET PRIVATE");
  if (last.endsWith("SECRET")) return !isOneOf(before, KINDS_OF_SECRET_OBJECT);
  // etcd's initial cluster token is only a name.
  if (last.endsWith("TOKEN")) return !isOneOf(before, KINDS_OF_MODEL_TOKEN) && !name.endsWith("INITIAL_CLUSTER_TOKEN");
  return last.endsWith("PASSWORD") || last.endsWith("PASSWD") || last.endsWith("APIKEY");
}

function isPath(value: string): bool {
  return value.startsWith("/") || value.startsWith("./") || value.startsWith("../") || value.startsWith(":\\", 1);
}

/** This says whether Kubernetes, or an agent that injects secrets, swaps the value for the one that it points to. */
function isReference(value: string): bool {
  const scheme = value.substring(0, value.indexOf(":"));
  return (
    value.includes("$(") ||
    isOneOf(scheme, SECRET_STORE_SCHEMES) ||
    scheme.startsWith("ref+") ||
    value.includes("@azurekeyvault") ||
    (value.startsWith("projects/") && value.includes("/secrets/"))
  );
}

/** This says whether a value could be a secret itself, rather than a switch, a path, a reference or a placeholder. */
export function couldBeSecret(value: string): bool {
  const text = value.trim();
  return (
    text != "" && !isOneOf(upperCase(text), SWITCHES) && !isPath(text) && !isReference(text) && !isPlaceholder(text)
  );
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

/** This gives the index after the next first line of a PEM or PGP private key, or -1. */
function afterKeyHeader(text: string, from: i32): i32 {
  const opening = "-----BEGIN ";
  for (let at = indexOfPart(text, opening, from); at >= 0; at = indexOfPart(text, opening, at + opening.length)) {
    const end = skipWhile(text, at + opening.length, (code) => isUpperOrDigit(code) || code == SPACE);
    const title = text.substring(at + opening.length, end);
    if ((title.endsWith("PRIVATE KEY") || title.endsWith("PRIVATE KEY BLOCK")) && text.startsWith("-----", end))
      return end + 5;
  }
  return -1;
}

/** This says whether `text` holds the first line of a PEM or PGP private key. */
export function holdsPrivateKey(text: string): bool {
  return afterKeyHeader(text, 0) >= 0;
}

/** This says whether a key follows such a line, which a script that looks for keys and a template for one have too. */
export function holdsPrivateKeyBody(text: string): bool {
  for (let at = afterKeyHeader(text, 0); at >= 0; at = afterKeyHeader(text, at)) {
    let start = skipWhile(text, at, isWhitespace);
    // In embedded JSON, line breaks are escapes.
    while (text.startsWith("\\n", start) || text.startsWith("\\r", start))
      start = skipWhile(text, start + 2, isWhitespace);
    const word = text.substring(start, skipWhile(text, start, isWordCharacter));
    if (word != "" && !isPlaceholder(word)) return true;
  }
  return false;
}
