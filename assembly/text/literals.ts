/**
 * The string literals of a module that is built for size. The compiler driver stores them at a byte a character, and
 * puts calls of these functions in their place. So a request pays only for those that it uses, in time and in pages.
 */

/** The driver sets these three. `index` has the address of every eighth text, and each text starts with its length. */
// biome-ignore-start lint/style/useConst: the compiler would put a constant's value in its place
let index: usize = 0;
/** The string of each literal, or 0 before its first use. */
let strings: usize = 0;
// biome-ignore-end lint/style/useConst: as above
/** Strings are made downwards from here. This is outside the arena, since a literal lasts for ever. */
let room: usize = 0;

const HEADER: usize = 8;
/** Stands for a `${}` of a template. */
const GAP = 1;

function storedText(number: usize): usize {
  let at = load<usize>(index + ((number >> 3) << 2));
  for (let before = number & 7; before > 0; before--) at += 1 + load<u8>(at);
  return at;
}

function widened(number: usize): usize {
  const text = storedText(number);
  const length = <usize>load<u8>(text);
  const made = room - (((length + 1) & ~1) << 1);
  room = made - HEADER;
  store<u32>(room, idof<string>());
  store<u32>(room, <u32>(length << 1), 4);
  for (let i: usize = 0; i < length; i++) store<u16>(made + (i << 1), load<u8>(text + i, 1));
  store<usize>(strings + (number << 2), made);
  return made;
}

export function literal(number: usize): string {
  const made = load<usize>(strings + (number << 2));
  return changetype<string>(made != 0 ? made : widened(number));
}

export function template4(number: usize, first: string, second: string, third: string, fourth: string): string {
  const text = storedText(number);
  const length = <usize>load<u8>(text);
  const made = __new((length + first.length + second.length + third.length + fourth.length) << 1, idof<string>());
  let end = made;
  let gaps = 0;
  for (let i: usize = 0; i < length; i++) {
    const code = load<u8>(text + i, 1);
    if (code != GAP) {
      store<u16>(end, code);
      end += 2;
      continue;
    }
    const value = gaps == 0 ? first : gaps == 1 ? second : gaps == 2 ? third : fourth;
    memory.copy(end, changetype<usize>(value), value.length << 1);
    end += value.length << 1;
    gaps++;
  }
  return changetype<string>(__renew(made, end - made));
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
