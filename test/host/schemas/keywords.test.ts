/** Holds the verdicts on JSON Schemas to Ajv's, but for where the API server differs. */
import Ajv from "ajv";
import { describe, expect, it } from "vitest";
import { resourceOf } from "../check/crd/fixtures.ts";
import { check, closed, converted, SIZED } from "./support.ts";

const [TEXT, WHOLE] = [{ type: "string" }, { type: "integer" }];
const ref = (name) => ({ $ref: `#/definitions/${name}` });
const definitions = {
  text: TEXT,
  alias: ref("text"),
  "a/b c": WHOLE,
  tree: closed({ name: TEXT, children: { type: "array", items: ref("tree") } }),
  anchored: { $id: "#small", maximum: 3 },
};
const VALUES = [
  ...["", "a", "abc", 0, 3, 4, 1.5, true, [], [1], [1, 1], ["a", 1], ["a", 1, 2], [{ a: 1 }, { a: 1 }], [{ c: 1 }]],
  ...[
    {},
    { a: 1 },
    { a: "x" },
    { b: 1 },
    { a: 1, b: "x" },
    { a: 1, b: 1 },
    { "x-a": "x" },
    { "x-a": 1 },
    { a: { c: 1 } },
  ],
  ...[{ children: [{ children: [{ name: "x" }] }] }, { children: [{ children: [{ nmae: "x" }] }] }],
];
const conditional = JSON.parse(
  '{"if": {"required": ["a"]}, "then": {"required": ["b"]}, "else": {"maxProperties": 0}}',
);
const SCHEMAS = [
  ...[true, false, {}, { type: "object" }, { type: "array" }, { type: "null" }, { const: 3 }, { enum: ["a", 3, null] }],
  ...[
    ["string", "null"],
    ["string", "integer"],
    ["number", "boolean", "object"],
  ].map((type) => ({ type })),
  { oneOf: [TEXT, WHOLE] },
  { oneOf: [TEXT, { type: "number" }] },
  { oneOf: [{ type: "number" }, WHOLE] },
  { oneOf: [{ minimum: 3 }, { maximum: 3 }] },
  { oneOf: [closed({ a: WHOLE }), closed({ b: WHOLE })] },
  { anyOf: [ref("tree"), ref("alias")] },
  { allOf: [closed({ a: WHOLE })] },
  { allOf: [{ properties: { a: WHOLE } }, { required: ["b"] }] },
  { not: ref("text") },
  { exclusiveMinimum: 0, exclusiveMaximum: 4 },
  { minLength: 1, pattern: "^a$" },
  { properties: { a: WHOLE } },
  { properties: { a: false, b: true } },
  closed({ a: {} }),
  { additionalProperties: TEXT },
  { additionalProperties: true },
  { additionalProperties: false },
  { patternProperties: { "^x-": TEXT }, properties: { a: WHOLE }, additionalProperties: false },
  { patternProperties: { "^x-": TEXT }, additionalProperties: WHOLE },
  { propertyNames: { maxLength: 1 } },
  { dependencies: { a: ["b"] } },
  { dependencies: { a: { properties: { b: TEXT } } } },
  conditional,
  { items: WHOLE },
  { type: "array", items: closed({ a: WHOLE }) },
  { items: [TEXT, WHOLE], additionalItems: false },
  { contains: TEXT },
  { uniqueItems: true },
  ...["alias", "tree", "a~1b%20c"].map(ref),
  { $ref: "#small" },
];

async function judge(schema, specs, more = {}) {
  const files = Object.fromEntries(specs.map((spec, index) => [`app/${index}.yaml`, resourceOf(spec)]));
  return check({ ...files, "s.json": schema, ...more }, { locations: ["s.json"] });
}

it.each(SCHEMAS.map((schema) => [JSON.stringify(schema), schema]))("agrees with Ajv on %s", async (_, spec) => {
  const schema = { definitions, properties: { spec } };
  const { findings, errors } = await judge(schema, VALUES);
  const holds = new Ajv({ strict: false }).compile(schema);
  const refused = VALUES.filter((_, index) => findings.some(({ file }) => file.endsWith(`/${index}.yaml`)));
  expect(errors).toEqual([]);
  expect(refused).toEqual(VALUES.filter((spec) => !holds({ spec })));
});

describe("a schema that was converted from a CRD", () => {
  it.each([
    ["a null field", closed({ a: TEXT }), { a: null }],
    ["a required field with a default", closed({ a: { ...TEXT, default: "x" } }, { required: ["a"] }), {}],
    ["an unknown field that is preserved", closed({}, { "x-kubernetes-preserve-unknown-fields": true }), { a: 1 }],
    [
      "a field beside a closed branch",
      closed({ a: WHOLE, b: WHOLE }, { oneOf: [{ ...closed({ a: {} }), type: undefined }] }),
      { a: 1, b: 1 },
    ],
    ["a number as an int-or-string", { type: "string", format: "int-or-string" }, 1],
    ["null in a nullable enum", closed({ a: { type: ["string", "null"], enum: ["x"] } }), { a: null }],
  ])("takes %s, as the API server does", async (_, schema, spec) => {
    expect(await judge(converted(schema), [spec])).toMatchObject({ findings: [], errors: [], kindsWithoutSchema: [] });
  });

  it("has its formats and CEL rules checked", async () => {
    const rules = { "x-kubernetes-validations": [{ rule: "self.size < 3" }] };
    const schema = converted(closed({ size: WHOLE, at: { ...TEXT, format: "date-time" } }, rules));
    expect((await judge(schema, [{ size: 3 }, { size: 1, at: "now" }])).said).toEqual([
      "error /spec",
      "error /spec/at",
    ]);
  });

  it("refuses an unknown field at the top level, but no status", async () => {
    const files = { "app/a.yaml": `${resourceOf({})}spce: {}\nstatus: {a: 1}\n` };
    expect((await judge(SIZED, [], files)).said).toEqual(["error /spce"]);
  });
});

it("holds all of the metadata to a schema that describes it", async () => {
  const schema = { properties: { metadata: { required: ["name", "labels"] } } };
  const labelled = resourceOf({}).replace("name: sample", "name: other\n  labels: {a: b}");
  expect((await judge(schema, [{}], { "app/b.yaml": labelled })).said).toEqual(["error /metadata/labels"]);
});

it("follows references into other files, which may be YAML or have a byte order mark", async () => {
  const more = { "lib/a.json": `\uFEFF{"b": {"$ref": "b.yaml"}}`, "lib/b.yaml": "type: integer\n" };
  expect((await judge(converted({ $ref: "lib/a.json#/b" }), [1, "x"], more)).places).toEqual(["app/1.yaml:5"]);
});

it.each([
  ["{", "not valid JSON"],
  [[], "no schema"],
  [converted({ type: "text" }), '"type" keywords is malformed'],
  [converted({ $ref: "#/nowhere" }), "no schema at #/nowhere"],
  [converted({ $ref: "other.json" }), "other.json, which does not exist"],
  [converted({ $ref: "../outside.json" }), "outside the repository"],
  [converted({ $ref: "#/properties/spec" }), "in a circle"],
  [converted({ anyOf: [TEXT, { $ref: "#/properties/spec" }], minimum: 1 }), "in a circle"],
  [converted({ unevaluatedProperties: false }), "unevaluatedProperties"],
  [Array.from({ length: 100 }).reduce((inner) => closed({ a: inner }), TEXT), "limit of 64 levels"],
])("says why it cannot use a schema, case %#", async (schema, cause) => {
  const { errors, findings } = await judge(schema, [{}]);
  expect({ errors, findings }).toMatchObject({ errors: [{ message: expect.stringContaining(cause) }], findings: [] });
});

it("gives up on a schema with too many paths through it, and says so", async () => {
  const doubling = Array.from({ length: 28 }, (_, level) => [level, { allOf: [ref(level + 1), ref(level + 1)] }]);
  const schema = { definitions: { ...Object.fromEntries(doubling), 28: WHOLE }, properties: { spec: ref(0) } };
  expect(await judge(schema, [1])).toMatchObject({
    findings: [],
    skipped: [{ reason: expect.stringContaining("million steps") }],
  });
});
