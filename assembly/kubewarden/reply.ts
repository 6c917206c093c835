/** This file words the reply to `validate`. */
import { JsonWriter } from "../document/json-writer";
import { Finding } from "../findings/finding";
import { maskSecrets } from "../findings/masking";
import { SEVERITY_NAMES, Severity } from "../findings/rule";
import { Verdict } from "./verdict";

// Past these, in bytes, the API server cuts warnings short and drops the rest without a word.
const LONGEST_WARNING = 256;
const WARNINGS_BUDGET = 4096;
const ROOM_FOR_COUNT = 48;
const LONGEST_PLAIN_LIST = 10;
/** A finding takes about this much. A buffer that has to grow leaves pages behind, and each costs the server a fault. */
const BYTES_A_FINDING = 512;
/** Quiet findings neither deny nor warn. With all of them, the reply on an object of 1 MiB can be ten times its size. */
const MOST_QUIET_FINDINGS = 1000;

/** This denies a request that could not be judged. It avoids code 500, which audit reads as a crash. */
export function refusal(reason: string): JsonWriter {
  const reply = new JsonWriter().open("{").key("accepted").raw("false").key("code").raw("400");
  return reply.key("message").string(`wardpack cannot check this request: ${reason}`).close("}");
}

export function replyTo(verdict: Verdict): JsonWriter {
  const findings = verdict.findings;
  const told = findings.concat(verdict.fixed);
  for (let i = 0; i < told.length; i++) maskSecrets(told[i]);
  const denials: Finding[] = [];
  const excused = verdict.fixed.map<string>((finding) => `fixed ${finding.rule.name}: ${finding.message}`);
  const others: string[] = [];
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    if (verdict.isDenial(finding)) denials.push(finding);
    else if (verdict.isFailing(finding)) excused.push(sentence(finding));
    else if (finding.severity >= Severity.Warning) others.push(sentence(finding));
  }
  const capacity = BYTES_A_FINDING * min(findings.length, LONGEST_PLAIN_LIST) + 64;
  const reply = new JsonWriter(capacity).open("{").key("accepted");
  reply.raw(denials.length == 0 ? "true" : "false");
  if (denials.length > 0) reply.key("message").string(denialMessage(denials));
  // What was changed or would have denied comes first, in case not all fit.
  if (excused.length + others.length > 0) reply.key("warnings").strings(withinBudget(excused.concat(others)));
  const mutatedObject = verdict.mutatedObject;
  if (mutatedObject !== null) reply.key("mutated_object").node(mutatedObject);
  writeFindings(reply, verdict);
  const skipped = verdict.skipped;
  if (skipped !== null && skipped.size > 0) writeSkipped(reply, skipped);
  return reply.close("}");
}

/** A long list is grouped, so that each rule and remedy is said once. */
function denialMessage(denials: Finding[]): string {
  if (denials.length == 1) return sentence(denials[0]);
  const isLong = denials.length > LONGEST_PLAIN_LIST;
  const paragraphs = isLong ? groupedParagraphs(denials) : denials.map<string>((finding) => sentence(finding));
  return `${denials.length} findings:\n- ${paragraphs.join("\n- ")}`;
}

function groupedParagraphs(denials: Finding[]): string[] {
  const groups = new Map<string, Finding[]>();
  for (let i = 0; i < denials.length; i++) {
    const key = `${denials[i].ruleIndex} ${denials[i].helpText}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(denials[i]);
  }
  return groups.values().map<string>((group) => {
    if (group.length == 1) return sentence(group[0]);
    const messages = group.map<string>((finding) => finding.message).join("\n    ");
    return `${group[0].rule.name}: ${group.length} times; ${group[0].helpText}\n    ${messages}`;
  });
}

function writeSkipped(reply: JsonWriter, skipped: Map<string, string>): void {
  const rules = skipped.keys();
  reply.key("skipped").open("[");
  for (let i = 0; i < rules.length; i++) {
    reply.open("{").key("rule").string(rules[i]).key("reason").string(skipped.get(rules[i])).close("}");
  }
  reply.close("]");
}

function sentence(finding: Finding): string {
  return `${finding.rule.name}: ${finding.message}${finding.helpText == "" ? "" : "; "}${finding.helpText}`;
}

function shortened(warning: string): string {
  if (String.UTF8.byteLength(warning) <= LONGEST_WARNING) return warning;
  let cut = warning.substring(0, LONGEST_WARNING - 3);
  while (String.UTF8.byteLength(cut) > LONGEST_WARNING - 3 || (cut.charCodeAt(cut.length - 1) & 0xfc00) == 0xd800) {
    cut = cut.slice(0, -1);
  }
  return `${cut}...`;
}

function withinBudget(warnings: string[]): string[] {
  const sent: string[] = [];
  let used = 0;
  for (let i = 0; i < warnings.length; i++) {
    const warning = shortened(warnings[i]);
    used += String.UTF8.byteLength(warning);
    if (used > WARNINGS_BUDGET - ROOM_FOR_COUNT) {
      sent.push(`and ${warnings.length - i} more; run wardpack check`);
      break;
    }
    sent.push(warning);
  }
  return sent;
}

function writeFindings(reply: JsonWriter, verdict: Verdict): void {
  const findings = verdict.findings;
  let quiet = 0;
  reply.key("findings").open("[");
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    const isQuiet = finding.severity < Severity.Warning && !verdict.isFailing(finding);
    if (!isQuiet || ++quiet <= MOST_QUIET_FINDINGS) writeFinding(reply, finding);
  }
  reply.close("]");
  if (verdict.lacksInfo || quiet > MOST_QUIET_FINDINGS) reply.key("infoOmitted").raw("true");
}

function writeFinding(reply: JsonWriter, finding: Finding): void {
  reply.open("{").key("rule").string(finding.rule.name).key("severity").string(SEVERITY_NAMES[finding.severity]);
  reply.key("message").string(finding.message).key("help").string(finding.helpText);
  reply.key("path").string(finding.path).close("}");
}
