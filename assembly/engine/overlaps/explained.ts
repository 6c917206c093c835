/** Makes one finding of a misspelt, misplaced or missing field and of all that is missing because of it. */
import { Finding } from "../finding";

function isAboutAbsence(finding: Finding): bool {
  if (finding.explained === finding.node) return true;
  return !finding.node.exists() && (finding.rule.category == "validity" || finding.lackedIn !== null);
}

/** How much a finding tells of why a field is absent. */
const enum Insight {
  /** A schema's bare "is required". */
  Required,
  Rule,
  Stray,
}

function insight(finding: Finding): Insight {
  if (finding.explained === null) return Insight.Rule;
  return finding.explained === finding.node ? Insight.Required : Insight.Stray;
}

/** The finding that accounts for the outermost field at or above `path`. */
function causeAt(causes: Map<string, Finding>, path: string): Finding | null {
  for (let end = path.indexOf("/", 1); end > 0; end = path.indexOf("/", end + 1)) {
    if (causes.has(path.substring(0, end))) return causes.get(path.substring(0, end));
  }
  return causes.has(path) ? causes.get(path) : null;
}

export function withoutExplained(findings: Finding[]): Finding[] {
  if (!findings.some((finding) => finding.explained !== null)) return findings;
  const causes = new Map<string, Finding>();
  for (let i = 0; i < findings.length; i++) {
    const absent = findings[i].explained;
    if (absent === null) continue;
    const path = absent.pointer;
    if (!causes.has(path) || insight(causes.get(path)) < insight(findings[i])) causes.set(path, findings[i]);
  }
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    const cause = causes.has(finding.path) ? causes.get(finding.path) : null;
    const saysItBetter = cause !== null && insight(finding) > insight(cause) && finding.severity >= cause.severity;
    if (saysItBetter) causes.set(finding.path, finding);
  }

  const kept: Finding[] = [];
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    const cause = isAboutAbsence(finding) ? causeAt(causes, finding.path) : null;
    if (cause === null || cause === finding || (cause.explained === null && finding.explained === null))
      kept.push(finding);
    else cause.absorb(finding);
  }
  return kept;
}
