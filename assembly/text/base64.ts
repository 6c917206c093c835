import { isDigit, isLower, isUpper, NEWLINE, PLUS, RETURN, SLASH, ZERO } from "./ascii";
import { ByteBuffer } from "./byte-buffer";

const PADDING = 0x3d;

function sextet(code: i32): i32 {
  if (isUpper(code)) return code - 0x41;
  if (isLower(code)) return code - 0x61 + 26;
  if (isDigit(code)) return code - ZERO + 52;
  return code == PLUS ? 62 : code == SLASH ? 63 : -1;
}

/** This gives the bytes of padded base64, one character each, or null if Kubernetes would refuse it. */
export function decodeBase64(text: string): string | null {
  const decoded = new ByteBuffer(text.length);
  let bits = 0;
  let digits = 0;
  let padding = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code == NEWLINE || code == RETURN) continue;
    if (code == PADDING) {
      padding++;
      continue;
    }
    if (padding > 0 || sextet(code) < 0) return null;
    bits = (bits << 6) | sextet(code);
    const place = digits++ & 3;
    if (place > 0) decoded.addCodePoint((bits >> (6 - 2 * place)) & 0xff);
  }
  return padding <= 2 && ((digits + padding) & 3) == 0 ? decoded.toString() : null;
}
