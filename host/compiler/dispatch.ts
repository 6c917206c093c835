/** Writes the statements of a module's entry that hand an object to the rules for its kind. */
import { kindsNamed } from "./kinds.ts";
import type { RuleDefinition } from "./rule-header.ts";

const literal = JSON.stringify;

function kindCondition(words: string[]): string {
  if (words.includes("any")) return "true";
  const tests = words.flatMap((word) => {
    if (word === "workloads") return ["resource.pods.length > 0"];
    if (word.startsWith("*.")) return [`resource.group.endsWith(${literal(word.slice(1))})`];
    return kindsNamed(word).map(({ group, kind }) => `resource.is(${literal(group)}, ${literal(kind)})`);
  });
  return tests.join(" || ");
}

/** Rules with the same kinds and subject share one test and one walk. */
export function dispatch(rules: RuleDefinition[]): string[] {
  const groups = new Map<string, { first: RuleDefinition; indexes: number[] }>();
  for (const [index, rule] of rules.entries()) {
    const key = `${rule.subject} ${rule.kinds.toSorted()}`;
    if (!groups.has(key)) groups.set(key, { first: rule, indexes: [] });
    groups.get(key)?.indexes.push(index);
  }
  return [...groups.values()].flatMap(({ first, indexes }) => [
    `if (${kindCondition(first.kinds)}) {`,
    `  const subjects = sdk.${first.subject}.allIn(resource);`,
    "  for (let i = 0; i < subjects.length; i++) {",
    "    const subject = subjects[i];",
    `    report.container = ${first.subject === "Container" ? "subject" : "null"};`,
    ...indexes.map((index) => `    if (report.start(${index})) check${index}(subject, report);`),
    "  }",
    "}",
  ]);
}
