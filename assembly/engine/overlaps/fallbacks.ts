/** A CRD states, in general terms, many faults that a rule of ours words better. */
import { isOneOf } from "../../text/strings";
import { Finding } from "../finding";
import { Severity } from "../rule";

/** The categories whose rules report what the API server or an operator refuses. */
const RIVAL_CATEGORIES = "validity kuberay flux argo-cd envoy-ai-gateway config-connector";

function isRival(finding: Finding): bool {
  return finding.rule.name != "schema-violation" && isOneOf(finding.rule.category, RIVAL_CATEGORIES);
}

function raise(severities: Map<string, Severity>, path: string, severity: Severity): void {
  if (severityAt(severities, path) < severity) severities.set(path, severity);
}

function severityAt(severities: Map<string, Severity>, path: string): Severity {
  return severities.has(path) ? severities.get(path) : Severity.Off;
}

/** Drops each fallback that a rival of at least its severity has made needless. */
export function withoutNeedlessFallbacks(findings: Finding[]): Finding[] {
  if (!findings.some((finding) => finding.fallbackFor !== null)) return findings;
  const rivals = new Map<string, Severity>();
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    if (!isRival(finding)) continue;
    raise(rivals, finding.path, finding.severity);
    if (finding.subject !== finding.node) raise(rivals, finding.subject.pointer, finding.severity);
  }
  const kept: Finding[] = [];
  for (let i = 0; i < findings.length; i++) {
    if (rivals.size == 0 || !isNeedless(findings[i], rivals)) kept.push(findings[i]);
  }
  return kept;
}

function isNeedless(finding: Finding, rivals: Map<string, Severity>): bool {
  const related = finding.fallbackFor;
  if (related === null) return false;
  for (let i = 0; i < related.length; i++) {
    if (severityAt(rivals, related[i].pointer) >= finding.severity) return true;
  }
  return severityAt(rivals, finding.path) >= finding.severity;
}
