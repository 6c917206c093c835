import { createHash } from "node:crypto";

export const INTEGRITY_FILE = "integrity.json";

export interface Integrity {
  algorithm: "sha256";
  artifacts: Record<string, string>;
  composite: string;
}

function sha256(data: Uint8Array | string): string {
  return createHash("sha256").update(data).digest("hex");
}

/** The composite hashes the lines `PATH:HASH`, sorted by their UTF-8 bytes. */
export function integrityOf(files: ReadonlyMap<string, Uint8Array | string>): Integrity {
  const hashes = [...files]
    .map(([path, data]) => [path, sha256(data)])
    .sort((a, b) => Buffer.compare(Buffer.from(a.join(":")), Buffer.from(b.join(":"))));
  return {
    algorithm: "sha256",
    artifacts: Object.fromEntries(hashes),
    composite: sha256(hashes.map((pair) => pair.join(":")).join("\n")),
  };
}
