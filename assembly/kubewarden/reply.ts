/** Words the reply to `validate`. */
import { JsonWriter } from "../document/json-writer";
import { Finding } from "../engine/finding";
import { SEVERITY_NAMES, Severity } from "../engine/rule";

// Past these, in bytes, the API server cuts warnings short and drops the rest without a word.
const LONGEST_WARNING = 256;
const WARNINGS_BUDGET = 4096;
const ROOM_FOR_COUNT = 48;

/** The denial of a request that could not be judged. Not code 500, which audit reads as a crash. */
export function refusal(reason: string): JsonWriter {
  const reply = new JsonWriter().open("{").key("accepted").raw("false").key("code").raw("400");
  return reply.key("message").string(`wardpack cannot check this request: ${reason}`).close("}");
}

/** `skipped` gives the reason for each rule that could not read the objects that it needs. */
export function verdict(findings: Finding[], failOn: i32, skipped: Map<string, string>): JsonWriter {
  const denials: string[] = [];
  const warnings: string[] = [];
  for (let i = 0; i < findings.length; i++) {
    // Objects arrive in any order, so what rests on other objects never denies.
    if (findings[i].restsOnOthers) findings[i].atMost(Severity.Warning);
    if (findings[i].severity >= failOn && !findings[i].restsOnOthers) denials.push(sentence(findings[i]));
    else if (findings[i].severity >= Severity.Warning) warnings.push(sentence(findings[i]));
  }
  const reply = new JsonWriter()
    .open("{")
    .key("accepted")
    .raw(denials.length == 0 ? "true" : "false");
  if (denials.length > 0) {
    reply
      .key("message")
      .string(denials.length == 1 ? denials[0] : `${denials.length} findings:\n- ${denials.join("\n- ")}`);
  }
  if (warnings.length > 0) reply.key("warnings").strings(withinBudget(warnings));
  reply.key("findings").open("[");
  for (let i = 0; i < findings.length; i++) writeFinding(reply, findings[i]);
  reply.close("]");
  if (skipped.size > 0) writeSkipped(reply, skipped);
  return reply.close("}");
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
  const fault = `${finding.rule.name}: ${finding.message}`;
  return finding.helpText == "" ? fault : `${fault}; ${finding.helpText}`;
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

function writeFinding(reply: JsonWriter, finding: Finding): void {
  reply.open("{").key("rule").string(finding.rule.name).key("severity").string(SEVERITY_NAMES[finding.severity]);
  reply.key("message").string(finding.message).key("help").string(finding.helpText);
  reply.key("path").string(finding.path).close("}");
}
