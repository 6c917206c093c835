/**
 * These loops lie below every string operation that runs for each object, and take eight UTF-16 units at a time. The
 * standard library's go one by one, or leave the module for each `memory.copy`.
 */

const LANES = 8;

function addressOf(text: string, index: i32): usize {
  return changetype<usize>(text) + (index << 1);
}

/** This is `charCodeAt` without its range check. */
export function unitAt(text: string, index: i32): i32 {
  return <i32>load<u16>(changetype<usize>(text) + (index << 1));
}

/** This gives the index of the first `unit` from `from` up to `end`, or `end`. */
export function nextUnit(text: string, unit: i32, from: i32, end: i32): i32 {
  for (let at = from; at < end; at += LANES) {
    const hits = i16x8.bitmask(i16x8.eq(v128.load(addressOf(text, at)), i16x8.splat(<i16>unit)));
    if (hits != 0) return min(at + ctz(hits), end);
  }
  return end;
}

export function holdsUnit(text: string, unit: i32): bool {
  return nextUnit(text, unit, 0, text.length) < text.length;
}

/** This counts the units that `part` has in common with `text` from `from` on, up to `most`. */
export function commonLength(part: string, text: string, from: i32, most: i32): i32 {
  for (let at = 0; at < most; at += LANES) {
    const differing = i16x8.bitmask(i16x8.ne(v128.load(addressOf(part, at)), v128.load(addressOf(text, from + at))));
    if (differing != 0) return min(at + ctz(differing), most);
  }
  return most;
}

/** This is `text.indexOf(part, from)`, for a part that is not empty. */
export function indexOfPart(text: string, part: string, from: i32): i32 {
  const length = part.length;
  const lastStart = text.length - length;
  const first = i16x8.splat(<i16>unitAt(part, 0));
  const last = i16x8.splat(<i16>unitAt(part, length - 1));
  for (let at = from; at <= lastStart; at += LANES) {
    const starts = i16x8.eq(v128.load(addressOf(text, at)), first);
    const ends = i16x8.eq(v128.load(addressOf(text, at + length - 1)), last);
    for (let hits = i16x8.bitmask(v128.and(starts, ends)); hits != 0; hits &= hits - 1) {
      const start = at + ctz(hits);
      if (start <= lastStart && commonLength(part, text, start, length) == length) return start;
    }
  }
  return -1;
}

export function holdsPart(text: string, part: string): bool {
  return indexOfPart(text, part, 0) >= 0;
}

export function isAscii(text: string): bool {
  for (let at = 0; at < text.length; at += LANES) {
    const wide = i16x8.bitmask(i16x8.gt_u(v128.load(addressOf(text, at)), i16x8.splat(0x7f)));
    if (wide != 0) return at + ctz(wide) >= text.length;
  }
  return true;
}

/** It says whether the `length` bytes at `bytes` equal the units of `text` from `from` on. One of the two must be ASCII. */
export function spells(bytes: usize, text: string, from: i32, length: i32): bool {
  for (let at = 0; at < length; at += LANES) {
    const differing = i16x8.bitmask(i16x8.ne(v128.load8x8_u(bytes + at), v128.load(addressOf(text, from + at))));
    if (differing != 0) return at + ctz(differing) >= length;
  }
  return true;
}

/** The caller fills the string. While it is the arena's last block, a vector may be stored across its end. */
export function blankString(length: i32): string {
  return changetype<string>(__new(length << 1, idof<string>()));
}

/** This writes `part` into a `blankString` at `index`, and gives the index after it. Parts must come in order. */
export function putText(blank: string, index: i32, part: string): i32 {
  const length = part.length;
  for (let at = 0; at < length; at += LANES) v128.store(addressOf(blank, index + at), v128.load(addressOf(part, at)));
  return index + length;
}

/** This does the same for bytes, and says whether they were all ASCII. */
export function putAscii(blank: string, index: i32, bytes: usize, size: i32): bool {
  for (let at = 0; at < size; at += LANES) {
    const units = v128.load8x8_s(bytes + at);
    const wide = i16x8.bitmask(units);
    if (wide != 0 && at + ctz(wide) < size) return false;
    v128.store(addressOf(blank, index + at), units);
  }
  return true;
}

export function decodeUtf8(bytes: usize, size: i32): string {
  const text = blankString(size);
  return inline.always(putAscii(text, 0, bytes, size)) ? text : String.UTF8.decodeUnsafe(bytes, size);
}

export function joined(first: string, second: string, third: string): string {
  const text = blankString(first.length + second.length + third.length);
  putText(text, putText(text, putText(text, 0, first), second), third);
  return text;
}
