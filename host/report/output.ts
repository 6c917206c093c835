import { printable } from "./terminal.ts";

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

/** When standard error is closed there is nowhere left to say so, and the exit status must stay the verdict. */
function tolerateClosing(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.listeners("error").includes(ignore) ? stream : stream.on("error", ignore);
}

function ignore(): void {}

/** Writes in large chunks, and waits for a slow reader rather than holding the whole report. */
export async function writeAll(stream: NodeJS.WriteStream, pieces: Iterable<string>): Promise<void> {
  tolerateClosing(stream);
  for (const chunk of inChunks(pieces)) {
    // A failed write to standard output is reported by the stream's own error event.
    if (await new Promise((done) => stream.write(chunk, done))) return;
  }
}

export function printNote(text: string): void {
  tolerateClosing(process.stderr).write(`note: ${printable(text)}\n`);
}
