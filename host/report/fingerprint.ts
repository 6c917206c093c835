import { createHash } from "node:crypto";
import type { Finding } from "../model/results.ts";

/** One for each finding, all different, and the same after lines move. The run must have asked for stable paths. */
export function fingerprintsOf(findings: Finding[]): string[] {
  const seen = new Map<string, number>();
  return findings.map(({ rule, file, object, path, stablePath = path }) => {
    const identity = JSON.stringify([rule, file, object.kind, object.namespace, object.name, stablePath]);
    const earlier = seen.get(identity) ?? 0;
    seen.set(identity, earlier + 1);
    return createHash("sha256").update(`${identity}${earlier}`).digest("hex").slice(0, 32);
  });
}
