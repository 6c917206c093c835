/** Every CEL rule of the operators' CRDs, on seeded values, against a real API server. */
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { globSync } from "tinyglobby";
import { expect, it, onTestFinished } from "vitest";
import { compile } from "../../../../host/cel/program.ts";
import { Unevaluable } from "../../../../host/cel/values.ts";
import { missingCluster, startCluster } from "../../../support/cluster.ts";
import { missingShared, shared } from "../../../support/shared.ts";
import { sharedCluster } from "../../../support/shared-cluster.ts";
import { describeUnless } from "../../../support/skip.ts";
import { apply, dryRun, install } from "./server.ts";
import { featuresOf } from "./table.ts";
import { judgeUpdate } from "./update.ts";

const RULES_PER_CRD = 20;
const SAMPLES = 40;
const TEXTS = ["", "a", "a.b", "*.a", "/a", "1", "10s", "2h", "50%", "192.0.2.1", "https://a", "A b"];
const KEPT = "type format enum default nullable maxItems maxLength maxProperties x-kubernetes-int-or-string".split(" ");

// biome-ignore lint/suspicious/noExplicitAny: these are other projects' schemas
type Schema = Record<string, any>;

function rulesIn(schema: Schema | undefined): { rule: Schema; schema: Schema }[] {
  if (typeof schema !== "object") return [];
  const own = (schema["x-kubernetes-validations"] ?? []).map((rule: Schema) => ({ rule, schema }));
  const below = [...Object.values<Schema>(schema.properties ?? {}), schema.items, schema.additionalProperties];
  return [...own, ...below.flatMap(rulesIn)];
}

function corpusRules() {
  const files = globSync("*/*.json", { cwd: shared("corpus/operator-crds"), absolute: true }).sort();
  const versions = files.flatMap((file) => JSON.parse(readFileSync(file, "utf8")).spec.versions);
  return versions.flatMap(({ schema }) => rulesIn(schema?.openAPIV3Schema));
}

/** Keeps the fields that the rule names, and no demand that could refuse a value before the rule runs. */
function cutDown(schema: Schema, rule: string): Schema {
  const cut = Object.fromEntries(Object.entries(schema).filter(([key]) => KEPT.includes(key)));
  // The server refuses a rule whose cost it cannot bound.
  if (schema.type === "string") cut.maxLength ??= 99;
  if (schema.items) cut.maxItems = Math.min(3, cut.maxItems ?? 3);
  if (schema.additionalProperties) cut.maxProperties = Math.min(3, cut.maxProperties ?? 3);
  if (typeof cut.default === "object") delete cut.default;
  if (schema["x-kubernetes-preserve-unknown-fields"]) cut["x-kubernetes-preserve-unknown-fields"] = true;
  if (schema.items) cut.items = cutDown(schema.items, rule);
  if (typeof schema.additionalProperties === "object")
    cut.additionalProperties = cutDown(schema.additionalProperties, rule);
  if (!schema.properties) return cut;
  const fields = Object.entries<Schema>(schema.properties).filter(([name]) =>
    rule.includes(name.split(/[-./]/)[0] ?? ""),
  );
  cut.properties = Object.fromEntries(fields.map(([name, field]) => [name, cutDown(field, rule)]));
  // At the root a rule may read the name, which no schema has to declare.
  if (schema.properties.apiVersion && cut.properties.metadata)
    cut.properties.metadata = { type: "object", properties: { name: { type: "string", maxLength: 253 } } };
  return cut;
}

function valuesOf(schema: Schema, texts: string[]): fc.Arbitrary<unknown> {
  if (schema.enum) return fc.constantFrom(...schema.enum.filter((value: unknown) => value !== null));
  const integers = fc.constantFrom(-1, 0, 1, 2, 5, 100, 301, 70000);
  const strings = fc.constantFrom(...texts.filter((text) => text.length <= (schema.maxLength ?? 99)));
  if (schema["x-kubernetes-int-or-string"]) return fc.oneof(integers, strings);
  if (schema.format === "duration") return fc.constantFrom("0s", "1ms", "10s", "2h");
  if (schema.format === "date-time") return fc.constantFrom("2025-01-31T12:00:00Z", "2030-01-01T00:00:00Z");
  const most = Math.min(3, schema.maxItems ?? schema.maxProperties ?? 3);
  if (schema.type === "string") return schema.format ? fc.constant(undefined) : strings;
  if (schema.type === "boolean") return fc.boolean();
  if (schema.type === "integer" || schema.type === "number") return integers;
  if (schema.items)
    return fc
      .array(valuesOf(schema.items, texts), { maxLength: most })
      .map((all) => all.filter((v) => v !== undefined));
  if (schema.additionalProperties) {
    const keys = fc.constantFrom(...texts.filter(Boolean));
    return fc.dictionary(keys, valuesOf(schema.additionalProperties, texts), { maxKeys: most });
  }
  const fields = Object.entries<Schema>(schema.properties ?? {}).slice(0, schema.maxProperties);
  return fc.record(
    Object.fromEntries(
      fields.map(([name, field]) => [name, fc.option(valuesOf(field, texts), { nil: undefined, freq: 3 })]),
    ),
  );
}

describeUnless([missingShared], "the CEL rules of the operators' CRDs", () => {
  it("all compile", () => {
    const rules = corpusRules();
    const failures = rules.flatMap(({ rule }) =>
      [rule.rule, rule.messageExpression ?? "''"].filter((source) => {
        try {
          compile(source).run({});
        } catch (error) {
          return error instanceof Unevaluable;
        }
        return false;
      }),
    );
    expect(rules.length).toBeGreaterThan(2000);
    expect(failures).toEqual([]);
  });
});

/** Puts each distinct rule on a field of its own, with seeded values for it, and several such fields in a CRD. */
function batchesOf(prefix: string, rules: ReturnType<typeof corpusRules>) {
  const fields = rules.map(({ rule: { rule, optionalOldSelf }, schema }) =>
    JSON.stringify({
      ...cutDown(schema, rule),
      "x-kubernetes-validations": [{ rule, optionalOldSelf, message: "no" }],
    }),
  );
  const distinct: Schema[] = [...new Set(fields)].map((field) => JSON.parse(field));
  return Array.from({ length: Math.ceil(distinct.length / RULES_PER_CRD) }, (_, number) => {
    const batch = distinct.slice(number * RULES_PER_CRD, (number + 1) * RULES_PER_CRD).map((field, index) => {
      const rule: string = field["x-kubernetes-validations"][0].rule;
      const literals = [...rule.matchAll(/'([^']*)'|"([^"]*)"/g)].map(([, single, double]) => single ?? double ?? "");
      const values = fc.sample(valuesOf(field, [...TEXTS, ...literals, ...literals]), { seed: 1, numRuns: SAMPLES });
      return { name: `r${index}`, rule, field, values };
    });
    const properties = Object.fromEntries(batch.map(({ name, field }) => [name, field]));
    const draft = { spec: JSON.stringify({ type: "object", properties }), accepts: ["{}"] };
    const [{ crd, samples }] = featuresOf(`${prefix}${number}x`, { draft });
    const objects = Array.from({ length: SAMPLES }, (_, sample) => ({
      ...samples[0].object,
      metadata: { name: `sample-${sample}` },
      spec: Object.fromEntries(batch.map(({ name, values }) => [name, values[sample]])),
    }));
    return { batch, crd, objects };
  });
}

class Comparison {
  readonly differences: Record<string, string> = {};
  judged = 0;
  refused = 0;

  add(batch, specs: Schema[], refusal: string, { findings, gaps }) {
    expect(refusal).not.toContain("some validation rules were not checked");
    for (const gap of gaps) this.differences[JSON.stringify(gap)] = "skipped";
    for (const { name, rule } of batch) {
      const isRefused = new RegExp(`\\bspec\\.${name}\\b`).test(refusal);
      const values = JSON.stringify(specs.map((spec) => spec[name]));
      this.judged++;
      if (isRefused) this.refused++;
      if (isRefused !== findings.some(({ path }) => `${path}/`.startsWith(`/spec/${name}/`)))
        this.differences[rule] = `${values} is ${isRefused ? "refused" : "accepted"}`;
    }
  }

  expectAgreement() {
    expect(this.differences).toEqual({});
    expect(this.refused / this.judged).toBeGreaterThan(0.1);
  }
}

describeUnless([missingShared, missingCluster], "the CEL rules of the operators' CRDs, on a real API server", () => {
  it("all run, and give its verdicts", async () => {
    const onCreation = corpusRules().filter(({ rule }) => rule.optionalOldSelf || !compile(rule.rule).readsOldSelf);
    const batches = batchesOf("Operator", onCreation);
    const cluster = await sharedCluster();
    onTestFinished(() => cluster.stop());
    await install(
      cluster,
      batches.map(({ crd }) => crd),
    );

    const comparison = new Comparison();
    for (const { batch, crd, objects } of batches) {
      for (const object of objects)
        comparison.add(
          batch,
          [object.spec],
          (await dryRun(cluster, crd, object)) ?? "",
          judgeUpdate(crd, null, object),
        );
    }
    comparison.expectAgreement();
  }, 600_000);

  it("give its verdicts on updates", async () => {
    const batches = batchesOf(
      "Transition",
      corpusRules().filter(({ rule }) => compile(rule.rule).readsOldSelf),
    );
    const cluster = await startCluster();
    onTestFinished(() => cluster.stop());
    await install(
      cluster,
      batches.map(({ crd }) => crd),
    );

    const comparison = new Comparison();
    for (const { batch, crd, objects } of batches) {
      for (const [index, old] of objects.entries()) {
        const stored = await apply(cluster, crd, old);
        expect(stored.status).toBe(201);
        // Every fourth update changes no value, since many rules would hardly hold otherwise.
        const object = { ...old, spec: objects[index % 4 === 0 ? index : index - 1].spec };
        // An apply would turn a map that loses its last field into null.
        const path = `/apis/${old.apiVersion}/namespaces/default/${crd.spec.names.plural}/${old.metadata.name}?dryRun=All`;
        const { body } = await cluster.request("PUT", path, { ...stored.body, spec: object.spec });
        comparison.add(batch, [old.spec, object.spec], String(body.message ?? ""), judgeUpdate(crd, old, object));
      }
    }
    comparison.expectAgreement();
  }, 600_000);
});
