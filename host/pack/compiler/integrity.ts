import { sha256 } from "../../system/hash.ts";

export interface Integrity {
  algorithm: "sha256";
  artifacts: Record<string, string>;
  composite: string;
}

type HashedFile = [path: string, hash: string];

function sortedByBytes(entries: HashedFile[]): HashedFile[] {
  return entries.toSorted((a, b) => Buffer.compare(Buffer.from(a.join(":")), Buffer.from(b.join(":"))));
}

/** The composite hashes the lines `PATH:HASH`, sorted by their UTF-8 bytes. */
export function compositeOf(entries: HashedFile[]): string {
  const lines = sortedByBytes(entries).map((entry) => entry.join(":"));
  return sha256(lines.join("\n"));
}

export function integrityOf(files: ReadonlyMap<string, Uint8Array | string>): Integrity {
  const entries = sortedByBytes([...files].map(([path, data]) => [path, sha256(data)]));
  return { algorithm: "sha256", artifacts: Object.fromEntries(entries), composite: compositeOf(entries) };
}
