/** This file knows the string formats that the API server checks. It ignores all others. In doubt, a text passes. */
import { isCidrRange, isIpAddress } from "../kubernetes/ip-ranges";
import { isDate, isDateTime, isDuration } from "../schema/times";
import { DOT, hexValue, isAlphanumeric, isDigit, isWhitespace, MINUS, PLUS, SPACE, ZERO } from "../text/ascii";
import { decodeBase64 } from "../text/base64";
import { consistsOf, naturalNumber, skipWhile, wordsOf } from "../text/strings";

/** This gives an example of the format if `text` does not have it, else "". */
export function exampleOfUnmetFormat(format: string, text: string): string {
  const name = format.replaceAll("-", "");
  if (name == "datetime") return isDateTime(text) ? "" : "2025-01-31T12:00:00Z";
  if (name == "date") return isDate(text) ? "" : "2025-01-31";
  if (name == "duration") return isDuration(text) ? "" : "1h30m";
  if (name == "byte") return text != "" && decodeBase64(text) !== null ? "" : "aGVsbG8=";
  if (name == "uri") return isUri(text) ? "" : "https://example.com/path";
  if (name == "email") return isEmail(text) ? "" : "name@example.com";
  if (name == "hostname") return isHostname(text) ? "" : "example.com";
  if (name == "ipv4") return text.includes(".") && isIpAddress(text) ? "" : "192.0.2.1";
  if (name == "ipv6") return text.includes(":") && isIpAddress(text) ? "" : "2001:db8::1";
  if (name == "cidr") return isCidrRange(text) ? "" : "192.0.2.0/24";
  if (name == "mac") return isMac(text) ? "" : "00:00:5e:00:53:01";
  if (name == "uuid") return isUuid(text, "") ? "" : "123e4567-e89b-42d3-a456-426614174000";
  if (name == "uuid3" || name == "uuid4" || name == "uuid5")
    return isUuid(text, name.charAt(4)) ? "" : `123e4567-e89b-${name.charAt(4)}2d3-a456-426614174000`;
  if (name == "bsonobjectid") return text.length == 24 && isHex(text) ? "" : "507f1f77bcf86cd799439011";
  if (name == "hexcolor") return isHexColour(text) ? "" : "#00ff00";
  if (name == "rgbcolor") return isRgbColour(text) ? "" : "rgb(0, 255, 0)";
  if (name == "isbn10") return isIsbn(text, 10) ? "" : "0-306-40615-2";
  if (name == "isbn13") return isIsbn(text, 13) ? "" : "978-0-306-40615-7";
  if (name == "isbn") return isIsbn(text, 10) || isIsbn(text, 13) ? "" : "978-0-306-40615-7";
  if (name == "creditcard") return isCardNumber(text) ? "" : "4111 1111 1111 1111";
  if (name == "ssn") return text.length == 11 && wordsOf(text, isDigit).join("").length == 9 ? "" : "000-00-0000";
  return "";
}

function isHex(text: string): bool {
  return consistsOf(text, (code) => hexValue(code) >= 0);
}

/** This accepts an absolute URI or path. */
function isUri(text: string): bool {
  if (!consistsOf(text, (code) => code >= SPACE)) return false;
  if (text.startsWith("/") || text == "*") return true;
  const colon = skipWhile(text, 0, (code) => isAlphanumeric(code) || code == PLUS || code == MINUS || code == DOT);
  return colon > 0 && text.charAt(colon) == ":" && !isDigit(text.charCodeAt(0));
}

function isEmail(text: string): bool {
  const at = text.lastIndexOf("@");
  return at > 0 && at < text.length - 1;
}

function isHostname(text: string): bool {
  // The server also takes letters and symbols of any script, such as `+` and `=`.
  const isAllowed = consistsOf(
    text,
    (code) => isAlphanumeric(code) || code > 0x7f || "-.$+<=>^`|~".includes(String.fromCharCode(code)),
  );
  return (
    isAllowed &&
    text.length <= 255 &&
    text.split(".").every((part) => part != "" && part.length <= 63 && !part.startsWith("-"))
  );
}

function isMac(text: string): bool {
  const isDotted = text.includes(".");
  const groups = text.split(isDotted ? "." : text.includes(":") ? ":" : "-");
  for (let i = 0; i < groups.length; i++) {
    if (groups[i].length != (isDotted ? 4 : 2) || !isHex(groups[i])) return false;
  }
  const bytes = groups.length * (isDotted ? 2 : 1);
  return bytes == 6 || bytes == 8 || bytes == 20;
}

function isUuid(text: string, version: string): bool {
  const digits = text.replaceAll("-", "");
  if (digits.length != 32 || !isHex(digits)) return false;
  return version == "" || (digits.charAt(12) == version && (version == "3" || "89abAB".includes(digits.charAt(16))));
}

function isHexColour(text: string): bool {
  const digits = text.startsWith("#") ? text.substring(1) : text;
  return (digits.length == 3 || digits.length == 6) && isHex(digits);
}

function isRgbColour(text: string): bool {
  if (!text.startsWith("rgb(") || !text.endsWith(")")) return false;
  const parts = text.slice(4, -1).split(",");
  return parts.length == 3 && parts.every((part) => <u32>naturalNumber(part.trim()) <= 255);
}

function isIsbn(text: string, length: i32): bool {
  const digits = wordsOf(text, (code) => code != MINUS && !isWhitespace(code)).join("");
  if (digits.length != length) return false;
  let sum = 0;
  for (let i = 0; i < length; i++) {
    const isTen = length == 10 && i == 9 && digits.endsWith("X");
    if (!isTen && !isDigit(digits.charCodeAt(i))) return false;
    sum += (isTen ? 10 : digits.charCodeAt(i) - ZERO) * (length == 10 ? i + 1 : 1 + 2 * (i & 1));
  }
  return sum % (length == 10 ? 11 : 10) == 0;
}

/** This applies Luhn's checksum. */
function isCardNumber(text: string): bool {
  const digits = wordsOf(text, isDigit).join("");
  let sum = 0;
  for (let i = 0; i < digits.length; i++) {
    const digit = (digits.charCodeAt(digits.length - 1 - i) - ZERO) << (i & 1);
    sum += digit > 9 ? digit - 9 : digit;
  }
  return digits.length >= 13 && digits.length <= 16 && sum % 10 == 0;
}
