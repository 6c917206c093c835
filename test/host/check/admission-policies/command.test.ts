/** Where the command finds ValidatingAdmissionPolicies, and what can hide their findings. */
import { describe, expect, it, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { missingCluster, startCluster } from "../../../support/cluster.ts";
import { listing } from "../../../support/gitops.ts";
import { changed } from "../../../support/history.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";
import { objectOf } from "./table.ts";
import { bindingOf, PolicyServer, policyOf, rulesFor } from "./verdicts.ts";

const RULE = "admission-policy-violation";
const yamlOf = (...objects: object[]) => objects.map((object) => `---\n${stringify(object)}`).join("");
const configMap = (name: string, fields = "") => yamlOf(objectOf(`ConfigMap ${fields}`, name));
const policyWith = (expression: string, spec: object = {}) =>
  policyOf("p", {
    matchConstraints: rulesFor(["configmaps"]),
    validations: [{ expression, message: "refused" }],
    ...spec,
  });
const POLICY = policyWith("!has(object.data.bad)", { failurePolicy: "Ignore" });
const BOUND = yamlOf(POLICY, bindingOf("p"));
const BAD = configMap("bad", "data: {bad: x}");
const PRIVILEGED = yamlOf(
  objectOf("Pod spec: {containers: [{name: a, image: a, securityContext: {privileged: true}}]}"),
);

function run(files: Record<string, string> | string, ...args: string[]) {
  const report = checkJson(args, { cwd: typeof files === "string" ? files : folderWith(files) });
  const errors = report.findings.filter(({ severity }) => severity === "error");
  return { ...report, found: errors.map(({ rule, object }) => `${rule} ${object.name}`) };
}

describe("a policy of the input", () => {
  it("is reported at the line that decided", () => {
    const { status, findings } = run({ "policy.yaml": BOUND, "a.yaml": BAD }, "--select", RULE);
    expect({ status, findings }).toMatchObject({
      status: 1,
      findings: [{ file: "a.yaml", line: 5, path: "/data/bad" }],
    });
  });

  it("is listed as skipped, and counted, where it needs the user", () => {
    const cwd = folderWith({
      "policy.yaml": yamlOf(policyWith("request.userInfo.username == 'a'"), bindingOf("p")),
      "a.yaml": BAD,
    });
    expect(run(cwd)).toMatchObject({
      status: 0,
      skipped: [{ file: "a.yaml", rule: RULE, reason: expect.stringContaining("the user") }],
    });
    expect(wardpack(["check"], { cwd }).stdout).toContain("Skipped 1 check of admission policies");
  });

  it.each([
    ["an exemption", `exemptions: [{rules: [${RULE}]}]`],
    ["a severity", `rules: {${RULE}: "off"}`],
    ["only", "only: [privileged-container]"],
    ["failOn", "failOn: never"],
    ["an annotation", "allowIgnoreAnnotations: true"],
  ])("is hidden by %s, but not from --admission", (name, settings) => {
    const annotated = configMap("bad", `data: {bad: x}, metadata: {annotations: {wardpack/ignore: '${RULE}: needed'}}`);
    const cwd = folderWith({
      "policy.yaml": BOUND,
      "a.yaml": name === "an annotation" ? annotated : BAD,
      "wardpack.yaml": settings,
    });
    expect(run(cwd).status).toBe(0);
    expect(run(cwd, "--admission")).toMatchObject({ status: 1, found: [`${RULE} bad`] });
  });
});

describe("a file of policies", () => {
  const files = { "rules/p.yaml": yamlOf(POLICY), "deploy/a.yaml": BAD, "deploy/b.yaml": PRIVILEGED };

  it.each(["rules/p.yaml", "rules"])("runs from --policy %s, with no binding and no other rule", (path) => {
    expect(run(files, "--policy", path, "deploy").found).toEqual([`${RULE} bad`]);
  });

  it.each(["all, ", "pod-security, ", ""])("runs beside the built-in rules from the list [%sFILE]", (modules) => {
    const { found } = run({ ...files, "wardpack.yaml": `policies: [${modules}rules/p.yaml]` });
    expect(found.filter((line) => line.startsWith(RULE))).toEqual([`${RULE} bad`]);
    expect(found).toContain("privileged-container sample");
  });

  it("is found at any depth of a folder, but not in a hidden one", () => {
    const nested = { "rules/a/b/p.yml": yamlOf(POLICY), "rules/a/.old/p.yaml": "a: [", "deploy/a.yaml": BAD };
    expect(run(nested, "--policy", "rules", "deploy").found).toEqual([`${RULE} bad`]);
  });

  it("is no module for scaffold", () => {
    const { status, stderr } = wardpack(["scaffold", "--policy", "rules"], { cwd: folderWith(files) });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("and no module") });
  });

  it("brings its binding and its parameters", () => {
    const policy = policyWith("object.data.bad != params.data.bad", {
      paramKind: { apiVersion: "v1", kind: "ConfigMap" },
    });
    const binding = bindingOf("p", {
      validationActions: ["Warn"],
      paramRef: { name: "bad", parameterNotFoundAction: "Deny" },
    });
    const { status, findings } = run(
      { ...files, "rules/p.yaml": yamlOf(policy, binding) + BAD },
      "--policy",
      "rules",
      "deploy",
    );
    expect({ status, findings }).toMatchObject({ status: 0, findings: [{ severity: "warning" }] });
  });

  it.each([
    [yamlOf(policyWith("object.(")), /p\.yaml:\d+:\d+: .*expression/],
    [yamlOf(POLICY).replace("validations", "validatoins"), /p\.yaml:\d+:\d+: .*validat/],
    ["a: [", /p\.yaml:1:\d+: /],
    [BAD, /holds neither a module nor a ValidatingAdmissionPolicy/],
  ])("is refused if it could judge nothing: %#", (text, complaint) => {
    const { status, stderr } = wardpack(["check", "--policy", "p.yaml", "a.yaml"], {
      cwd: folderWith({ "p.yaml": text, "a.yaml": BAD }),
    });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(complaint) });
  });
});

describeUnless([missingPrograms("kustomize")], "a policy that one rendering deploys", () => {
  it("judges no other", () => {
    const { found } = run({
      "prod/kustomization.yaml": listing("policy.yaml", "a.yaml"),
      "prod/policy.yaml": BOUND,
      "prod/a.yaml": BAD,
      "test/kustomization.yaml": listing("a.yaml"),
      "test/a.yaml": configMap("other", "data: {bad: x}"),
    });
    expect(found).toEqual([`${RULE} bad`]);
  });
});

describeUnless([missingPrograms("git")], "a policy under --base", () => {
  function foundIn(before: Record<string, string>, after: Record<string, string>) {
    const folder = changed(before, after);
    return [run(folder, "--base", "HEAD").found, run(folder, "--base", "HEAD", "--admission").found];
  }
  const FOUND = [[`${RULE} bad`], [`${RULE} bad`]];

  it("sees the old object", () => {
    const policy = yamlOf(policyWith("oldObject == null || object.data == oldObject.data"), bindingOf("p"));
    expect(foundIn({ "p.yaml": policy, "a.yaml": BAD }, { "a.yaml": configMap("bad", "data: {bad: z}") })).toEqual(
      FOUND,
    );
  });

  it("denies any update of an old violator, and lets an untouched one be", () => {
    const before = { "p.yaml": BOUND, "a.yaml": BAD };
    expect(foundIn(before, { "a.yaml": configMap("bad", "data: {bad: x, more: x}") })).toEqual(FOUND);
    expect(foundIn(before, { "b.yaml": configMap("good") })).toEqual([[], []]);
  });

  it("holds untouched objects to a new policy, unless that is only about creation", () => {
    expect(foundIn({ "a.yaml": BAD }, { "p.yaml": BOUND })).toEqual(FOUND);
    const onCreation = policyWith("false", { matchConstraints: rulesFor(["configmaps"], { operations: ["CREATE"] }) });
    expect(foundIn({ "a.yaml": BAD }, { "p.yaml": yamlOf(onCreation, bindingOf("p")) })).toEqual([[], []]);
  });
});

describeUnless([missingCluster], "a policy of the cluster", () => {
  it("judges the files with the cluster's namespaces, parameters and old objects", { timeout: 240_000 }, async () => {
    const server = new PolicyServer(await startCluster());
    onTestFinished(() => server.cluster.stop());
    const inProd = (name: string, fields: string) => objectOf(`ConfigMap metadata: {namespace: prod}, ${fields}`, name);
    const policy = policyWith("object.data.a != params.data.a && (oldObject == null || has(object.data.kept))", {
      paramKind: { apiVersion: "v1", kind: "ConfigMap" },
    });
    const binding = bindingOf("p", {
      paramRef: { name: "limits", namespace: "default", parameterNotFoundAction: "Deny" },
      matchResources: { namespaceSelector: { matchLabels: { tier: "prod" } } },
    });
    await server.store(objectOf("Namespace metadata: {labels: {tier: prod}}", "prod"));
    for (const name of ["updated", "shared"]) await server.store(inProd(name, "data: {a: z}"));
    await server.cluster.request("PATCH", "/api/v1/namespaces/prod/configmaps/shared", { data: { kept: "x" } });
    for (const object of [objectOf("ConfigMap data: {a: x}", "limits"), policy, binding]) await server.store(object);
    await server.settle();

    const objects = [
      inProd("bad", "data: {a: x}"),
      inProd("good", "data: {a: z}"),
      inProd("updated", "data: {a: w}"),
      inProd("shared", "data: {a: w}"),
      objectOf("ConfigMap data: {a: x}", "outside"),
    ];
    const denied = [];
    for (const object of objects)
      if ((await server.verdictOn(object)).verdict === "deny") denied.push(`${RULE} ${object.metadata.name}`);
    expect(denied).toEqual([`${RULE} bad`, `${RULE} updated`]);
    for (const flags of [["--select", RULE], ["--admission"]]) {
      const report = run(
        { "a.yaml": yamlOf(...objects) },
        "--cluster",
        "--kubeconfig",
        server.cluster.kubeconfig,
        ...flags,
      );
      expect(report).toMatchObject({ found: denied, errors: [], skipped: [] });
    }
  });
});
