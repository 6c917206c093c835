import { printable } from "../util/printable.ts";
import { type StandardStream, standardError } from "./streams.ts";

const CHUNK = 2 ** 16;

export function* inChunks(pieces: Iterable<string>): Generator<string> {
  let pending = "";
  for (const piece of pieces) {
    pending += piece;
    if (pending.length < CHUNK) continue;
    yield pending;
    pending = "";
  }
  if (pending !== "") yield pending;
}

/** Writes large chunks, so that the whole report is never held at once. */
export function writeAll(stream: StandardStream, pieces: Iterable<string>): void {
  for (const chunk of inChunks(pieces)) if (!stream.write(chunk)) return;
}

export function printNote(text: string): void {
  standardError.write(`note: ${printable(text)}\n`);
}
