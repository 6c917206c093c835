/** Where `check` gets CRDs from, and what it says about what it could not check. */
import { describe, expect, it } from "vitest";
import type { Finding } from "../../../../host/model/results.ts";
import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";
import { crdOf, resourceOf, SIZED } from "./fixtures.ts";

const MISSPELT = resourceOf({ siez: 1 });
const FINDING = { rule: "schema-violation", severity: "error", file: "widget.yaml", line: 6, path: "/spec/siez" };

function check(files: Record<string, string>, ...args: string[]) {
  return checkJson(["--select", "schema-violation", ...args], { cwd: folderWith(files) });
}

function ruled(...rules: string[]) {
  return crdOf({ ...SIZED, "x-kubernetes-validations": rules.map((rule) => ({ rule })) });
}

describe("finding the CRD", () => {
  it("takes it from the input, also after the resource", () => {
    const report = check({ "widget.yaml": MISSPELT, "z/crd.yaml": crdOf(SIZED) });
    expect(report).toMatchObject({ status: 1, findings: [FINDING], kindsWithoutSchema: [], summary: { objects: 2 } });
  });

  it.each(["crds", "crds/widget.yaml", "crds/*.yaml"])("neither checks nor counts --crd %s", (place) => {
    const files = { "widget.yaml": MISSPELT, "crds/widget.yaml": `${crdOf(SIZED)}stray: 1\n---\n${MISSPELT}` };
    const report = check(files, "widget.yaml", "--crd", place);
    expect(report).toMatchObject({ findings: [FINDING], errors: [], skipped: [], summary: { files: 1, objects: 1 } });
  });

  it("reads `crds` from the folder of wardpack.yaml", () => {
    const files = { "widget.yaml": MISSPELT, "a/wardpack.yaml": "crds: [crd.yaml]", "a/crd.yaml": crdOf(SIZED) };
    expect(check(files, "widget.yaml", "--config", "a/wardpack.yaml").findings).toMatchObject([FINDING]);
  });

  it("reads a List, and YAML that needs the slower reader", () => {
    const item = crdOf(SIZED).replace("type: integer", "type: &whole integer").replaceAll("\n", "\n  ");
    const files = { "widget.yaml": MISSPELT, "crd.txt": `apiVersion: v1\nkind: List\nitems:\n- ${item}` };
    expect(check(files, "widget.yaml", "--crd", "crd.txt").findings).toMatchObject([FINDING]);
  });

  const lenient = crdOf({ type: "object", "x-kubernetes-preserve-unknown-fields": true });

  it("prefers a given CRD to the input's", () => {
    const files = { "widget.yaml": MISSPELT, "crd.yaml": lenient, "given.txt": crdOf(SIZED) };
    expect(check(files, "--crd", "given.txt").findings).toMatchObject([FINDING]);
  });

  it("is content if one of the input's differing CRDs takes the object", () => {
    expect(check({ "widget.yaml": MISSPELT, "a.yaml": crdOf(SIZED), "b.yaml": lenient }).findings).toEqual([]);
  });

  it("prefers a CRD to the built-in tables", () => {
    const files = {
      "ray.yaml": resourceOf({ size: 1 }, "RayCluster", "ray.io"),
      "crd.txt": crdOf(SIZED, "RayCluster", "ray.io"),
    };
    expect(check(files).findings).not.toEqual([]);
    expect(check(files, "--crd", "crd.txt").findings).toEqual([]);
  });
});

describeUnless([missingPrograms("helm")], "a chart's crds/", () => {
  it("serves the chart and the files beside it", () => {
    const { findings } = check({
      "chart/Chart.yaml": "apiVersion: v2\nname: widgets\nversion: 1.0.0\n",
      "chart/crds/widget.yaml": crdOf(SIZED),
      "chart/templates/widget.yaml": MISSPELT,
      "widget.yaml": MISSPELT,
    });
    expect(findings).toMatchObject([{ ...FINDING, file: "chart/templates/widget.yaml" }, FINDING]);
  });
});

describe("a CRD that cannot be loaded", () => {
  const schemaless = crdOf(SIZED, "Gadget").replace("schema:", "other:");

  it.each([
    ["is missing", undefined, "cannot read it: no such file or folder"],
    [
      "has a mistyped keyword",
      crdOf({ type: "integer", maximum: "3" }),
      expect.stringContaining('maximum cannot be "3"'),
    ],
    ["has an invalid kind", crdOf(SIZED, "Widget."), expect.stringContaining('"Widget." is no valid kind')],
    ["is empty", "", "found no CustomResourceDefinition in it"],
    ["is another object", MISSPELT, "found no CustomResourceDefinition in it"],
    ["does not parse", "a: [", expect.any(String)],
    [
      "has no schema",
      schemaless,
      'cannot use the CRD "gadgets.example.com": version "v1" has no schema.openAPIV3Schema',
    ],
    [
      "is in the beta form",
      schemaless.replace("io/v1", "io/v1beta1"),
      expect.stringContaining("since Kubernetes 1.22"),
    ],
  ])("is an error if it %s, and the rest goes on", (_name, text, message) => {
    const files = {
      "widget.yaml": MISSPELT,
      "good.yaml": crdOf(SIZED),
      ...(text !== undefined && { "bad.yaml": text }),
    };
    const report = check(files, "widget.yaml", "--crd", "bad.yaml", "--crd", "good.yaml");
    expect(report).toMatchObject({ status: 2, findings: [FINDING], errors: [{ file: "bad.yaml", message }] });
  });

  it("is an error in the input once an object needs it", () => {
    expect(check({ "crd.yaml": schemaless }).errors).toEqual([]);
    expect(check({ "crd.yaml": schemaless, "gadget.yaml": resourceOf({}, "Gadget") })).toMatchObject({
      status: 2,
      errors: [{ file: "crd.yaml", line: 12, message: expect.stringContaining("has no schema") }],
    });
  });

  it.each([
    ["crds: crds/", "expected a list"],
    ["crds: ['https://me:hunter2@127.0.0.1/crd.yaml']", "only --crd may name a URL"],
  ])("refuses the setting %s", (setting, message) => {
    const { status, stderr } = wardpack(["check"], { cwd: folderWith({ "wardpack.yaml": setting }) });
    expect([status, stderr]).toEqual([2, expect.stringMatching(`wardpack.yaml:1:\\d+: crds: ${message}`)]);
    expect(stderr).not.toContain("hunter2");
  });
});

describe("an expression that cannot be evaluated", () => {
  const objects = `${resourceOf({ size: 1 })}---\n${resourceOf({ size: 2 })}`;

  it.each([
    ["an unknown function", ruled("unheardOf(self)"), "unheardOf"],
    ["broken syntax", ruled("self.size >"), "Unexpected"],
    ["a failure that an unknown result may hide", ruled("'%e'.format([1.0]) != '' || self.size / 0 == 1"), "format()"],
    [
      "the same in a loop",
      ruled("[1, 2].exists(n, n == 1 ? self.size / 0 == 1 : '%e'.format([1.0]) != '')"),
      "format()",
    ],
    ["a result that is no boolean", ruled("self.size"), "neither true nor false"],
    ["endless loops", ruled(`${"[0,1,2,3,4,5,6,7,8,9].all(x, ".repeat(12)}true${")".repeat(12)}`), "limit"],
  ])("is skipped once for %s", (_name, crd, reason) => {
    expect(check({ "crd.yaml": crd, "widget.yaml": objects })).toMatchObject({
      status: 0,
      findings: [],
      skipped: [{ file: "widget.yaml", line: 5, objects: 2, reason: expect.stringContaining(reason) }],
    });
  });

  it("decides no branch by a pattern that is not RE2", () => {
    const crd = crdOf({ type: "string", not: { pattern: "(?=a)" }, oneOf: [{ pattern: "(?=a)" }, { minLength: 1 }] });
    expect(check({ "crd.yaml": crd, "widget.yaml": resourceOf("a") })).toMatchObject({
      findings: [],
      skipped: [{ reason: 'cannot evaluate the pattern "(?=a)": it is not valid RE2' }],
    });
  });

  it("is counted in the text summary, and leaves the other rules to run", () => {
    const cwd = folderWith({ "crd.yaml": ruled("unheardOf(self)", "self.size == 1"), "widget.yaml": objects });
    const { stdout } = wardpack(["check", "--select", "schema-violation"], { cwd });
    expect(stdout).toContain('spec breaks the rule "self.size == 1"');
    expect(stdout).toContain("Checked 3 objects in 2 files.\nSkipped 1 CRD expression that could not be evaluated.\n");
  });
});

describe("kinds without a schema", () => {
  const files = { "all.yaml": [resourceOf({}), resourceOf({}), resourceOf({}, "Gadget")].join("---\n") };

  it("are counted, and pass", () => {
    expect(check(files)).toMatchObject({
      status: 0,
      kindsWithoutSchema: [
        { apiVersion: "example.com/v1", kind: "Gadget", objects: 1 },
        { apiVersion: "example.com/v1", kind: "Widget", objects: 2 },
      ],
    });
    expect(wardpack(["check"], { cwd: folderWith(files) }).stdout).toContain(
      "no schema for 2 kinds (Gadget and Widget)",
    );
  });

  it("are no finding when a category is selected, only when the rule is", () => {
    const isReported = (...args: string[]) =>
      check(files, ...args).findings.some(({ rule }) => rule === "schema-missing");
    expect(["validity", "all", "schema-missing"].map((typed) => isReported("--select", typed))).toEqual([
      false,
      false,
      true,
    ]);
    expect(isReported("--select", "validity", "--require-schemas")).toBe(true);
  });

  it("fail with --require-schemas", () => {
    const report = check({ ...files, "crd.yaml": crdOf(SIZED) }, "--require-schemas");
    expect(report).toMatchObject({ status: 1, findings: [{ rule: "schema-missing", object: { kind: "Gadget" } }] });
  });
});

describe("messages", () => {
  it("show no value that may be secret", () => {
    const rules = [{ rule: "false", messageExpression: "'got ' + self" }, { rule: "int(self) > 0" }];
    const properties = {
      token: { type: "string", enum: ["a"] },
      password: { type: "string", "x-kubernetes-validations": rules },
      credentials: { type: "object", properties: { pin: { type: "integer", maximum: 9 } } },
      note: { type: "string", pattern: "^a$" },
      date: { type: "string", format: "date" },
    };
    const spec = {
      token: "hunter2",
      password: "hunter2",
      credentials: { pin: 424242 },
      note: "hunter2",
      date: "hunter2",
    };
    const report = check({ "crd.yaml": crdOf({ type: "object", properties }), "widget.yaml": resourceOf(spec) });
    expect([report.findings.length, report.skipped.length]).toEqual([6, 0]);
    expect(JSON.stringify(report)).not.toMatch(/hunter2|424242/);
  });

  it("are warnings where a variable is yet to be filled in", () => {
    const { findings } = check({ "crd.yaml": crdOf(SIZED), "widget.yaml": resourceOf({ size: "$SIZE" }) });
    expect(findings).toMatchObject([{ severity: "warning", path: "/spec/size" }]);
  });
});

describe("one fault gives one finding", () => {
  const anything = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const rulesOn = (spec: Record<string, unknown>, written: unknown, ...selected: string[]): string[] => {
    const files = {
      "crd.yaml": crdOf(spec, "RayCluster", "ray.io"),
      "ray.yaml": resourceOf(written, "RayCluster", "ray.io"),
    };
    return check(files, ...selected.flatMap((rule) => ["--select", rule])).findings.map(({ rule }: Finding) => rule);
  };
  const groups = (item: unknown) => ({ type: "object", properties: { workerGroupSpecs: item } });

  it("where an operator's rule says what a CEL rule does", () => {
    const bounds = { minReplicas: { type: "integer" }, maxReplicas: { type: "integer" } };
    const items = {
      ...anything,
      properties: bounds,
      "x-kubernetes-validations": [{ rule: "self.minReplicas <= self.maxReplicas" }],
    };
    const schema = groups({ type: "array", items });
    const written = { workerGroupSpecs: [{ groupName: "a", minReplicas: 2, maxReplicas: 1 }] };
    expect(rulesOn(schema, written)).toEqual(["schema-violation"]);
    expect(rulesOn(schema, written, "ray-replica-bounds-invalid")).toEqual(["ray-replica-bounds-invalid"]);
  });

  it("where it says what a list-map does", () => {
    const items = { ...anything, properties: { groupName: { type: "string" } } };
    const schema = groups({
      type: "array",
      items,
      "x-kubernetes-list-type": "map",
      "x-kubernetes-list-map-keys": ["groupName"],
    });
    const written = { workerGroupSpecs: [{ groupName: "a" }, { groupName: "a" }] };
    expect(rulesOn(schema, written)).toEqual(["schema-violation"]);
    expect(rulesOn(schema, written, "ray-group-name-duplicate")).toEqual(["ray-group-name-duplicate"]);
  });
});

it("finds the one repeat in a set of 200,000 items within the time of a test", () => {
  const crd = crdOf({ type: "array", items: { type: "integer" }, "x-kubernetes-list-type": "set" });
  const widget = { apiVersion: "example.com/v1", kind: "Widget", spec: [...Array(200_000).keys(), 7] };
  const { findings } = check({ "crd.yaml": crd, "widget.json": JSON.stringify(widget) });
  expect(findings).toMatchObject([{ path: "/spec/200000" }]);
});
