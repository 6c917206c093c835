import type { FoundFile } from "./find.ts";
import type { Input } from "./inputs.ts";
import { readInput, STANDARD_INPUT, STANDARD_INPUT_NAME } from "./read.ts";

export function fileInput({ path, isNamed }: FoundFile): Input {
  // Kept, since a pipe can be read only once, and every module needs it.
  let bytes: Buffer | undefined;
  const read = (): Buffer => {
    bytes ??= readInput(path);
    return bytes;
  };
  return { file: path === STANDARD_INPUT ? STANDARD_INPUT_NAME : path, isExpected: isNamed, read };
}
