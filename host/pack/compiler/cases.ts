/** Reads test/rules/<category>/<name>.yaml, strictly. docs/writing-rules.md describes the format. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { causeOf, UserError } from "../../util/errors.ts";
import { suggestion } from "../../util/nearest.ts";
import { isMap } from "../../util/values.ts";
import { casesFileOf, readSource } from "./layout.ts";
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
const PASS_KEYS = ["name", ...INPUT_KEYS, "others", "checkouts", "parameters", "settings", "except", "filesOnly"];
const FAIL_KEYS = [...PASS_KEYS, "findings", "fixed"];

function strictMap(value: unknown, keys: string[], where: string): Json {
  if (!isMap(value)) throw new Error(`${where} is not a map`);
  const unknown = Object.keys(value).find((key) => !keys.includes(key));
  if (unknown) throw new Error(`${where}: unknown key "${unknown}"${suggestion(unknown, keys)}`);
  return value;
}

function filledList(value: unknown, complaint: string): unknown[] {
  if (!Array.isArray(value) || value.length === 0) throw new Error(complaint);
  return value;
}

function readFinding(value: unknown, where: string): ExpectedFinding {
  const finding = strictMap(value, ["at", "message", "severity"], where);
  if (typeof finding.at !== "string" || typeof finding.message !== "string") {
    throw new Error(`${where}: a finding needs "at" and "message"`);
  }
  return finding as unknown as ExpectedFinding;
}

const SHAPES: [keys: string[], shape: string, fits: (value: unknown) => boolean][] = [
  [["pod", "cluster", "object", "checkouts", "parameters", "settings", "fixed"], "a map", isMap],
  [["text"], "a string", (value) => typeof value === "string"],
  [["others"], "a list of objects", (value) => Array.isArray(value) && value.every(isMap)],
  [["except"], "a list", Array.isArray],
  [["filesOnly"], "true or false", (value) => typeof value === "boolean"],
];

function requireShapes(written: Json, where: string): void {
  for (const [keys, shape, fits] of SHAPES) {
    const wrong = keys.find((key) => key in written && !fits(written[key]));
    if (wrong) throw new Error(`${where}: "${wrong}" is not ${shape}`);
  }
}

function readCase(value: unknown, index: number, list: "pass" | "fail"): RuleCase {
  const where = `${list}[${index}]`;
  const written = strictMap(value, list === "pass" ? PASS_KEYS : FAIL_KEYS, where);
  const [key, second] = INPUT_KEYS.filter((name) => name in written);
  if (typeof written.name !== "string") throw new Error(`${where} has no name`);
  if (!key || second) throw new Error(`${where}: give one of ${INPUT_KEYS.join(", ")}`);
  requireShapes(written, where);
  const findings = list === "pass" ? [] : filledList(written.findings, `${where} lists no findings`);
  const text = written.text as string | undefined;
  return {
    name: written.name,
    form: key === "text" ? "object" : (key as RuleCase["form"]),
    input: text === undefined ? written[key] : parse(text, { uniqueKeys: false }),
    text,
    others: (written.others ?? []) as Json[],
    checkouts: written.checkouts as RuleCase["checkouts"],
    parameters: written.parameters as Json | undefined,
    settings: written.settings as Json | undefined,
    except: (written.except ?? []) as string[],
    filesOnly: written.filesOnly === true,
    findings: findings.map((finding) => readFinding(finding, where)),
    fixed: written.fixed as Json | undefined,
  };
}

function rejectDuplicates(cases: RuleCase[]): void {
  const seen = new Map<string, string>();
  for (const { name, input, text, others, checkouts, parameters, settings } of cases) {
    for (const identity of [name, JSON.stringify([input, text, others, checkouts, parameters, settings])]) {
      if (seen.has(identity)) throw new Error(`the case "${name}" repeats "${seen.get(identity)}"`);
      seen.set(identity, name);
    }
  }
}

export function parseCases(file: string, yaml: string, rule: Pick<RuleDefinition, "fix">): RuleCases {
  try {
    const written = strictMap(parse(yaml, { merge: true, maxAliasCount: -1 }), ["pass", "fail"], "the file");
    const read = (list: "pass" | "fail"): RuleCase[] =>
      filledList(written[list], `give at least one case under "${list}"`).map((value, i) => readCase(value, i, list));
    const cases = { file, pass: read("pass"), fail: read("fail") };
    rejectDuplicates([...cases.pass, ...cases.fail]);
    if (rule.fix && !cases.fail.some(({ fixed }) => fixed))
      throw new Error('the rule has @fix, but no case has "fixed"');
    return cases;
  } catch (error) {
    throw new UserError(`${file}: ${causeOf(error)}`);
  }
}

export function readCases(root: string, rule: RuleDefinition): RuleCases {
  const file = casesFileOf(rule);
  if (!existsSync(join(root, file))) throw new UserError(`${rule.file} has no cases; write them in ${file}`);
  return parseCases(file, readSource(root, file), rule);
}
