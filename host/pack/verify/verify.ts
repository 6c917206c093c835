/** Compares a pack's folder with its integrity.json. */

import { createHash } from "node:crypto";
import { createReadStream, type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { INTEGRITY_FILE } from "../../runtime/build-folder.ts";
import { causeOf, orUserError } from "../../util/errors.ts";
import { printable } from "../../util/printable.ts";
import { compositeOf } from "../compiler/integrity.ts";
import { type IntegrityRecord, readRecord } from "./record.ts";

export interface Damage {
  /** `invalid` is a fault in integrity.json itself. */
  kind: "changed" | "missing" | "extra" | "unreadable" | "invalid";
  path: string;
  message?: string;
}

export interface Verification {
  /** The record lists this many files. */
  files: number;
  composite: string;
  damage: Damage[];
}

/** Lists all but folders and dotfiles. Nothing else is ever opened, so neither a path nor a link can lead outside. */
function* entriesBelow(root: string, prefix = ""): Generator<[path: string, entry: Dirent]> {
  const folder = join(root, prefix);
  for (const entry of orUserError(`cannot list ${folder}`, () => readdirSync(folder, { withFileTypes: true }))) {
    const path = prefix + entry.name;
    if (entry.name.startsWith(".") || path === INTEGRITY_FILE) continue;
    if (entry.isDirectory()) yield* entriesBelow(root, `${path}/`);
    else yield [path, entry];
  }
}

function pathFault(path: string): string | undefined {
  const parts = path.split("/");
  if (path.startsWith("/")) return "the path is not relative";
  if (parts.includes("..")) return 'the path has ".."';
  if (/[:\\\p{Cc}]/u.test(path)) return "the path has a colon, a backslash or a control character";
  if (parts.includes("")) return "the path has an empty part";
  if (path === INTEGRITY_FILE || parts.some((part) => part.startsWith(".")))
    return `${INTEGRITY_FILE} covers neither itself nor dotfiles`;
  return undefined;
}

async function hashOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

async function damageTo(folder: string, path: string, hash: string, entry?: Dirent): Promise<Damage | undefined> {
  const fault = pathFault(path) ?? (/^[0-9a-f]{64}$/.test(hash) ? "" : "the hash is not 64 lower-case hex digits");
  if (fault) return { kind: "invalid", path, message: fault };
  if (!entry) return { kind: "missing", path };
  if (entry.isSymbolicLink()) return { kind: "changed", path, message: "it is a symbolic link, which is not followed" };
  if (!entry.isFile()) return { kind: "changed", path, message: "it is not a regular file" };
  try {
    return (await hashOf(join(folder, path))) === hash ? undefined : { kind: "changed", path };
  } catch (error) {
    return { kind: "unreadable", path, message: causeOf(error) };
  }
}

async function damageIn(folder: string, { algorithm, artifacts, composite }: IntegrityRecord): Promise<Damage[]> {
  const invalid = (message: string): Damage => ({ kind: "invalid", path: INTEGRITY_FILE, message });
  // By another algorithm every file would seem changed.
  if (algorithm !== "sha256") return [invalid(`the algorithm is "${algorithm}", not "sha256"`)];
  const damage = compositeOf(artifacts) === composite ? [] : [invalid("the composite is not that of the listed files")];
  const unlisted = new Map(entriesBelow(folder));
  for (const [path, hash] of artifacts) {
    const found = await damageTo(folder, path, hash, unlisted.get(path));
    if (found) damage.push(found);
    unlisted.delete(path);
  }
  return [...damage, ...[...unlisted.keys()].sort().map((path): Damage => ({ kind: "extra", path }))];
}

export async function verifyPack(folder: string): Promise<Verification> {
  const record = readRecord(folder);
  return { files: record.artifacts.length, composite: record.composite, damage: await damageIn(folder, record) };
}

export function describeDamage({ kind, path, message }: Damage): string {
  return printable(`${kind}: ${path}${message ? `: ${message}` : ""}`);
}
