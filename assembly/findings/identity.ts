/**
 * This file says when two findings of an object are the same fault: by their rule, their place and their detail. The
 * engine drops repeats by it, an update is compared by it, and a baseline records it.
 */
import { Node } from "../document/node";
import { isDigit } from "../text/ascii";
import { sorted } from "../text/sorted";
import { compareText, isOneOf, wordsOf } from "../text/strings";
import { Finding } from "./finding";
import { canonical } from "./grant";
import { stablePath } from "./stable-path";

/** These are the parts of an object that hold so much that a change in them says nothing about a finding on them. */
const SECTIONS = "metadata labels annotations spec template containers initContainers ephemeralContainers";

/** A rule that gives no detail may still report several faults at one place, and none must be lost. */
function detailOrMessage(finding: Finding): string {
  return finding.detail != "" ? finding.detail : finding.message;
}

/** This orders the findings of one version of an object, and gives 0 for a repeat. */
function compareIdentities(a: Finding, b: Finding): i32 {
  return (
    compareText(a.path, b.path) || a.ruleIndex - b.ruleIndex || compareText(detailOrMessage(a), detailOrMessage(b))
  );
}

/** This sorts the findings, and keeps the most severe of those that have one identity. */
export function sortedByIdentity(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings;
  const ordered = sorted<Finding>(findings, (a, b) => compareIdentities(a, b) || b.severity - a.severity);
  return ordered.filter((finding, i, all) => i == 0 || compareIdentities(all[i - 1], finding) != 0);
}

function isSection(node: Node): bool {
  const parent = node.parent;
  return parent === null || (node.size > 0 && isOneOf((parent.isList() ? parent : node).key, SECTIONS));
}

/** Digits outside quotes may be indexes, which change when items move. */
function withoutIndexes(message: string): string {
  return message
    .split('"')
    .map<string>((part, index) => (index % 2 == 0 ? wordsOf(part, (code) => !isDigit(code)).join("") : part))
    .join('"');
}

/**
 * This says what a finding has in common with its like in another version of the object. What is granted counts
 * wherever it is written. If the rule has said nothing, any change to the value or the message may be for the worse.
 */
export function identityOf(finding: Finding): string {
  const node = finding.node;
  const identity = `${finding.rule.name}\n${finding.granted !== null ? "" : stablePath(node)}\n${finding.detail}`;
  if (finding.isDescribed) return identity;
  return `${identity}${withoutIndexes(finding.message)}\n${isSection(node) ? "" : canonical(node)}`;
}
