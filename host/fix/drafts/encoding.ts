/** Leads back from the UTF-8 that was checked to the bytes that a file holds. */

export function isUtf16(stored: Buffer): boolean {
  return stored.length >= 2 && [0xfffe, 0xfeff].includes(stored.readUInt16BE(0));
}

export function encodedLike(stored: Buffer, text: Buffer): Buffer {
  if (!isUtf16(stored)) return text;
  const units = Buffer.from(`\ufeff${text.toString()}`, "utf16le");
  return stored[0] === 0xfe ? units.swap16() : units;
}
