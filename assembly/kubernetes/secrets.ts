/**
 * This file decides which keys and values of an object may be secret. Messages, paths, baselines, frames and diffs all
 * ask here. It goes by where a value stands, since no name or form proves that one is harmless.
 */
import { Node } from "../document/node";
import { isKeyStandIn } from "../document/repeated";
import { CONFIGURATION, isCommonField } from "../known-kinds/custom-fields";
import {
  byteAt,
  COLON,
  DOT,
  isDigit,
  isLower,
  isNameCharacter,
  isUpper,
  MINUS,
  PLUS,
  SLASH,
  SPACE,
} from "../text/ascii";
import { consistsOf, isOneOf, lowerCase } from "../text/strings";
import { spells } from "../text/units";
import { apiKeyKind, holdsPrivateKey } from "./credentials";

export const MASK = "********";

/** This says what a node holds. Only from `Variables` on are its values secret. */
export const enum Content {
  /** It holds the fields of an object. */
  Fields,
  /** It holds the schema of a CRD, where `env` and `args` only name properties. */
  Schema,
  /** It holds labels or selectors, where those are only keys. */
  Labels,
  /** It is a list such as `env`, or an item of one. */
  Variables,
  /** It holds the data of a Secret or a ConfigMap. */
  Data,
  Annotations,
  /** It holds settings of any depth, such as Helm's values. */
  Configuration,
  /** It holds one value, of which even the keys are secret. */
  Opaque,
}

const LABELS: StaticArray<string> = ["labels", "matchLabels", "selector", "nodeSelector", "commonLabels", "pairs"];
const VARIABLES: StaticArray<string> = ["env", "httpHeaders"];
const ARGUMENTS: StaticArray<string> = ["args", "command"];
const DATA: StaticArray<string> = ["data", "stringData", "binaryData"];

const SECRET_IDENTITY = "apiVersion kind metadata type";
/** These are the annotations whose value is one of a few words, or the name of a class or a profile. */
const WORD_ANNOTATIONS = `\
kubernetes.io/ingress.class volume.beta.kubernetes.io/storage-class seccomp.security.alpha.kubernetes.io/pod \
alb.ingress.kubernetes.io/ssl-redirect cnrm.cloud.google.com/state-into-spec \
container.seccomp.security.alpha.kubernetes.io/ container.apparmor.security.beta.kubernetes.io/`;

const EQUALS = 0x3d;
const AT_SIGN = 0x40;
const LONGEST_SMALL_NUMBER = 3;
const LONGEST_PORT = 5;
const SHORTEST_RANDOM_KEY = 20;

function hasKey(entry: Node, key: string): bool {
  return entry.keySize == key.length && spells(entry.keyData, key, 0, key.length);
}

/** Every finding's path comes through here, so no key is decoded. */
function hasKeyAmong(entry: Node, keys: StaticArray<string>): bool {
  for (let i = 0; i < keys.length; i++) {
    if (hasKey(entry, unchecked(keys[i]))) return true;
  }
  return false;
}

function isSecretObject(node: Node): bool {
  return node.parent === null && node.get("kind").is("Secret");
}

export function isInSecret(node: Node): bool {
  return node.parent === null ? isSecretObject(node) : isInSecret(node.parent!);
}

function contentOfField(entry: Node, map: Node): Content {
  if (hasKeyAmong(entry, DATA)) return entry.isList() ? Content.Configuration : Content.Data;
  if (isSecretObject(map) && !entry.isBool() && !isOneOf(entry.key, SECRET_IDENTITY)) return Content.Opaque;
  if (hasKeyAmong(entry, VARIABLES)) return entry.isList() ? Content.Variables : Content.Annotations;
  if (hasKeyAmong(entry, ARGUMENTS)) return Content.Opaque;
  if (hasKey(entry, "annotations")) return Content.Annotations;
  // The values of a selector's expression are labels.
  if (hasKeyAmong(entry, CONFIGURATION) && !map.has("operator")) return Content.Configuration;
  // A Secret's entry that is indented too far becomes a label.
  if (hasKeyAmong(entry, LABELS)) return isInSecret(map) ? Content.Annotations : Content.Labels;
  return hasKey(entry, "openAPIV3Schema") ? Content.Schema : Content.Fields;
}

/** `above` is what its parent holds. */
export function contentBelow(node: Node, above: Content): Content {
  const parent = node.parent!;
  if (above == Content.Schema || above == Content.Configuration || !node.isWritten()) return above;
  if (above <= Content.Labels) {
    const isField = parent.isMap() && (above == Content.Fields || node.size > 0);
    return isField ? contentOfField(node, parent) : above;
  }
  if (above == Content.Variables) {
    if (parent.isList()) return node.isMap() ? above : Content.Opaque;
    // A name such as `A=b` holds the value too.
    const isName = hasKey(node, "name") && consistsOf(node.scalar, isNameCharacter);
    if (isName || (hasKey(node, "valueFrom") && node.isMap())) return Content.Fields;
  } else if (above == Content.Annotations && isPlainName(node.text)) {
    const key = node.key;
    if (isOneOf(key, WORD_ANNOTATIONS) || isOneOf(key.substring(0, key.indexOf("/") + 1), WORD_ANNOTATIONS))
      return Content.Fields;
  }
  return Content.Opaque;
}

export function contentOf(node: Node): Content {
  const parent = node.parent;
  return parent === null ? Content.Fields : contentBelow(node, contentOf(parent));
}

/** This says whether it is like `gp3` or `runtime/default`. Digits beside capitals are the mark of a password. */
function isPlainName(text: string): bool {
  return consistsOf(text, isQualifiedNameCharacter) && (lowerCase(text) == text || isWithoutDigits(text));
}

/** A blank does not pass either. */
function isWithoutDigits(text: string): bool {
  return consistsOf(text, (code) => code > SPACE && !isDigit(code));
}

/** This says whether it is written like a field of Kubernetes, as few passwords are. */
export function isFieldLike(key: string): bool {
  return isLower(key.charCodeAt(0)) && isWithoutDigits(key) && consistsOf(key, isQualifiedNameCharacter);
}

function isQualifiedNameCharacter(code: i32): bool {
  return isNameCharacter(code) || code == SLASH;
}

/** A key takes in a value where the space after a colon is missing, and a line of base64 can become one. */
function mayHoldValue(entry: Node): bool {
  let digits = 0;
  let capitals = 0;
  let isBase64 = entry.keySize >= SHORTEST_RANDOM_KEY;
  for (let i = 0; i < entry.keySize; i++) {
    const code = byteAt(entry.keyData + i);
    if (code == COLON || code == EQUALS || code == AT_SIGN || code == PLUS) return true;
    if (isDigit(code)) digits++;
    else if (isUpper(code)) capitals++;
    else if (!isLower(code) && code != SLASH) isBase64 = false;
  }
  return isBase64 && capitals > 0 && (digits + capitals) * 3 > entry.keySize;
}

/** `above` is what its map holds. */
export function isSecretKeyIn(entry: Node, above: Content): bool {
  const map = entry.parent;
  if (map === null || !map.isMap() || !entry.isWritten()) return false;
  if (above == Content.Opaque || mayHoldValue(entry)) return true;
  const isAmongSecrets = above >= Content.Variables || isSecretObject(map);
  if ((isKeyStandIn(entry) ? map.get(entry.key) : entry).exists()) {
    // A finding on a key such as `conf/app.ini` has to name it.
    if (!isAmongSecrets || (isWithoutDigits(entry.key) && !isInSecret(map))) return false;
    return !consistsOf(entry.key, above == Content.Data ? isNameCharacter : isQualifiedNameCharacter);
  }
  // Within braces, what follows a comma in a value becomes a key without one.
  return isAmongSecrets ? !isOneOf(entry.key, "name value valueFrom data stringData type") : !isFieldLike(entry.key);
}

export function isSecretKey(entry: Node): bool {
  return entry.parent !== null && isSecretKeyIn(entry, contentOf(entry.parent!));
}

/** This gives the key for a message or a path. */
export function shownKey(entry: Node): string {
  return isSecretKey(entry) ? MASK : entry.key;
}

export function isPlainWord(text: string): bool {
  return consistsOf(text, (code) => isLower(code) || code == MINUS);
}

const SWITCHES_AND_LOG_LEVELS = "true false yes no on off trace debug info warn warning error fatal";

/** Outside a Secret, that is a switch, a log level, a small number, a port or a flag such as `--insecure`. */
export function cannotBeSecret(node: Node): bool {
  if (node.isEmpty()) return true;
  if (isInSecret(node)) return false;
  const text = node.scalar;
  if (isOneOf(lowerCase(text), SWITCHES_AND_LOG_LEVELS) || (text.startsWith("--") && isPlainWord(text))) return true;
  const name = hasKey(node, "value") ? node.parent!.get("name").text : node.key;
  const longest = lowerCase(name).endsWith("port") ? LONGEST_PORT : LONGEST_SMALL_NUMBER;
  const digits = text.length - (text.includes(".") ? 1 : 0);
  return digits <= longest && consistsOf(text, (code) => isDigit(code) || code == DOT || code == MINUS);
}

function isChatWebhook(text: string): bool {
  return text.includes("://hooks.") || text.includes("/api/webhooks/") || text.includes(".webhook.office.com/");
}

/** Even a name or an address may hold a user's password, a setting such as `password=x`, or a known form of key. */
export function embedsCredential(text: string): bool {
  const at = text.indexOf("@");
  const hasUser = at > 0 && text.lastIndexOf(":", at) >= 0;
  if (hasUser && !text.startsWith("@sha", at) && !text.startsWith("://git@", max(0, at - 6))) return true;
  const before = text.substring(0, text.lastIndexOf("=") + 1);
  const isVariableDefault = before.endsWith(":=") && before.includes("${");
  const isKnownSetting = isVariableDefault || before.endsWith("?ref=") || isOneOf(before, "TZ= CRON_TZ=");
  if (before != "" && !(isKnownSetting && before.indexOf("=") == before.length - 1)) return true;
  // The path of a chat's webhook is its password.
  if (LOOKS_BEYOND_PODS > 0 && isChatWebhook(text)) return true;
  // Where the line `args:` is missing, its items continue the value above them.
  return text.includes(" - ") || apiKeyKind(text) != "" || holdsPrivateKey(text);
}

/** The name of a binding's subject, such as `oidc:ann@example.com` or `CN=ops`, only looks like a credential. */
export function isSubject(node: Node): bool {
  return node.parent !== null && hasKey(node.parent!, "subjects") && node.has("kind");
}

/** The scalar's `content` must be known already. */
export function isSecretAs(node: Node, content: Content): bool {
  if (content >= Content.Variables) return !cannotBeSecret(node);
  if (content == Content.Schema || !node.isString() || !embedsCredential(node.text)) return false;
  return !hasKey(node, "name") || !isSubject(node.parent!);
}

/** This says whether no output may show or store this scalar, nor a digest of it. A list or a map is judged by its scalars. */
export function mayBeSecret(node: Node): bool {
  if (isKeyStandIn(node)) return isSecretKey(node);
  if (node.size == 0) return isSecretAs(node, contentOf(node));
  for (let child = node.firstChild; child !== null; child = child!.next) {
    if (isSecretKey(child) || mayBeSecret(child)) return true;
  }
  return false;
}

const CREDENTIAL_NAMES: StaticArray<string> = ["pass", "pwd", "secret", "token", "key", "credential", "auth"];
const LONGEST_WORD = 16;

export function isNamedAsCredential(node: Node): bool {
  const path = lowerCase(node.pointer);
  for (let i = 0; i < CREDENTIAL_NAMES.length; i++) {
    if (path.includes(CREDENTIAL_NAMES[i])) return true;
  }
  return false;
}

/** A message may quote a field that a CRD declares if it is a common one, a number or a single word. */
export function mayQuoteCustom(node: Node): bool {
  if (cannotBeSecret(node)) return true;
  const isWord = node.dataSize <= LONGEST_WORD && consistsOf(node.text, (code) => isLower(code) || isUpper(code));
  return !mayBeSecret(node) && (isCommonField(node) || ((isWord || node.isNumber()) && !isNamedAsCredential(node)));
}
