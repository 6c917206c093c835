/** Finds the instructions that escape the limits. That takes knowing how long every other one is. */
import type { Reader } from "./wasm-format.ts";

const TAIL_CALLS = [0x12, 0x13, 0x15];
/** These are the opcodes of exceptions, and the prefix of garbage collection. */
const MANAGED = [0x06, 0x07, 0x08, 0x09, 0x0a, 0x18, 0x19, 0x1f, 0xfb];
/** Another number follows each of these types. */
const TYPED_REFERENCES = [0x63, 0x64];
/** So many numbers follow each bulk instruction, from memory.init on. */
const BULK_OPERANDS = [2, 1, 2, 1, 2, 1, 2, 1, 1, 1];

/** What such types describe lives on Node's own heap, where running out ends the process. */
export function managedTypes(): Error {
  return new Error("it uses garbage-collected types or exceptions, whose memory cannot be limited");
}

function skipNumbers(reader: Reader, count: number): void {
  for (let left = count; left > 0; left--) while (reader.byte() & 0x80);
}

/** An address is an alignment, which may announce the index of a memory, and an offset. */
function skipAddress(reader: Reader): void {
  skipNumbers(reader, reader.number() & 0x40 ? 2 : 1);
}

function skipVector(reader: Reader, code: number): void {
  if (code <= 11 || (code >= 84 && code <= 93)) skipAddress(reader);
  if (code === 12 || code === 13) reader.at += 16;
  else if ((code >= 21 && code <= 34) || (code >= 84 && code <= 91)) reader.at++;
}

function skipOperands(reader: Reader, code: number): void {
  if ((code >= 0x20 && code <= 0x26) || (code >= 0x3f && code <= 0x42)) skipNumbers(reader, 1);
  else if (code >= 0x45 && code < 0xd0) return;
  else if (code >= 0x28 && code <= 0x3e) skipAddress(reader);
  else if (code >= 0x02 && code <= 0x04) skipType(reader);
  else if (code === 0x0c || code === 0x0d || code === 0x10 || code === 0x14) skipNumbers(reader, 1);
  else if (code === 0x0e) skipNumbers(reader, reader.number() + 1);
  else if (code === 0x11) skipNumbers(reader, 2);
  else if (code === 0x1c) for (let types = reader.number(); types > 0; types--) skipType(reader);
  else if (code === 0x43 || code === 0x44) reader.at += code === 0x43 ? 4 : 8;
  else if (code === 0xd0 || code === 0xd2 || code === 0xd5 || code === 0xd6) skipNumbers(reader, 1);
  else if (code === 0xfc) skipNumbers(reader, BULK_OPERANDS[reader.number() - 8] ?? 0);
  else if (code === 0xfd) skipVector(reader, reader.number());
  else if (code === 0xfe) skipAtomic(reader, reader.number());
  else if (MANAGED.includes(code)) throw managedTypes();
  // Once V8 has optimised a cycle of them, nothing interrupts it.
  else if (TAIL_CALLS.includes(code)) throw new Error("it uses tail calls, which cannot be stopped");
}

function skipType(reader: Reader): void {
  if (TYPED_REFERENCES.includes(reader.bytes[reader.at] ?? 0)) throw managedTypes();
  skipNumbers(reader, 1);
}

function skipAtomic(reader: Reader, code: number): void {
  const isFence = code === 3;
  if (isFence) reader.at++;
  else skipAddress(reader);
}

/** Reads to the end of a function's body, and throws why it cannot be confined. */
export function checkInstructions(reader: Reader): void {
  while (reader.at < reader.bytes.length) skipOperands(reader, reader.byte());
}
