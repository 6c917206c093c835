/** Reads test/rules/<category>/<name>.yaml, strictly. docs/writing-rules.md describes the format. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { orUserError, UserError } from "../../util/errors.ts";
import { requireKnown } from "../../util/nearest.ts";
import { isListOf, isMap, isString } from "../../util/values.ts";
import { casesFileOf, readPackFile } from "./paths.ts";
import type { RuleDefinition } from "./rule-header.ts";

export type Json = Record<string, unknown>;

export interface ExpectedFinding {
  at: string;
  message: string;
  /** A case gives the severity only where the rule lowers it. */
  severity?: string;
}

export interface RuleCase {
  name: string;
  /** The form says whether `input` is a pod spec, a Ray cluster spec or a whole object. */
  form: "pod" | "cluster" | "object";
  input: Json;
  /** A case gives the object as YAML text where its spelling matters. */
  text?: string;
  /** These objects exist beside the input. */
  others: Json[];
  /** This maps a repository's URL to the folders in its checkout. */
  checkouts?: Record<string, string[]>;
  /** This says how the input and the others reach a cluster, as `describe` in checker.wit takes it. */
  delivery?: Json;
  /** The object would update this version of itself. */
  previous?: Json;
  parameters?: Json;
  settings?: Json;
  /** A fragment is not replayed in these groups or kinds. */
  except: string[];
  /** This is true if the case cannot arise at admission, as with two objects of one name. */
  filesOnly: boolean;
  findings: ExpectedFinding[];
  fixed?: Json;
}

export interface RuleCases {
  file: string;
  pass: RuleCase[];
  fail: RuleCase[];
}

const INPUT_KEYS = ["pod", "cluster", "object", "text"];
const PASS_KEYS = [
  "name",
  ...INPUT_KEYS,
  "others",
  "checkouts",
  "delivery",
  "previous",
  "parameters",
  "settings",
  "except",
  "filesOnly",
];
const FAIL_KEYS = [...PASS_KEYS, "findings", "fixed"];

function strictMap(value: unknown, keys: string[], where: string): Json {
  if (!isMap(value)) throw new Error(`${where} is not a map`);
  requireKnown(Object.keys(value), keys, `${where}: unknown key`);
  return value;
}

function filledList(value: unknown, complaint: string): unknown[] {
  if (!Array.isArray(value) || value.length === 0) throw new Error(complaint);
  return value;
}

function readFinding(value: unknown, where: string): ExpectedFinding {
  const finding = strictMap(value, ["at", "message", "severity"], where);
  if (!isString(finding.at) || !isString(finding.message))
    throw new Error(`${where}: a finding needs "at" and "message"`);
  return finding as unknown as ExpectedFinding;
}

const SHAPES: [keys: string[], shape: string, fits: (value: unknown) => boolean][] = [
  [
    ["pod", "cluster", "object", "checkouts", "delivery", "previous", "parameters", "settings", "fixed"],
    "a map",
    isMap,
  ],
  [["text"], "a string", isString],
  [["others"], "a list of objects", isListOf(isMap)],
  [["except"], "a list", Array.isArray],
  [["filesOnly"], "true or false", (value) => typeof value === "boolean"],
];

function readCase(value: unknown, index: number, list: "pass" | "fail"): RuleCase {
  const where = `${list}[${index}]`;
  const written = strictMap(value, list === "pass" ? PASS_KEYS : FAIL_KEYS, where);
  const [key, second] = INPUT_KEYS.filter((name) => name in written);
  if (typeof written.name !== "string") throw new Error(`${where} has no name`);
  if (!key || second) throw new Error(`${where}: give one of ${INPUT_KEYS.join(", ")}`);
  for (const [keys, shape, fits] of SHAPES) {
    const wrong = keys.find((name) => name in written && !fits(written[name]));
    if (wrong) throw new Error(`${where}: "${wrong}" is not ${shape}`);
  }
  const findings = list === "pass" ? [] : filledList(written.findings, `${where} lists no findings`);
  const { pod, cluster, object, ...rest } = written;
  return {
    ...{ others: [], except: [], filesOnly: "delivery" in written || "previous" in written },
    ...(rest as Pick<RuleCase, "name">),
    form: key === "text" ? "object" : (key as RuleCase["form"]),
    input: pod ?? cluster ?? object ?? parse(written.text as string, { uniqueKeys: false }),
    findings: findings.map((finding) => readFinding(finding, where)),
  };
}

function rejectDuplicates(cases: RuleCase[]): void {
  const seen = new Map<string, string>();
  for (const { name, input, text, others, checkouts, delivery, previous, parameters, settings } of cases) {
    for (const identity of [
      name,
      JSON.stringify([input, text, others, checkouts, delivery, previous, parameters, settings]),
    ]) {
      if (seen.has(identity)) throw new Error(`the case "${name}" repeats "${seen.get(identity)}"`);
      seen.set(identity, name);
    }
  }
}

export function parseCases(file: string, yaml: string, rule: Pick<RuleDefinition, "fix">): RuleCases {
  return orUserError(file, () => {
    const written = strictMap(parse(yaml, { merge: true, maxAliasCount: -1 }), ["pass", "fail"], "the file");
    const read = (list: "pass" | "fail"): RuleCase[] =>
      filledList(written[list], `give at least one case under "${list}"`).map((value, i) => readCase(value, i, list));
    const cases = { file, pass: read("pass"), fail: read("fail") };
    rejectDuplicates([...cases.pass, ...cases.fail]);
    if (rule.fix && !cases.fail.some(({ fixed }) => fixed))
      throw new Error('the rule has @fix, but no case has "fixed"');
    return cases;
  });
}

export function readCases(root: string, rule: RuleDefinition): RuleCases {
  const file = casesFileOf(rule);
  if (!existsSync(join(root, file))) throw new UserError(`${rule.file} has no cases; write them in ${file}`);
  return parseCases(file, readPackFile(root, file), rule);
}
