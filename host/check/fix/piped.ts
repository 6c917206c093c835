/** Standard input, kept byte for byte, since it is printed again whether or not it is fixed. */

import { UserError } from "../../errors.ts";
import type { InputSet } from "../../input/inputs.ts";
import { asUtf8, LARGEST_FILE, STANDARD_INPUT_NAME } from "../../input/read.ts";

export async function readPiped(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > LARGEST_FILE) throw new UserError("standard input is larger than the limit of 256 MiB a file");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function withPiped(sets: InputSet[], piped: Buffer): InputSet[] {
  // A copy, since the conversion may swap bytes in place.
  const text = asUtf8(Buffer.from(piped));
  return sets.map((set) =>
    set.map((input) => (input.file === STANDARD_INPUT_NAME ? { ...input, read: () => text } : input)),
  );
}
