/** Writes maximum sizes into a module, since nothing outside it can stop its memory or tables from growing. */

import { checkInstructions, managedTypes } from "./instructions.ts";
import { inMib } from "./limits.ts";
import { leb128, PREAMBLE_SIZE, Reader } from "./wasm-format.ts";

const PAGE_SIZE = 2 ** 16;
const MOST_TABLES = 8;
const LARGEST_TABLE = 2 ** 20;

const [TYPES, TABLES, MEMORIES, CODE, TAGS] = [1, 4, 5, 10, 13];
const FUNCTION_TYPE = 0x60;
/** These are numbers, vectors, and references to functions and to the host's values. */
const PLAIN_TYPES = [0x7f, 0x7e, 0x7d, 0x7c, 0x7b, 0x70, 0x6f];
const HAS_MAXIMUM = 1;

function plainType(reader: Reader): number {
  const type = reader.byte();
  if (!PLAIN_TYPES.includes(type)) throw managedTypes();
  return type;
}

function checkTypes(reader: Reader): void {
  for (let types = reader.number(); types > 0; types--) {
    if (reader.byte() !== FUNCTION_TYPE) throw managedTypes();
    for (let parameters = reader.number(); parameters > 0; parameters--) plainType(reader);
    for (let results = reader.number(); results > 0; results--) plainType(reader);
  }
}

function checkCode(reader: Reader): void {
  for (let functions = reader.number(); functions > 0; functions--) {
    const body = new Reader(reader.take(reader.number()));
    for (let locals = body.number(); locals > 0; locals--) {
      body.number();
      plainType(body);
    }
    checkInstructions(body);
  }
}

function cappedLimits(reader: Reader, most: number, ifTooLarge: string): number[] {
  const flags = reader.byte();
  if (flags > HAS_MAXIMUM) throw new Error("its memory is shared or has 64-bit addresses");
  const initial = reader.number();
  if (initial > most) throw new Error(ifTooLarge);
  return [HAS_MAXIMUM, ...leb128(initial), ...leb128(flags ? Math.min(most, reader.number()) : most)];
}

function cappedTables(reader: Reader): number[] {
  const count = reader.number();
  if (count > MOST_TABLES) throw new Error(`it has more than ${MOST_TABLES} tables`);
  const tables = Array.from({ length: count }, () => [
    plainType(reader),
    ...cappedLimits(reader, LARGEST_TABLE, `it has a table of more than ${LARGEST_TABLE} entries`),
  ]);
  return [count, ...tables.flat()];
}

function cappedMemories(reader: Reader, mostBytes: number): number[] {
  const count = reader.number();
  if (count > 1) throw new Error("it has more than one memory");
  const ifTooLarge = `it starts with more than ${inMib(mostBytes)} of memory`;
  return count === 0 ? [0] : [1, ...cappedLimits(reader, mostBytes / PAGE_SIZE, ifTooLarge)];
}

/** `wasm` must be valid. Throws why it cannot be confined. */
export function confined(wasm: Uint8Array, mostBytes: number): Uint8Array {
  const reader = new Reader(wasm);
  const pieces = [reader.take(PREAMBLE_SIZE)];
  while (reader.at < wasm.length) {
    const id = reader.byte();
    let body = reader.take(reader.number());
    if (id === TYPES) checkTypes(new Reader(body));
    else if (id === CODE) checkCode(new Reader(body));
    else if (id === TAGS) throw managedTypes();
    else if (id === TABLES) body = Uint8Array.from(cappedTables(new Reader(body)));
    else if (id === MEMORIES) body = Uint8Array.from(cappedMemories(new Reader(body), mostBytes));
    pieces.push(Uint8Array.from([id, ...leb128(body.length)]), body);
  }
  return Buffer.concat(pieces);
}
