import { printable } from "./terminal.ts";

const CHUNK = 2 ** 16;

/** Writes in large chunks, and waits for a slow reader rather than holding the whole report. */
export async function writeAll(stream: NodeJS.WriteStream, pieces: Iterable<string>): Promise<void> {
  let pending = "";
  // A failed write is reported by the stream's own error event.
  const flush = (): Promise<unknown> => new Promise((done) => stream.write(pending, done));
  for (const piece of pieces) {
    pending += piece;
    if (pending.length < CHUNK) continue;
    if (await flush()) return;
    pending = "";
  }
  if (pending !== "") await flush();
}

export function printNote(text: string): void {
  process.stderr.write(`note: ${printable(text)}\n`);
}
