import { identityOf } from "../model/identity.ts";
import type { Finding } from "../model/results.ts";
import { sha256 } from "../system/hash.ts";

/** Code hosts store these, so their form cannot change. They all differ, and stay the same when lines move. */
export function fingerprintsOf(findings: Finding[], nameOf: (file: string) => string): string[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const { rule, object, at } = identityOf(finding.writtenName ? { ...finding, writtenName: undefined } : finding);
    const identity = JSON.stringify([rule, nameOf(finding.file), object.kind, object.namespace, object.name, at]);
    const earlier = seen.get(identity) ?? 0;
    seen.set(identity, earlier + 1);
    return sha256(`${identity}${earlier}`).slice(0, 32);
  });
}
