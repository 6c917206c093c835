/** This file lists the forms that the API server asks of strings. */

import { isCidrRange, isIpAddress } from "../../kubernetes/ip-ranges";
import { isDnsLabel, isDnsPart, isDnsSubdomain, isLabelKey, isLabelValue } from "../../kubernetes/label-syntax";
import { consistsOf, isDigit, isLower, lowerCase, naturalNumber } from "../../sdk";
import { DELETE, isAlphanumericOrHyphen, isNameCharacter, isWordCharacter, MINUS, SPACE } from "../../text/ascii";

const LONGEST_PORT_NAME = 15;
const LONGEST_DATA_KEY = 253;
const LONGEST_DRIVER_NAME = 63;

export const enum Syntax {
  DnsLabel,
  LetterFirstLabel,
  DnsSubdomain,
  PathSegment,
  LabelKey,
  LabelValue,
  AnyCaseKey,
  PortName,
  DataKey,
  HeaderName,
  RelativePath,
  AbsolutePath,
  Address,
  CidrRange,
  DriverName,
  DomainPath,
  Kind,
  Host,
}

/** This says what a variable may have to supply, for a value to have one of the syntaxes. */
export const PARTS_OF_NAMES = "::1.1.1.1/1a";

const KEY_HELP = "use an optional domain/, then at most 63 letters, digits and inner hyphens, underscores or dots";

/** Each line has what a syntax is called, and how to meet it. */
// biome-ignore format: one syntax a line
const WORDING: StaticArray<string> = [
  "a DNS label", "use at most 63 lower-case letters, digits and inner hyphens",
  "a DNS label that starts with a letter", "use a letter, then at most 62 lower-case letters, digits and inner hyphens",
  "a DNS subdomain", "use at most 253 lower-case letters, digits and inner hyphens or dots",
  "a URL path segment", "leave out / and %",
  "a label key", KEY_HELP,
  "a label value", "use at most 63 letters, digits and inner hyphens, underscores or dots",
  "a qualified name", KEY_HELP,
  "a port name", "use at most 15 lower-case letters, digits and single inner hyphens, and no quotes on a number",
  "a data key", "use only letters, digits, hyphens, underscores and dots",
  "an HTTP header name", "use only letters, digits and hyphens",
  "a relative path without ..", "give a path inside the volume",
  "an absolute path", "start it with /",
  "an IP address", "write it like 192.0.2.1",
  "a CIDR range", "write it like 192.0.2.0/24",
  "a driver's name", "use a DNS name of at most 63 characters",
  "a domain with a path", "write it like example.com/name",
  "a kind", "use a letter, then at most 62 letters, digits and inner hyphens",
  "a host name", "use a lower-case DNS name, which may start with *., and no port or IP address",
];

export function nounOf(syntax: Syntax): string {
  return WORDING[2 * syntax];
}

export function helpFor(syntax: Syntax): string {
  return WORDING[2 * syntax + 1];
}

export function hasSyntax(text: string, syntax: Syntax): bool {
  switch (syntax) {
    case Syntax.DnsLabel:
      return isDnsLabel(text);
    case Syntax.LetterFirstLabel:
      return isDnsLabel(text) && isLower(text.charCodeAt(0));
    case Syntax.DnsSubdomain:
      return isDnsSubdomain(text);
    case Syntax.PathSegment:
      return text != "." && text != ".." && !text.includes("/") && !text.includes("%");
    case Syntax.LabelKey:
      return isLabelKey(text);
    case Syntax.LabelValue:
      return isLabelValue(text);
    case Syntax.AnyCaseKey:
      return isLabelKey(lowerCase(text));
    case Syntax.PortName:
      return text.length <= LONGEST_PORT_NAME && isDnsPart(text) && !text.includes("--") && hasLetter(text);
    case Syntax.DataKey:
      return text.length <= LONGEST_DATA_KEY && isKeyLike(text);
    case Syntax.HeaderName:
      return consistsOf(text, isAlphanumericOrHyphen);
    case Syntax.RelativePath:
      return !text.startsWith("/") && !stepsBack(text);
    case Syntax.AbsolutePath:
      return text.startsWith("/");
    case Syntax.Address:
      return isIpAddress(text);
    case Syntax.CidrRange:
      return isCidrRange(text.trim());
    case Syntax.DriverName:
      return text.length <= LONGEST_DRIVER_NAME && isDnsSubdomain(lowerCase(text));
    case Syntax.DomainPath:
      return isDomainPath(text);
    case Syntax.Kind:
      return hasSyntax(lowerCase(text), Syntax.LetterFirstLabel);
    default:
      return isDnsSubdomain(text.startsWith("*.") ? text.substring(2) : text);
  }
}

/** This gives -1 for what is not digits and `%`. */
export function percentageOf(text: string): i32 {
  return text.endsWith("%") ? naturalNumber(text.slice(0, -1)) : -1;
}

export function stepsBack(path: string): bool {
  return `/${path}/`.includes("/../");
}

/** The keys of a ConfigMap have this in common with the names of variables before Kubernetes 1.32. */
export function isKeyLike(text: string): bool {
  if (text == "." || text.startsWith("..")) return false;
  return consistsOf(text, isNameCharacter);
}

export function isPrintableAscii(text: string): bool {
  return consistsOf(text, (code) => code >= SPACE && code < DELETE);
}

function isDomainPath(text: string): bool {
  const slash = text.indexOf("/");
  return (
    isDnsSubdomain(text.substring(0, slash)) &&
    consistsOf(text.substring(slash + 1), (code) => isNameCharacter(code) || isAnyOf(code, "/~%!$&'()*+,;=:"))
  );
}

export function isAnyOf(code: i32, characters: string): bool {
  return characters.includes(String.fromCharCode(code));
}

/** This says whether `text` has one of the `characters`. */
export function holdsAnyOf(text: string, characters: string): bool {
  for (let i = 0; i < characters.length; i++) {
    if (text.includes(characters.charAt(i))) return true;
  }
  return false;
}

/** This accepts a name as C and CEL write them. */
export function isIdentifier(text: string): bool {
  return consistsOf(text, isWordCharacter) && !isDigit(text.charCodeAt(0));
}

function hasLetter(dnsPart: string): bool {
  return !consistsOf(dnsPart, (code) => isDigit(code) || code == MINUS);
}
