/** Writes the statements of a module's entry that hand an object to the rules for its kind. */

import { kindsNamed } from "../../model/kinds.ts";
import { groupedBy } from "../../util/lists.ts";
import { getOrSet } from "../../util/once.ts";
import type { RuleDefinition } from "./rule-header.ts";

const literal = JSON.stringify;

/** Numbers the kinds that rules name, from 1, so that an object's group and kind are compared only once. */
class KindNumbers {
  readonly #groups = new Map<string, Map<string, number>>();
  #count = 0;

  of(group: string, kind: string): number {
    const kinds = getOrSet(this.#groups, group, () => new Map<string, number>());
    return getOrSet(kinds, kind, () => ++this.#count);
  }

  /** Returns an expression for the number of `resource`, or 0. */
  get lookup(): string {
    const choice = (field: string, cases: [string, string | number][]): string =>
      `(${cases.map(([text, result]) => `resource.${field} == ${literal(text)} ? ${result} : `).join("")}0)`;
    const byGroup = [...this.#groups].map(([group, kinds]): [string, string] => [group, choice("kind", [...kinds])]);
    return choice("group", byGroup);
  }
}

function kindCondition(words: string[], numbers: KindNumbers): string {
  if (words.includes("any")) return "true";
  const tests = words.flatMap((word) => {
    if (word === "workloads") return ["resource.pods.length > 0"];
    if (word.startsWith("*.")) return [`resource.group.endsWith(${literal(word.slice(1))})`];
    return kindsNamed(word).map(({ group, kind }) => `kind == ${numbers.of(group, kind)}`);
  });
  return tests.join(" || ");
}

function calls(subject: RuleDefinition["subject"], indexes: number[]): string[] {
  const on = (name: string): string[] => [
    `report.container = ${subject === "Container" ? name : "null"};`,
    ...indexes.map((index) => `if (report.start(${index})) check${index}(${name}, report);`),
  ];
  if (subject === "Resource") return on("resource");
  return [
    `const subjects = sdk.${subject}.allIn(resource);`,
    "for (let i = 0; i < subjects.length; i++) {",
    "  const subject = subjects[i];",
    ...on("subject").map(indented),
    "}",
  ];
}

function indented(line: string): string {
  return `  ${line}`;
}

/** Rules with the same kinds and subject share one test and one walk. */
export function dispatch(rules: RuleDefinition[]): string[] {
  const groups = groupedBy(rules, ({ subject, kinds }) => `${subject} ${kinds.toSorted()}`);
  const numbers = new KindNumbers();
  const statements = [...groups.values()].flatMap((group) => {
    const [{ kinds, subject }, indexes] = [group[0] as RuleDefinition, group.map((rule) => rules.indexOf(rule))];
    return [`if (${kindCondition(kinds, numbers)}) {`, ...calls(subject, indexes).map(indented), "}"];
  });
  return [`const kind: i32 = ${numbers.lookup};`, ...statements];
}
