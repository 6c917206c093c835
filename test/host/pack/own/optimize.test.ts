/** `optimize: size` changes how texts are stored, and must change none of them. */
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { PolicyModule } from "../../../../host/runtime/module.ts";
import { wardpack } from "../../../support/cli.ts";
import { checkObjects, validate } from "../../../support/modules.ts";
import { pod } from "../../../support/objects.ts";
import { packWith, RULE_FILE, ruleWith } from "./packs.ts";

const gap = (code: string) => `\${${code}}`;
const template = (...parts: string[]) => `\`${parts.join("")}\``;

/** AssemblyScript, and the text that it must give. */
const TEXTS: [code: string, text: string][] = [
  ['"" + "a"', "a"],
  ['"a\\0b" + "\\x02\\x7f"', "a\0b\x02\x7f"],
  ['"größe ÿ"', "größe ÿ"],
  ['"Ā → 😀"', "Ā → 😀"],
  [`"${"x".repeat(255)}"`, "x".repeat(255)],
  [`"${"y".repeat(256)}"`, "y".repeat(256)],
  [template("a", gap("pod.containers.length"), "b", gap("true"), gap("-1.5"), gap("NAMED")), "a1btrue-1.5named"],
  [template(...[1, 2, 3, 4, 5].map((number) => `${gap(String(number))},`)), "1,2,3,4,5,"],
  [template("<", gap(template("(", gap('"→"'), ")")), ">"), "<(→)>"],
  [template("\\x01", gap('"\\x01"'), "!"), "\x01\x01!"],
  ["(255).toString(16) + i64.MIN_VALUE.toString()", "ff-9223372036854775808"],
  ['SHADOWED + shadowing("inner")', "outerinner"],
  ["LISTED[1] + new Named().NAMED2", "twofield"],
  ['chosen("b") + ["c", NAMED].map<string>((word) => word + "!").join("/")', "second c!/named!"],
];

const HELPERS = `
const NAMED = "named";
const NAMED2 = "constant";
const SHADOWED = "outer";
const LISTED: string[] = ["one", "two"];
class Named { NAMED2: string = "field"; }
function shadowing(SHADOWED: string): string { return SHADOWED; }
function chosen(word: string, end: string = " "): string {
  switch (word) { case "a": return "first"; case "b": return "second" + end; }
  return NAMED2;
}
`;

const policy = (more: string) => `description: Ours.\nrules: [acme]\n${more}\n`;

function threePolicies(last: string, rule = ruleWith()) {
  const more = { acme: "optimize: speed", small: "optimize: size", zebra: last };
  const files = Object.entries(more).map(([name, text]) => [`policies/${name}/policy.yaml`, policy(text)]);
  return packWith({ ...Object.fromEntries(files), [RULE_FILE]: rule });
}

const refusal = (error: string) => ({ status: 2, stderr: expect.stringContaining(`error: policies/zebra/${error}`) });

it("writes nothing until the last policy builds, and then gives the same texts for size as for speed", () => {
  const statements = TEXTS.map(([code], index) => `report.add(pod.spec.get("k${index + 10}"), ${code});`);
  const root = threePolicies("settings: {failOn: 1}", ruleWith(statements.join("\n")) + HELPERS);
  const failed = wardpack(["build", root]);
  expect(failed).toMatchObject(refusal("policy.yaml: settings: failOn"));
  expect(failed.stdout.match(/\w+(?=\.wasm)/g)).toEqual(["acme", "small"]);
  expect(readdirSync(root)).not.toContain("build");

  rmSync(join(root, "policies/zebra"), { recursive: true });
  expect(wardpack(["build", root])).toMatchObject({ status: 0, stderr: "" });
  const fileOf = (name: string) => join(root, `build/${name}.wasm`);
  const messages = (findings) => findings.map(({ message }) => message);
  const texts = TEXTS.map(([, text]) => text);
  for (const module of [fileOf("acme"), fileOf("small")].map((file) => PolicyModule.load(file))) {
    expect(messages(validate(pod(), {}, module).findings)).toEqual(texts);
    expect(messages(checkObjects([pod(), pod({}, { name: "b" })], {}, {}, module))).toEqual([...texts, ...texts]);
  }
  expect(statSync(fileOf("small")).size).toBeLessThan(statSync(fileOf("acme")).size * 0.9);
});

it("refuses any other goal, and writes nothing", () => {
  const root = threePolicies("optimize: small");
  expect(wardpack(["build", root])).toMatchObject(
    refusal('policy.yaml: optimize: expected speed or size, found "small"'),
  );
  expect(readdirSync(root)).not.toContain("build");
});
