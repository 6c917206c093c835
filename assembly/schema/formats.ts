/** This file knows the strings that the server's decoders take for quantities, times and bytes. */
import { Node } from "../document/node";
import { Quantity } from "../kubernetes/quantity";
import { couldBecome } from "../kubernetes/substitution";
import { byteAt, isAlphanumeric, isDigit, NEWLINE, PLUS, RETURN, SLASH } from "../text/ascii";
import { decodeBase64 } from "../text/base64";
import { isTime } from "./times";

const EQUALS = 0x3d;

/** This accepts digits and then `m`, `Mi`, `Gi` or nothing, which covers most quantities without allocating. */
function isUsualQuantity(node: Node): bool {
  let digits = 0;
  while (digits < node.dataSize && isDigit(byteAt(node.data + digits))) digits++;
  const suffixSize = node.dataSize - digits;
  const initial = byteAt(node.data + digits);
  if (digits == 0 || suffixSize > 2) return false;
  if (suffixSize < 2) return suffixSize == 0 || initial == "m".charCodeAt(0);
  const isBinary = byteAt(node.data + digits + 1) == "i".charCodeAt(0);
  return isBinary && (initial == "M".charCodeAt(0) || initial == "G".charCodeAt(0));
}

export function isQuantity(node: Node): bool {
  if (isUsualQuantity(node) || Quantity.of(node) !== null) return true;
  // The server reads a sign or a suffix without digits as zero.
  const text = node.text.trim();
  const signSize = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
  const rest = text.substring(signSize);
  return text != "" && !isDigit(rest.charCodeAt(0)) && Quantity.parse(`0${rest}`) !== null;
}

export function isBase64(node: Node): bool {
  let digits = 0;
  let padding = 0;
  for (let i = 0; i < node.dataSize; i++) {
    const code = byteAt(node.data + i);
    if (padding == 0 && (isAlphanumeric(code) || code == PLUS || code == SLASH)) digits++;
    else if (code == EQUALS) padding++;
    else if (code != NEWLINE && code != RETURN) return false;
  }
  return padding <= 2 && ((digits + padding) & 3) == 0;
}

export function couldBeQuantity(text: string): bool {
  return couldBecome(text, "1Mi", (filled) => Quantity.parse(filled.trim()) !== null);
}

export function couldBeBase64(text: string): bool {
  return couldBecome(text, "AAA==", (filled) => decodeBase64(filled) !== null);
}

export function couldBeTime(text: string): bool {
  return couldBecome(text, "2011-11-11T11:11:11Z", (filled) => isTime(filled, false));
}
