import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { CONTROLS, controlsNamed } from "../../../host/model/frameworks.ts";
import { PolicyModule } from "../../../host/runtime/module.ts";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

function object(apiVersion: string, kind: string, rest: object = {}, metadata: object = {}) {
  return { apiVersion, kind, metadata: { name: "web", namespace: "shop", ...metadata }, ...rest };
}

function pod(securityContext: object = {}, metadata: object = {}, spec: object = {}) {
  const containers = [{ name: "app", image: "app:1", securityContext }];
  return object("v1", "Pod", { spec: { containers, ...spec } }, metadata);
}

function role(apiGroups: string[], resources: string[], verbs: string[]) {
  const rules = [{ apiGroups, resources, verbs }];
  return object("rbac.authorization.k8s.io/v1", "ClusterRole", { rules }, { namespace: undefined });
}

const PRIVILEGED = pod({ privileged: true });
const NAMESPACE = object("v1", "Namespace", {}, { name: "shop", namespace: undefined });
const POLICY = object("networking.k8s.io/v1", "NetworkPolicy", { spec: { podSelector: {} } });

function yamlOf(objects: object[]) {
  return objects.map((each) => stringify(each)).join("---\n");
}

function check(select: string, objects: object[], files: Record<string, string> = {}, flags: string[] = []) {
  const cwd = folderWith({ "app.yaml": yamlOf(objects), ...files });
  return checkJson([".", "--select", select, ...flags], { cwd });
}

function verdict(...args: Parameters<typeof check>) {
  const [{ status, reason }] = check(...args).controls;
  return reason ?? status;
}

function statuses({ controls }) {
  return Object.fromEntries(controls.map(({ id, status }) => [id, status]));
}

describe("the table of controls", () => {
  it("names only rules that exist, and each control once", () => {
    const known = PolicyModule.load("all").catalogue.rules.map(({ name }) => name);
    expect(CONTROLS.flatMap(({ rules }) => rules).filter((rule) => !known.includes(rule))).toEqual([]);
    expect(new Set(CONTROLS.map(({ framework, id }) => `${framework}:${id}`)).size).toBe(CONTROLS.length);
  });

  it.each([
    ["cis:5.1.1", ["5.1.1"]],
    ["cis:5.3", ["5.3.1", "5.3.2"]],
    ["NSA:c-0057", ["C-0057"]],
    ["kube-linter:host-pid", []],
  ])("reads %s", (typed, ids) => {
    expect(controlsNamed(typed).map(({ id }) => id)).toEqual(ids);
  });

  it.each([
    ["cis:1.2.3", "cannot be told from manifests"],
    ["cis:5.2.1", "cannot be told from manifests"],
    ["cis:5.2.99", 'unknown control "cis:5.2.99"; cis has rules for 5.1, 5.2, 5.3, 5.4 and 5.7'],
    ["cis:", "unknown control"],
  ])("refuses %s", (typed, message) => {
    expect(() => controlsNamed(typed)).toThrow(message);
  });
});

describe("a control", () => {
  it("runs only its rules, and fails with their findings", () => {
    const { findings, controls, status } = check("cis:5.2.2", [pod({ privileged: true }, {}, { hostPID: true })]);
    expect(findings.map(({ rule }) => rule)).toEqual(["privileged-container"]);
    expect(controls).toEqual([
      {
        framework: "cis",
        id: "5.2.2",
        status: "failed",
        rules: ["privileged-container"],
        findings: 1,
        hidden: 0,
        exempt: 0,
      },
    ]);
    expect(status).toBe(1);
  });

  it("is left out of a report that selects none", () => {
    expect(check("privileged-container", [PRIVILEGED]).controls).toBeUndefined();
  });

  it("passes where its rules saw everything", () => {
    expect(statuses(check("cis", [NAMESPACE, POLICY, pod()]))).toMatchObject({
      "1": "unknown",
      "5.1.3": "unknown",
      "5.2.2": "passed",
      "5.2.8": "failed",
      "5.3.2": "passed",
      "5.7.4": "passed",
    });
  });

  it("fails although its rule would give way to another", () => {
    const found = statuses(check("cis:5.1", [role(["*"], ["*"], ["*"])]));
    const failed = Object.keys(found).filter((id) => found[id] === "failed");
    expect(failed).toEqual([2, 3, 4, 8, 9, 10, 11, 12, 13].map((number) => `5.1.${number}`));
  });

  it("counts only its own share of a wider rule", () => {
    const found = statuses(check("cis:5.1", [role([""], ["nodes/proxy"], ["get"])]));
    expect(found).toMatchObject({ "5.1.8": "passed", "5.1.10": "failed" });
  });

  it("fails for a finding that is ignored or exempt", () => {
    const ignored = check("cis:5.2.2", [PRIVILEGED], {
      "wardpack.yaml": "ignores: [{ paths: [app.yaml], rules: [privileged-container], reason: agent }]",
    });
    expect(ignored.controls).toMatchObject([{ status: "failed", findings: 0, hidden: 1, exempt: 0 }]);
    const settings = { "wardpack.yaml": "exemptions: [{ namespaces: [shop] }]" };
    expect(check("cis:5.2.2,cis:5.2.3", [PRIVILEGED], settings).controls).toMatchObject([
      { status: "failed", findings: 0, hidden: 0, exempt: 1 },
      { status: "passed" },
    ]);
  });

  it.each([
    [{ "wardpack.yaml": "rules: { root-user: off }" }, []],
    [{ "wardpack.yaml": "only: [root-not-prevented]" }, []],
    [
      {
        "b/wardpack.yaml": "rules: { root-user: off }",
        "b/pod.yaml": yamlOf([pod({ runAsUser: 0, runAsNonRoot: true })]),
      },
      [],
    ],
    [{}, ["--ignore", "root-user"]],
  ])("is unknown if a rule is off by %j %j", (files, flags) => {
    expect(verdict("cis:5.2.7", [pod({ runAsNonRoot: true })], files, flags)).toBe("root-user did not run");
  });

  it("is unknown beside a file that cannot be read, unless it has failed", () => {
    const broken = { "broken.yaml": "apiVersion: v1\nkind: Pod\nmetadata: [" };
    expect(verdict("cis:5.2.2", [pod()], broken)).toBe("not all the input could be read");
    expect(verdict("cis:5.2.2", [PRIVILEGED], broken)).toBe("failed");
  });

  it("is unknown beside a release that is not rendered, accepted or not asked for", () => {
    const chart = { spec: { chart: "web", sourceRef: { kind: "HelmRepository", name: "charts" } } };
    const release = object("helm.toolkit.fluxcd.io/v2", "HelmRelease", { spec: { interval: "1m", chart } });
    const accepted = { "wardpack.yaml": "unrendered: [{ kinds: [HelmRelease], reason: private }]" };
    expect(verdict("cis:5.2.2", [pod(), release], accepted)).toBe("not all the input was rendered");
    expect(verdict("cis:5.2.2", [pod(), release], {}, ["--no-render"])).toBe("not all the input was rendered");
  });

  it("is unknown where an operator completes the pod, if it is about a missing field", () => {
    const overlay = object("example.com/v1", "Cache", {
      spec: { template: { spec: { containers: [{ name: "app", env: [] }] } } },
    });
    const found = check("cis:5.2.2,cis:5.2.6", [pod({ allowPrivilegeEscalation: false }), overlay]);
    expect(statuses(found)).toEqual({ "5.2.2": "passed", "5.2.6": "unknown" });
  });

  it.each([
    [
      "cis:5.3.2",
      [NAMESPACE],
      { "wardpack.yaml": "elsewhere: [{ kinds: [NetworkPolicy] }]" },
      "objects that are elsewhere",
    ],
    ["cis:5.3.2", [NAMESPACE, POLICY, pod({}, { namespace: "blog" })], {}, "the Namespace blog is not in the input"],
    [
      "cis:5.3.2",
      [NAMESPACE, object("cilium.io/v2", "CiliumNetworkPolicy")],
      {},
      "no rule reads a CiliumNetworkPolicy",
    ],
    ["cis:5.7.4", [pod({}, { namespace: undefined })], {}, "the namespace of Pod web is not known"],
    ["cis:5.1.3", [pod()], {}, "no object that it is about"],
    ["cis:5.1.5", [pod({}, {}, { serviceAccountName: "web" })], {}, "no rule sees"],
    ["nsa:C-0055", [pod()], {}, "its rules ask for more"],
  ])("%s is unknown in case %#", (select, objects, files, reason) => {
    expect(verdict(select, objects, files)).toContain(reason);
  });

  it("is unknown at admission if it rests on other objects", () => {
    expect(verdict("cis:5.1.6", [pod()], {}, ["--admission"])).toBe("admission judges each object alone");
  });

  it("needs the module with every rule", () => {
    const cwd = folderWith({ "app.yaml": yamlOf([pod()]) });
    const { status, stderr } = wardpack(["check", ".", "--select", "cis", "--policy", "pod-security"], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining('cis needs the module "all"')]);
  });
});

describeUnless([missingPrograms("kustomize")], "a control", () => {
  it("is unknown if it rests on an object in another rendering", () => {
    const account = {
      "b/kustomization.yaml": "resources: [account.yaml]",
      "b/account.yaml": yamlOf([object("v1", "ServiceAccount")]),
    };
    expect(verdict("cis:5.1.6", [pod({}, {}, { serviceAccountName: "web" })], account)).toContain(
      "objects that are elsewhere",
    );
  });
});

it.each([
  [
    "text",
    ["\n  5.2.1   unknown  manifests cannot show it\n", "\n  5.2.2   failed   1 finding of privileged-container\n"],
  ],
  ["markdown", ["CIS Kubernetes Benchmark 1.10 (13)", "- `5.2.2` **failed**: 1 finding of `privileged-container`\n"]],
])("lists the controls in %s", (format, parts) => {
  const cwd = folderWith({ "app.yaml": yamlOf([PRIVILEGED]) });
  const { stdout } = wardpack(["check", ".", "--select", "cis:5.2", "--format", format], { cwd });
  for (const part of [...parts, "Of 13 controls of cis, 7 passed, 5 failed and 1 cannot be told."])
    expect(stdout).toContain(part);
});
