/** Reads a pack's integrity.json. */

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { INTEGRITY_FILE } from "../../runtime/build-folder.ts";
import { readTextFile } from "../../system/read.ts";
import { causeOf, orUserError } from "../../util/errors.ts";
import { isMap } from "../../util/values.ts";

const LARGEST_MIB = 16;

/** The values are as they were written. The verifier says whether they make sense. */
export interface IntegrityRecord {
  algorithm: string;
  artifacts: [path: string, hash: string][];
  composite: string;
}

function textOf(file: string): string {
  const status = lstatSync(file);
  if (!status.isFile()) throw new Error(status.isSymbolicLink() ? "it is a symbolic link" : "it is not a file");
  if (status.size > LARGEST_MIB * 2 ** 20) throw new Error(`it is larger than ${LARGEST_MIB} MiB`);
  // PowerShell writes UTF-16. The decoder drops a byte order mark.
  return new TextDecoder().decode(readTextFile(file));
}

function parsed(text: string): unknown {
  if (text.trim() === "") throw new Error("it is empty");
  if (!/^\s*[[{]/.test(text)) throw new Error('it does not start with "{"; JSON takes no comment or code fence');
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec(causeOf(error))?.[1];
    const place = position ? ` at line ${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new Error(`it is not valid JSON${place}`);
  }
}

function recordIn(value: unknown): IntegrityRecord {
  if (!isMap(value)) throw new Error("it is not an object with algorithm, artifacts and composite");
  const { algorithm, artifacts, composite } = value;
  if (typeof algorithm !== "string") throw new Error('"algorithm" is missing, or not a string');
  if (typeof composite !== "string") throw new Error('"composite" is missing, or not a string');
  if (!isMap(artifacts)) throw new Error('"artifacts" is missing, or not a map from path to hash');
  const entries = Object.entries(artifacts).map(([path, hash]): [string, string] => {
    if (typeof hash !== "string") throw new Error(`the hash of "${path}" is not a string`);
    return [path, hash];
  });
  return { algorithm, artifacts: entries, composite };
}

export function readRecord(folder: string): IntegrityRecord {
  const file = join(folder, INTEGRITY_FILE);
  return orUserError(`cannot read ${file}`, () => recordIn(parsed(textOf(file))));
}
