/** What no one rule's cases can show: how the validity rules share a fault, and input too large to write out. */
import { describe, expect, it } from "vitest";
import { definitionFor } from "../support/manifests.ts";
import { checkObjects, validate } from "../support/modules.ts";
import { container, deployment, pod } from "../support/objects.ts";

const errorsIn = (object: object) =>
  checkObjects([object])
    .filter(({ severity }) => severity === "error")
    .map(({ rule }) => rule);

const withContainer = (fields: object, spec: object = {}) => deployment({ containers: [container(fields)], ...spec });
const configMap = (fields: object, metadata: object = {}) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name: "web", ...metadata },
  ...fields,
});

const MOUNTED = { volumeMounts: [{ name: "data", mountPath: "/data" }] };

describe("one fault gives one error", () => {
  it.each([
    ["a misspelt image", withContainer({ image: undefined, imgae: "app:1.0" }), "schema-violation"],
    ["a misspelt handler", withContainer({ readinessProbe: { httpget: { port: 80 } } }), "schema-violation"],
    ["volumes inside the container", withContainer({ ...MOUNTED, volumes: [{ name: "data" }] }), "schema-violation"],
    [
      "metadata inside data",
      configMap({ metadata: undefined, data: { metadata: { name: "web" } } }),
      "schema-violation",
    ],
    ["a bad quantity", withContainer({ resources: { limits: { memory: "1GB" } } }), "quantity-invalid"],
    ["a port beyond 32 bits", withContainer({ ports: [{ containerPort: 2 ** 31 }] }), "port-invalid"],
    [
      "a probe of an invalid port name",
      withContainer({ readinessProbe: { httpGet: { port: "HTTP" } } }),
      "port-invalid",
    ],
    ["a mounted volume's bad name", withContainer(MOUNTED, { volumes: [{ name: "Data" }] }), "name-invalid"],
    ["a container without a name", withContainer({ name: undefined }), "required-field-missing"],
    ["bad base64", configMap({ binaryData: { logo: "?" } }), "data-invalid"],
  ])("%s", (_name, object, rule) => {
    expect(errorsIn(object)).toEqual([rule]);
  });

  it("but two faults give two", () => {
    const object = withContainer({ image: undefined, comand: ["run"] });
    expect(errorsIn(object).sort()).toEqual(["required-field-missing", "schema-violation"]);
  });
});

describe("a typo in one container", () => {
  const findingsIn = (containers: object[], spec: object = {}) =>
    checkObjects([pod({ containers, ...spec })])
      .filter(({ severity }) => severity === "error")
      .map(({ rule, path }) => `${rule} ${path}`);

  it.each([
    ["misspelt", { imagee: "app:1.0" }, "imagee"],
    ["indented too far", { resources: { image: "app:1.0" } }, "resources/image"],
  ])("hides nothing in another when the image is %s", (_name, fields, path) => {
    expect(findingsIn([{ name: "a", ...fields }, { name: "b" }])).toEqual([
      `schema-violation /spec/containers/0/${path}`,
      "required-field-missing /spec/containers/1/image",
    ]);
  });

  it("hides no missing field of a mount in another", () => {
    const mounting = (name: string, mount: object) => container({ name, volumeMounts: [{ name: "data", ...mount }] });
    const containers = [mounting("a", { mountpath: "/data" }), mounting("b", {})];
    expect(findingsIn(containers, { volumes: [{ name: "data" }] })).toEqual([
      "schema-violation /spec/containers/0/volumeMounts/0/mountpath",
      "volume-invalid /spec/containers/1/volumeMounts/0/mountPath",
    ]);
  });
});

describe("an unknown field", () => {
  const PORT = {
    type: "object",
    required: ["containerPort"],
    properties: { hostPort: { type: "integer" }, containerPort: { type: "integer" } },
  };
  const spec = { type: "object", properties: { ports: { type: "array", items: PORT } } };
  const crd = definitionFor({ apiVersion: "example.com/v1", kind: "App" }, { type: "object", properties: { spec } });

  it.each([
    [
      "names the required field",
      { ports: [{ port: 80 }] },
      ['unknown field "port" in ports[0]; did you mean "containerPort"?'],
    ],
    [
      "hides nothing in another item",
      { ports: [{ port: 80 }, {}] },
      ['unknown field "port" in ports[0]; did you mean "containerPort"?', "ports[1].containerPort is required"],
    ],
    [
      "belongs in the item that lacks it",
      { ports: [{ containerPort: 80 }, {}], containerPort: 81 },
      ['unknown field "containerPort" in spec; it belongs in ports[1]'],
    ],
  ])("%s, in a built-in kind and in a custom resource", (_name, fields, expected) => {
    const errors = (objects: object[]) => checkObjects(objects).filter(({ severity }) => severity === "error");
    const messages = (objects: object[]) =>
      errors(objects).map(({ message }) => message.replaceAll(".containers[0]", "").replaceAll("spec.", ""));
    const builtIn = pod({ containers: [container(fields)] });
    expect(
      messages([crd, { apiVersion: "example.com/v1", kind: "App", metadata: { name: "web" }, spec: fields }]),
    ).toEqual(expected);
    expect(errors([builtIn])).toHaveLength(expected.length);
    expect(messages([builtIn])[0]).toBe(expected[0]);
  });
});

describe("sizes", () => {
  it("of annotations count keys and values, up to 256 KiB", () => {
    const annotated = (bytes: number) => configMap({}, { annotations: { note: "x".repeat(bytes - "note".length) } });
    expect(errorsIn(annotated(2 ** 18))).toEqual([]);
    expect(errorsIn(annotated(2 ** 18 + 1))).toEqual(["annotation-invalid"]);
  });

  it("of data count decoded values, up to 1 MiB", () => {
    const holding = (bytes: number) =>
      configMap({ data: { text: "é" }, binaryData: { blob: Buffer.alloc(bytes - 2, 0xff).toString("base64") } });
    expect(errorsIn(holding(2 ** 20))).toEqual([]);
    expect(errorsIn(holding(2 ** 20 + 1))).toEqual(["data-invalid"]);
  });

  it("of pods do not make the time quadratic", () => {
    const many = Array.from({ length: 10_000 }, (_, index) => `c${index}`);
    const containers = many.map((name) =>
      container({ name, volumeMounts: [{ name: `${name}-x`, mountPath: "/data" }] }),
    );
    const errors = errorsIn(pod({ containers, volumes: many.map((name) => ({ name })) }));
    expect(errors.length).toBe(many.length);
  });
});

describe("at admission", () => {
  const faulty = withContainer({ ports: [{ name: "prometheus-metrics", containerPort: 9090 }] });
  const rulesFound = (object: object) => validate(object).findings.map(({ rule }) => rule);

  it("a built-in object is left to the API server", () => {
    expect(rulesFound(faulty)).not.toContain("port-invalid");
  });

  it("a custom resource's template is not", () => {
    const rollout = { ...faulty, apiVersion: "argoproj.io/v1alpha1", kind: "Rollout" };
    expect(validate(rollout).accepted).toBe(false);
    expect(rulesFound(rollout)).toContain("port-invalid");
  });
});
