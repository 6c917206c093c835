/** What files cannot tell never becomes a finding, and a finding says where and why without giving a secret away. */
import { describe, expect, it } from "vitest";
import { objectOf } from "./table.ts";
import { bindingOf, ourVerdict, policyOf, rulesFor } from "./verdicts.ts";

function judged(
  object: string | object,
  validation: string | object,
  { others = [], policy = {}, binding = {}, ...more } = {},
) {
  const validations = [typeof validation === "string" ? { expression: validation } : validation];
  const policies = [
    policyOf("p", { matchConstraints: rulesFor(["*"]), validations, ...policy }),
    bindingOf("p", binding),
  ];
  return ourVerdict(typeof object === "string" ? objectOf(object) : object, [...policies, ...others], more);
}

const VARIABLE = "${NAME}";
const podWith = (fields: string) => `Pod spec: {containers: [{name: a, image: a}, {name: b, ${fields}}]}`;

describe("a value that is filled in later", () => {
  const pod = podWith(`args: ['${VARIABLE}', --open], image: 'x/${VARIABLE}'`);
  const b = "object.spec.containers[1]";

  it.each([
    [`${b}.image.startsWith('y/')`, "skip"],
    [`${b}.image == 'y'`, "skip"],
    [`${b}.?image.orValue('') in ['y']`, "skip"],
    [`'--safe' in ${b}.args`, "skip"],
    [`${b}.args.exists(a, a == '--safe')`, "skip"],
    [`${b}.args.exists(a, a.startsWith('--safe'))`, "skip"],
    [`${b}.args.exists(a, size(a) > 9)`, "skip"],
    [`${b}.args.indexOf('--safe') >= 0`, "skip"],
    [`sets.contains(${b}.args, ['--safe'])`, "skip"],
    [`${b}.args == ['a', '--open']`, "skip"],
    [`has(${b}.image) && ${b}.name == 'b'`, "admit"],
    [`!('--open' in ${b}.args)`, "deny"],
    [`${b}.args.all(a, a != '--open')`, "deny"],
    [`${b}.image == 'y' && ${b}.name == 'c'`, "deny"],
  ])("gives %s the verdict %s", (expression, verdict) => {
    expect(judged(pod, expression).verdict).toBe(verdict);
  });

  it("is what the server gets where nothing fills it in", () => {
    expect(judged(pod, `${b}.image == 'y'`, { delivery: { isFinal: true } }).verdict).toBe("deny");
  });

  it("leaves a selector open", () => {
    const binding = { matchResources: { objectSelector: { matchLabels: { a: "b" } } } };
    expect(judged(`ConfigMap metadata: {labels: {a: '${VARIABLE}'}}`, "false", { binding }).verdict).toBe("skip");
  });

  it("may be one that SOPS has encrypted", () => {
    const secret = "Secret stringData: {a: 'ENC[AES256_GCM,data:eA==]'}, sops: {mac: x}";
    expect(judged(secret, "object.data.a == 'eA=='").verdict).toBe("skip");
    expect(judged(secret, "has(object.data.a) && !has(object.sops)").verdict).toBe("admit");
    expect(judged(secret, "has(object.data.b)").verdict).toBe("deny");
  });
});

describe("what else may decide", () => {
  it("is the namespace of an object that names none", () => {
    const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } };
    expect(judged(object, "object.metadata.namespace == 'x'").skipped).toEqual([
      'cannot evaluate the policy "p": it needs the namespace, which the object does not name',
    ]);
  });

  it("is a default of a CRD that is not at hand", () => {
    expect(judged("Goose spec: {}", "object.spec.size == 3").verdict).toBe("skip");
    expect(judged("Goose spec: {size: 4}", "object.spec.size == 3").verdict).toBe("deny");
    expect(judged("Goose spec: {}", "has(object.metadata.labels)").verdict).toBe("deny");
  });

  it("is a label that the deployer adds", () => {
    const expression = "'kustomize.toolkit.fluxcd.io/name' in object.metadata.labels";
    expect(judged("ConfigMap", expression, { delivery: { hasDeployer: true } }).verdict).toBe("admit");
    expect(judged("ConfigMap", expression).verdict).toBe("deny");
  });

  it("is a LimitRange", () => {
    const expression = "object.spec.containers.all(c, has(c.resources.limits))";
    const range = { apiVersion: "v1", kind: "LimitRange", metadata: { name: "a", namespace: "default" } };
    expect(judged("Pod", expression, { others: [range] }).verdict).toBe("skip");
    expect(judged("Pod", expression).verdict).toBe("deny");
  });

  it("is a parameter that the input lacks, unless that is complete", () => {
    const policy = { paramKind: { apiVersion: "v1", kind: "ConfigMap" } };
    const run = (parameterNotFoundAction: string, complete: boolean) =>
      judged("Secret", "false", {
        policy,
        binding: { paramRef: { name: "a", parameterNotFoundAction } },
        settings: { complete },
      }).verdict;
    expect([run("Deny", false), run("Deny", true), run("Allow", true)]).toEqual(["skip", "deny", "admit"]);
  });

  it("is which of two versions of a policy is applied", () => {
    const other = policyOf("p", { matchConstraints: rulesFor(["*"]), validations: [{ expression: "true" }] });
    expect(judged("ConfigMap", "false", { others: [other] }).verdict).toBe("skip");
  });
});

describe("a finding", () => {
  it("lies at the field that decided, also through a variable", () => {
    const policy = { variables: [{ name: "all", expression: "object.spec.containers" }] };
    const { findings } = judged(podWith("image: b"), "variables.all.all(c, c.image == 'a')", { policy });
    expect(findings).toMatchObject([{ path: "/spec/containers/1/image" }]);
  });

  it("has the computed message, without the secrets in it", () => {
    const validation = {
      expression: "false",
      messageExpression: "object.metadata.name + ' has ' + object.data.a",
      message: "no",
    };
    const messageOf = (object: string) => judged(object, validation).findings[0].message;
    expect(messageOf("ConfigMap data: {a: hunter22}")).toBe('the policy "p" denies it: sample has ********');
    expect(messageOf("Secret stringData: {a: hunter22}")).toBe('the policy "p" denies it: no');
  });

  it("is a warning about the pods of a workload, which admission does not give", () => {
    const policy = { matchConstraints: rulesFor(["pods"]) };
    expect(judged("Deployment", "object.spec.containers[0].image == 'b'", { policy }).verdict).toBe("warn");
    expect(judged("Deployment", "false", { policy, options: { admission: true } }).verdict).toBe("admit");
    expect(judged("Deployment", "has(object.metadata.ownerReferences)", { policy }).verdict).toBe("admit");
    expect(judged("Deployment", "request.userInfo.username == 'a'", { policy }).verdict).toBe("admit");
  });
});
