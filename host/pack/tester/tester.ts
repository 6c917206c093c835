/** Runs a rule's cases on a module. */

import { isDeepStrictEqual } from "node:util";
import { applyPatch } from "rfc6902";
import { checkedObjects } from "../../model/checker.ts";
import { runsAtAdmission } from "../../model/kinds.ts";
import type { GuestFinding } from "../../model/records.ts";
import { previousVersions } from "../../model/update.ts";
import { nameOf } from "../../render/objects.ts";
import type { Checker } from "../../runtime/checker.ts";
import { groupOf } from "../../util/api-version.ts";
import { causeOf } from "../../util/errors.ts";
import type { Json, RuleCase } from "../compiler/cases.ts";
import type { RuleDefinition } from "../compiler/rule-header.ts";
import { isTrap, withinSeconds } from "../compiler/traps.ts";
import { type AdmissionReply, admissionIn } from "./admission.ts";
import { withCheckouts } from "./checkouts.ts";
import { asInPlainPod, type Replay, replaysOf } from "./replay.ts";

/** Turns on one rule of the module, as an error, and no other. */
export function settingsFor(checker: Checker, rule: RuleDefinition, { settings, parameters }: RuleCase): Json {
  const rules: Json = Object.fromEntries(checker.module.catalogue.rules.map(({ name }) => [name, "off"]));
  return { ...settings, rules: { ...rules, [rule.name]: { severity: "error", ...parameters } } };
}

export function deliveryOf({ input, delivery, previous }: RuleCase): Json | undefined {
  return previous ? { ...delivery, previous: previousVersions([[nameOf(input), previous]]) } : delivery;
}

/** Returns the findings on `manifest`, which is checked as a set with `others`. */
export function findingsOn(
  checker: Pick<Checker, "begin" | "describe" | "add" | "results">,
  settings: Json,
  manifest: string,
  others: Json[],
  delivery?: Json,
): GuestFinding[] {
  const [problem] = checker.begin(JSON.stringify(settings), "{}").problems;
  if (problem) throw new Error(`the settings are invalid: ${problem.message}`);
  if (delivery) checker.describe(JSON.stringify(delivery));
  for (const [index, text] of [manifest, ...others.map((other) => JSON.stringify(other))].entries()) {
    const { objects, remarks } = checker.add(index, Buffer.from(text));
    if (objects !== 1)
      throw new Error(`the input is not one manifest: ${remarks[0]?.text || "give apiVersion and kind"}`);
  }
  const found = [...checkedObjects(checker)].flatMap(({ source, findings }) => (source === 0 ? findings : []));
  return found.filter(({ ignoredBy }) => ignoredBy === undefined);
}

function checkWording({ message, help }: GuestFinding): void {
  if (help === "") throw new Error(`say what to do about it, with .help("…"): ${JSON.stringify(message)}`);
  for (const [name, text] of Object.entries({ message, help })) {
    if (text === "" || /^[A-Z][a-z]+ |[^.]\.$|\n/.test(text)) {
      throw new Error(`a ${name} is one line, starts in lower case and has no full stop: ${JSON.stringify(text)}`);
    }
  }
}

function compareFindings(ruleCase: RuleCase, replay: Replay, found: GuestFinding[]): void {
  const line = (at: string, message: string, severity = "error"): string =>
    `    ${at}: ${message}${severity === "error" ? "" : ` (${severity})`}\n`;
  const expected = ruleCase.findings.map(({ at, message, severity }) => line(at, message, severity));
  const actual = found.map(({ path, message, severity }) => {
    const at = path.startsWith(replay.prefix) ? path.slice(replay.prefix.length) : `(from the root) ${path}`;
    return line(at, ruleCase.form === "pod" ? asInPlainPod(message) : message, severity);
  });
  const [wanted, got] = [expected, actual].map((lines) => lines.sort().join("") || "    nothing\n");
  if (wanted !== got) throw new Error(`wrong findings\n  expected\n${wanted}  found\n${got}`.trimEnd());
}

function compareAdmission(rule: RuleDefinition, onFiles: GuestFinding[], reply: AdmissionReply): void {
  const [wanted, got] = [onFiles, reply.findings ?? []].map((findings) =>
    findings.map(({ path, message }) => `${path}: ${message}`),
  );
  if (!isDeepStrictEqual(wanted, got))
    throw new Error(`admission finds ${JSON.stringify(got)} (${reply.message ?? "accepted"})`);
  if (rule.needsOthers && !reply.accepted) throw new Error("a rule about other objects denied");
}

/** Applies one fix at a time, since each may move what the next refers to. */
function checkFixes(
  rule: RuleDefinition,
  expected: Json | undefined,
  object: Json,
  check: (object: Json) => GuestFinding[],
): void {
  const before = check(object);
  const fixes = before.flatMap(({ fix }) => fix ?? []);
  if (fixes.length === 0 && !expected) return;
  if (!rule.fix) throw new Error("the rule has no @fix");
  if (rule.fix === "safe" && fixes.some(({ safe }) => !safe)) throw new Error("the fix is unsafe, but @fix says safe");
  if (rule.fix === "unsafe" && fixes.some(({ safe }) => safe)) throw new Error("the fix is safe, but @fix says unsafe");
  if (!expected) throw new Error('a finding has a fix, but the case has no "fixed"');
  if (fixes.length === 0) throw new Error('the case has "fixed", but no finding has a fix');

  let left = before;
  for (let round = 0; round < fixes.length; round++) {
    const fix = left.find((finding) => finding.fix)?.fix;
    if (!fix) break;
    const failure = applyPatch(object, JSON.parse(fix.patch)).find(Boolean);
    if (failure) throw new Error(`the fix ${fix.patch} does not apply: ${failure.message}`);
    left = check(object);
  }
  if (!isDeepStrictEqual(object, expected)) throw new Error(`the fixes give ${JSON.stringify(object)}`);
  if (left.length > before.length - fixes.length) throw new Error(`after the fixes: ${left[0]?.message}`);
}

/** A trap is thrown, since it leaves the checker unfit for another case. */
function replayCase(checker: Checker, rule: RuleDefinition, ruleCase: RuleCase): string | undefined {
  const settings = settingsFor(checker, rule, ruleCase);
  const check = (object: Json): GuestFinding[] =>
    findingsOn(checker, settings, JSON.stringify(object), ruleCase.others, deliveryOf(ruleCase));
  const replays = replaysOf(rule, ruleCase);
  if (replays.length === 0) return `none of the rule's @kinds holds a "${ruleCase.form}"`;
  const admit = admissionIn(checker.module, settings, ruleCase.others);
  for (const replay of replays) {
    try {
      const manifest = ruleCase.text ?? JSON.stringify(replay.wrap(ruleCase.input));
      const found = findingsOn(checker, settings, manifest, ruleCase.others, deliveryOf(ruleCase));
      compareFindings(ruleCase, replay, found);
      found.forEach(checkWording);
      if (!rule.filesOnly && !ruleCase.filesOnly) {
        const object = replay.wrap(ruleCase.input);
        const reply = admit(object);
        compareAdmission(rule, runsAtAdmission(rule, groupOf(String(object.apiVersion))) ? found : [], reply);
      }
      const copy = (input: Json): Json => JSON.parse(JSON.stringify(replay.wrap(input)));
      if (ruleCase.fixed || ruleCase.text || found.some(({ fix }) => fix))
        checkFixes(rule, ruleCase.fixed && copy(ruleCase.fixed), copy(ruleCase.input), check);
    } catch (error) {
      if (isTrap(error)) throw error;
      return replay.kind ? `in a ${replay.kind}: ${causeOf(error)}` : causeOf(error);
    }
  }
  return undefined;
}

/** Returns what is wrong, unless the case holds in every kind. Throws if the rule traps, or runs past `seconds`. */
export function runCase(
  checker: Checker,
  rule: RuleDefinition,
  ruleCase: RuleCase,
  seconds?: number,
): string | undefined {
  const run = (prepared: Checker): string | undefined =>
    seconds ? withinSeconds(seconds, () => replayCase(prepared, rule, ruleCase)) : replayCase(prepared, rule, ruleCase);
  return ruleCase.checkouts ? withCheckouts(checker.module, ruleCase.checkouts, run) : run(checker);
}
