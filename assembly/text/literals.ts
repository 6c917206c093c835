/**
 * This file restores the string literals of a module that is built for size. The compiler driver stores them
 * compressed, and puts calls of these functions in their place. So a request pays only for those that it uses, in time
 * and in pages.
 */
import { blankString, putText, unitAt } from "./units";

/** The driver sets these four. `index` has the address of every eighth text, and each text starts with its length. */
// biome-ignore-start lint/style/useConst: the compiler would put a constant's value in its place
let index: usize = 0;
/** Each byte from `FIRST_CODE` up has eight bytes here, which end in the characters that it stands for. */
let runs: usize = 0;
/** This is the string of each literal, or 0 before its first use. */
let strings: usize = 0;
// biome-ignore-end lint/style/useConst: as above
/** Strings are made downwards from here. This is outside the arena, since a literal lasts for ever. */
let room: usize = 0;

const HEADER: usize = 8;
const FIRST_CODE: usize = 0x80;
/** This stands for a `${}` of a template. */
const GAP = 1;

function storedText(number: usize): usize {
  let at = load<usize>(index + ((number >> 3) << 2));
  for (let before = number & 7; before > 0; before--) at += 1 + load<u8>(at);
  return at;
}

function restored(number: usize): usize {
  const text = storedText(number);
  let made = room;
  for (let at = text + load<u8>(text); at > text; at--) {
    // This avoids a branch, which a new instance would mispredict every other time.
    const code = <usize>load<u8>(at);
    const run = select(load<u64>(runs + ((code & 0x7f) << 3)), (<u64>code) << 56, code >= FIRST_CODE);
    v128.store(made - 16, i16x8.extend_low_i8x16_u(i64x2.splat(run)));
    made -= 16 - ((<usize>ctz(run) >> 3) << 1);
  }
  store<u32>(made - HEADER, idof<string>());
  store<u32>(made - HEADER, <u32>(room - made), 4);
  room = made - HEADER;
  store<usize>(strings + (number << 2), made);
  return made;
}

export function literal(number: usize): string {
  const made = load<usize>(strings + (number << 2));
  return changetype<string>(made != 0 ? made : restored(number));
}

export function template4(number: usize, first: string, second: string, third: string, fourth: string): string {
  const form = literal(number);
  const length = form.length;
  const text = blankString(length + first.length + second.length + third.length + fourth.length);
  let end = 0;
  for (let at = 0, gaps = 0; at < length; at++) {
    const unit = inline.always(unitAt(form, at));
    if (unit != GAP) store<u16>(changetype<usize>(text) + (end++ << 1), unit);
    else end = putText(text, end, ++gaps == 1 ? first : gaps == 2 ? second : gaps == 3 ? third : fourth);
  }
  return changetype<string>(__renew(changetype<usize>(text), end << 1));
}

export function template3(number: usize, first: string, second: string, third: string): string {
  return template4(number, first, second, third, "");
}

export function template2(number: usize, first: string, second: string): string {
  return template3(number, first, second, "");
}

export function template1(number: usize, first: string): string {
  return template2(number, first, "");
}
