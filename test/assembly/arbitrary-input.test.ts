/** No input traps a rule. Random JSON seldom has the right keys, so it is grafted onto each rule's own cases. */
import fc from "fast-check";
import { expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { checkedObjects } from "../../host/model/checker.ts";
import { readCases } from "../../host/pack/compiler/cases.ts";
import { readRules } from "../../host/pack/compiler/pack.ts";
import { createRequest } from "../../host/pack/tester/admission.ts";
import { replaysOf } from "../../host/pack/tester/replay.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import { allModule, everyRuleAs } from "../support/modules.ts";

const guest = new WapcGuest(allModule);
const checker = new Checker(allModule);

const AWKWARD = [
  "",
  " ",
  "-",
  ".",
  "/",
  ":",
  "@",
  "*",
  "%",
  "=",
  "{{",
  "$(",
  "\0",
  "😀",
  "1e999999999",
  "0.1n",
  "a".repeat(300),
];
const awkward = fc.constantFrom(...AWKWARD, null, [], {}, [null], [[]], [{}], -1, 0, 0.5, 2 ** 31, 2 ** 63, -1e308);
const grafts = fc.array(
  fc.tuple(
    fc.nat(),
    fc.oneof(
      awkward,
      fc.jsonValue({ maxDepth: 2 }),
      fc.nat(40).map((cut) => ({ cut })),
    ),
  ),
  {
    minLength: 1,
    maxLength: 3,
  },
);

function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [{ holder: value, key }, ...placesIn(value[key])]);
}

function grafted(objects, edits) {
  const copies = JSON.parse(JSON.stringify(objects)).map((copy) => ({ metadata: {}, ...copy }));
  for (const [choice, value] of edits) {
    const places = copies.flatMap((copy) =>
      placesIn(copy).filter(({ holder, key }) => holder !== copy || !/^(apiVersion|kind)$/.test(key)),
    );
    const { holder, key } = places[choice % places.length];
    holder[key] =
      typeof holder[key] === "string" && value?.cut ? holder[key].slice(0, value.cut) : structuredClone(value);
  }
  return copies;
}

it.each(readRules(packageRoot).map((rule) => [rule.name, rule] as const))(
  "%s survives arbitrary JSON",
  (_name, rule) => {
    const { pass, fail } = readCases(packageRoot, rule);
    const property = fc.property(fc.constantFrom(...pass, ...fail), fc.nat(), grafts, (ruleCase, choice, edits) => {
      const replays = replaysOf(rule, ruleCase);
      const original = replays[choice % replays.length].wrap(ruleCase.input);
      const objects = grafted([original, ...ruleCase.others], edits);
      const rules = { ...everyRuleAs("error").rules, [rule.name]: { severity: "error", ...ruleCase.parameters } };
      const settings = { ...ruleCase.settings, rules };

      const request = { ...createRequest(original), object: objects[0] };
      const reply = JSON.parse(guest.call("validate", JSON.stringify({ request, settings })));
      expect(reply.code).toBeUndefined();

      expect(checker.begin(JSON.stringify(settings), "{}").problems).toEqual([]);
      for (const [index, object] of objects.entries()) checker.add(index, Buffer.from(JSON.stringify(object)));
      const findings = [...checkedObjects(checker)].flatMap((checked) => checked.findings);
      expect(findings.filter(({ message, help }) => /\p{Cc}/u.test(message + help))).toEqual([]);
      expect(checker.secrets(0).filter(({ start, end }) => start > end)).toEqual([]);
    });
    fc.assert(property, { seed: 3, numRuns: Number(process.env.PROPERTY_RUNS ?? 25) });
  },
);

it("answers any JSON as a request, or as settings", () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    expect(JSON.parse(guest.call("validate", JSON.stringify({ request: value })))).toMatchObject({
      accepted: false,
      code: 400,
    });
    for (const key of ["failOn", "podSecurity", "rules", "exemptions", "podSpecs", "elsewhere"]) {
      const { valid, message } = JSON.parse(guest.call("validate_settings", JSON.stringify({ [key]: value })));
      expect(valid).toBe(message === undefined);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
