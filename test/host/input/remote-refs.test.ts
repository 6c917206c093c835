import { expect, it } from "vitest";
import { withoutRemoteParts } from "../../../host/renderers/helm/remote-refs.ts";

const remote = { $ref: "https://schemas.example/a.json" };
const text = { type: "string" };
const $schema = "http://json-schema.org/draft-07/schema#";

it.each<[string, object, object]>([
  ["keeps what stands beside it", { ...remote, ...text }, text],
  ["drops that in draft 7, where it has no effect", { $schema, items: { ...remote, ...text } }, { $schema, items: {} }],
  ["keeps a property that is named like a keyword", { properties: { not: remote } }, { properties: { not: {} } }],
  ["lets several alternatives match", { oneOf: [remote, text] }, { anyOf: [{}, text] }],
  ["keeps local alternatives", { oneOf: [text], items: remote }, { oneOf: [text], items: {} }],
  [
    "drops a negation, also through a local reference",
    { not: { $ref: "#/$defs/a" }, $defs: { a: remote } },
    { $defs: { a: {} } },
  ],
  ["drops a condition", { if: remote, else: text }, { else: text }],
  ["allows the properties that it may define", { allOf: [remote], unevaluatedProperties: false }, { allOf: [{}] }],
  ["trusts nothing in an unknown dialect", { $schema: "https://schemas.example/dialect", ...text }, {}],
  ["leaves no reference without its target", { oneOf: [remote, text], items: { $ref: "#/oneOf/1" } }, {}],
])("taking out a remote reference %s", (_, schema, expected) => {
  expect(withoutRemoteParts(schema)).toEqual(expected);
});
