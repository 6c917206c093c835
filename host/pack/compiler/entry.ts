/** Writes a module's entry file, which calls each rule directly so that the others are left out. */

import {
  apiVersionOf,
  BUILT_IN_WORKLOADS,
  isNamespaced,
  type Kind,
  kindName,
  kindsNamed,
  kindsReadBy,
} from "../../model/kinds.ts";
import { storedNamesOf } from "../../model/spellings.ts";
import { dispatch } from "./dispatch.ts";
import { LITERALS_FILE } from "./literals.ts";
import type { PolicyDefinition } from "./pack.ts";
import type { RuleDefinition } from "./rule-header.ts";

/** The entry exports each function of checker.wit as `checker_<name>`, with `-` as `_`. */
const CHECKER_FUNCTIONS = [
  "begin",
  "add",
  "add-context",
  "define",
  "observe",
  "questions",
  "next-set",
  "describe",
  "results",
  "running",
  "gaps",
  "secrets",
  "exempt-owners",
  "objects",
  "to-json",
  "validate",
];

const SCHEMA_FUNCTIONS = ["schema-needs", "assign-schema"];

/** Only validity rules read CRDs and JSON Schemas. */
export function readsSchemas(rules: RuleDefinition[]): boolean {
  return rules.some(({ category }) => category === "validity");
}

export function checkerFunctionsOf(rules: RuleDefinition[]): string[] {
  return readsSchemas(rules) ? [...CHECKER_FUNCTIONS, ...SCHEMA_FUNCTIONS] : CHECKER_FUNCTIONS;
}

const literal = JSON.stringify;

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

function ruleConstruction(rule: RuleDefinition, index: number): string[] {
  const { name, category, severity, parameters, podSecurity } = rule;
  const listed = parameters.map(
    (p) => `new Parameter(${literal(p.name)}, ${literal(p.type)}, ${literal(literal(p.defaultValue) ?? "")})`,
  );
  const lines = [
    `rule = new Rule(${literal(name)}, ${literal(category)}, Severity.${capitalised(severity)}, ${index}, aliasesAt);`,
    rule.onceConfigured && `rule.onceConfigured = Severity.${capitalised(rule.onceConfigured)};`,
    rule.filesOnly && "rule.isForFilesOnly = true;",
    rule.repeatsApiServer && "rule.repeatsApiServer = true;",
    rule.checkedAgainst && "rule.describesOperator = true;",
    rule.runsOnlyByName && "rule.runsOnlyByName = true;",
    rule.needsOthers && "rule.needsOthers = true;",
    rule.needsCompleteInput && "rule.needsCompleteInput = true;",
    podSecurity &&
      `rule.standard = new sdk.Standard(sdk.Level.${capitalised(podSecurity.level)}, ${podSecurity.minor});`,
    listed.length > 0 && `rule.parameters = [${listed.join(", ")}];`,
    rule.needs && `rule.needs = ${literal(rule.needs.join(" "))};`,
    rule.yieldsTo.length > 0 && `rule.yieldsTo = ${literal(rule.yieldsTo.join(" "))};`,
    `rules[${index}] = rule;`,
  ];
  return lines.filter((line) => typeof line === "string");
}

function aliasCase({ aliases }: RuleDefinition, index: number): string[] {
  return aliases.length > 0 ? [`case ${index}: return ${literal(aliases.flatMap(storedNamesOf).join(" "))};`] : [];
}

function kindConstruction(kind: Kind): string {
  const values = [kindName(kind), apiVersionOf(kind), kind.kind, isNamespaced(kind), BUILT_IN_WORKLOADS.includes(kind)];
  return `new ReadableKind(${values.map((value) => literal(value)).join(", ")})`;
}

function scaleConstructions({ scale }: RuleDefinition, index: number): string[] {
  return (scale?.kinds ?? [])
    .flatMap(kindsNamed)
    .map(
      ({ group, plural, kind }) => `new ScaleRule(${index}, ${literal(group)}, ${literal(plural)}, ${literal(kind)})`,
    );
}

function policyConstruction({ name, rules, settings }: PolicyDefinition): string[] {
  const values = `${literal(name)}, rules, ${literal(literal(settings))}, readableKinds, runRules`;
  const scaleRules = rules.flatMap(scaleConstructions);
  if (scaleRules.length === 0) return [`return new Policy(${values});`];
  return [
    `const policy = new ScalePolicy(${values});`,
    `policy.scaleRules = (): ScaleRule[] => [${scaleRules.join(", ")}];`,
    "return policy;",
  ];
}

export function entrySource(policy: PolicyDefinition): string {
  const { rules } = policy;
  const imports = rules.map((rule, index) => `import { check as check${index} } from "./${rule.file.slice(0, -3)}";`);
  const hasSchemas = rules.some((rule) => rule.name === "schema-violation");
  return `import { keepForever } from "./assembly/memory/arena";
import * as checker from "./assembly/component/checker";
import { Policy, ReadableKind, ScalePolicy, ScaleRule } from "./assembly/engine/policy";
import { Parameter, Rule, Severity } from "./assembly/findings/rule";
import { guestCall } from "./assembly/kubewarden/guest";
import * as sdk from "./assembly/sdk";
import "./${LITERALS_FILE}";
${imports.join("\n")}

keepForever();

function runRules(resource: sdk.Resource, report: sdk.Report): void {
  ${dispatch(rules).join("\n  ")}
}

function readableKinds(): ReadableKind[] {
  return [${kindsReadBy(rules).map(kindConstruction).join(", ")}];
}

function aliasesAt(index: i32): string {
  switch (index) {
    ${rules.flatMap(aliasCase).join("\n    ")}
  }
  return "";
}

function createPolicy(): Policy {
  const rules = new Array<Rule>(${rules.length});
  let rule: Rule;
  ${rules.flatMap(ruleConstruction).join("\n  ")}
  ${policyConstruction(policy).join("\n  ")}
}

export function __guest_call(operationSize: usize, payloadSize: usize): i32 {
  return guestCall(createPolicy, operationSize, payloadSize);
}
export function cabi_realloc(_old: usize, _oldSize: usize, _alignment: usize, size: usize): usize {
  return checker.allocateArgument(size);
}
export function checker_after(_result: usize): void {
  checker.afterCall();
}
export function checker_begin(settings: usize, settingsLength: usize, options: usize, optionsLength: usize): usize {
  return checker.begin(createPolicy, settings, settingsLength, options, optionsLength);
}
export function checker_validate(payload: usize, length: usize): usize {
  return checker.validate(createPolicy, payload, length);
}
export {
  add as checker_add,
  addContext as checker_add_context,
  define as checker_define,
  describe as checker_describe,
  exemptOwners as checker_exempt_owners,
  gaps as checker_gaps,
  nextSet as checker_next_set,
  objects as checker_objects,
  observe as checker_observe,
  questions as checker_questions,
  results as checker_results,
  ${readsSchemas(rules) ? "assignSchema as checker_assign_schema, schemaNeeds as checker_schema_needs," : ""}
  running as checker_running,
  ${hasSchemas ? "secrets" : "wholeSource"} as checker_secrets,
  toJson as checker_to_json,
} from "./assembly/component/checker";
`;
}
