/** Reads a checkout of aquasecurity/trivy-checks. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { parse } from "yaml";
import { jsonMapIn, listAt } from "../../../host/util/values.ts";
import { objectsIn, type TestSet, textOf, type Verdict } from "./test-set.ts";

const STRING_OR_COMMENT = /("(?:\\.|[^"\\])*")|`([^`]*)`|#.*/g;
const STRING_OR_TRAILING_COMMA = /("(?:\\.|[^"\\])*")|,(?=\s*[\]}])/g;
/** The assertion either counts the results or reads one of them. */
const UNIT_TEST = /^(\w+) if \{\s+\w+ := deny with input as (\{.*\})\s+(count\(\w+\) [=!>]+ \d+|\w+\[_\]\.msg ==)/s;

/** Without comments, raw strings and trailing commas, a literal of Rego is JSON. */
function withJsonLiterals(rego: string) {
  return rego
    .replace(STRING_OR_COMMENT, (_, quoted = "", raw) => (raw === undefined ? quoted : JSON.stringify(raw)))
    .replace(STRING_OR_TRAILING_COMMA, "$1");
}

/** Reads the unit tests that give `deny` one literal input, and no data of their own. */
function unitTests(check: string, file: string, rego: string): Verdict[] {
  return withJsonLiterals(rego)
    .split(/^(?=test_)/m)
    .flatMap((test) => {
      const [, name, input = "", assertion = ""] = UNIT_TEST.exec(test) ?? [];
      const object = jsonMapIn(input);
      return object ? { check, source: `${file}:${name}`, objects: [object], flagged: !/ ==? 0$/.test(assertion) } : [];
    });
}

function examples(checkout: string, check: string, file: string): Verdict[] {
  if (!existsSync(join(checkout, file))) return [];
  const groups = parse(textOf(join(checkout, file)));
  return ["good", "bad"].flatMap((group) =>
    listAt(groups, `kubernetes.${group}`).map((example, index) => ({
      check,
      source: `${file}:${group}[${index}]`,
      objects: objectsIn(String(example)),
      flagged: group === "bad",
    })),
  );
}

export function trivyTests(checkout: string): TestSet {
  const files = globSync("checks/kubernetes/*.rego", { cwd: checkout })
    .sort()
    .map((file) => {
      const text = textOf(join(checkout, file));
      return { file, text, package: /^package (\S+?)(?:_test)?$/m.exec(text)?.[1] };
    });
  const set: TestSet = { checks: [], verdicts: [] };
  for (const source of files) {
    const check = /^# {3}id: (\S+)/m.exec(source.text)?.[1];
    if (!check) continue;
    set.checks.push(check);
    set.verdicts.push(...examples(checkout, check, source.file.replace(/rego$/, "yaml")));
    for (const { file, text } of files.filter((each) => each.package === source.package))
      set.verdicts.push(...unitTests(check, file, text));
  }
  return set;
}
