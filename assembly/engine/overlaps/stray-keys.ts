/** A field in the wrong place is one fault, though it is then also missing from the right one. */
import { Node } from "../../document/node";
import { isKeyStandIn } from "../../document/repeated";
import { Finding } from "../finding";

/** The keys that the schema refuses, or that such a key was meant to be. */
function straysByKey(findings: Finding[]): Map<string, Finding> {
  const strays = new Map<string, Finding>();
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    const node = finding.node;
    const meant = finding.explained;
    if (finding.rule.name != "schema-violation" || meant === node) continue;
    // A block that slid into a map of strings shows as a value of the wrong type.
    if (isKeyStandIn(node) || node.size > 0) strays.set(node.key, finding);
    if (meant !== null) strays.set(meant.key, finding);
  }
  return strays;
}

/** The stray that has one of the keys which `finding` lacks, or the key of a missing field above them. */
function causeOf(finding: Finding, strays: Map<string, Finding>): Finding | null {
  const holder = finding.explained === finding.node ? finding.node : finding.lackedIn;
  if (holder === null) return null;
  const keys = finding.lacked.split("|");
  for (let above: Node | null = holder; above !== null && !above.exists(); above = above.parent) keys.push(above.key);
  for (let i = 0; i < keys.length; i++) {
    if (strays.has(keys[i])) return strays.get(keys[i]);
  }
  return null;
}

export function withoutLacksOfStrays(findings: Finding[]): Finding[] {
  if (!findings.some((finding) => finding.rule.name == "schema-violation")) return findings;
  const strays = straysByKey(findings);
  const kept: Finding[] = [];
  for (let i = 0; i < findings.length; i++) {
    const cause = causeOf(findings[i], strays);
    if (cause === null) kept.push(findings[i]);
    else cause.absorb(findings[i]);
  }
  return kept;
}
