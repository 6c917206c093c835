export const TAB = 0x09;
export const NEWLINE = 0x0a;
export const RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const HASH = 0x23;
export const APOSTROPHE = 0x27;
export const STAR = 0x2a;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const ZERO = 0x30;
export const COLON = 0x3a;
export const GREATER = 0x3e;
export const QUESTION = 0x3f;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const UNDERSCORE = 0x5f;
export const OPEN_BRACE = 0x7b;
export const PIPE = 0x7c;
export const CLOSE_BRACE = 0x7d;
export const DELETE = 0x7f;

export function byteAt(address: usize): i32 {
  return <i32>load<u8>(address);
}

export function isDigit(code: i32): bool {
  return <u32>(code - ZERO) < 10;
}

export function isLower(code: i32): bool {
  return <u32>(code - 0x61) < 26;
}

export function isUpper(code: i32): bool {
  return <u32>(code - 0x41) < 26;
}

export function isAlphanumeric(code: i32): bool {
  return inline.always(isDigit(code) || isLower(code | 0x20));
}

export function isWordCharacter(code: i32): bool {
  return isAlphanumeric(code) || code == UNDERSCORE;
}

export function isWhitespace(code: i32): bool {
  return code <= SPACE && (code == SPACE || code == NEWLINE || code == RETURN || code == TAB);
}

export function hexValue(code: i32): i32 {
  if (isDigit(code)) return code - ZERO;
  const letter = (code | 0x20) - 0x61;
  return <u32>letter < 6 ? letter + 10 : -1;
}

/** This gives the value of the `count` hexadecimal digits at `address`, or -1. */
export function hexAt(address: usize, count: i32): i32 {
  let value = 0;
  for (let i = 0; i < count; i++) {
    const digit = hexValue(byteAt(address + i));
    if (digit < 0) return -1;
    value = (value << 4) | digit;
  }
  return value;
}

export function isAlphanumericOrHyphen(code: i32): bool {
  return isAlphanumeric(code) || code == MINUS;
}

/** The keys of a ConfigMap and the tags of an image are made of these. */
export function isNameCharacter(code: i32): bool {
  return isWordCharacter(code) || code == MINUS || code == DOT;
}
