/** Tests the ids and the skips of Trivy, Checkov and Kubescape. */
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { rulesNamed } from "../../../../host/model/catalogue.ts";
import { momentOf } from "../../../../host/model/expiry.ts";
import { spellingsOf } from "../../../../host/model/spellings.ts";
import { PolicyModule } from "../../../../host/runtime/module.ts";
import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { allModule, checkObjects, validate, validateSettings } from "../../../support/modules.ts";
import { container, deployment, PRIVILEGED, privilegedPod } from "../../../support/objects.ts";

const podSecurity = PolicyModule.load("pod-security");
const SKIP = "kubescape.io/skip-controls";
const EXPIRY = "kubescape.io/skip-expiry";

describe("an id", () => {
  const SPELLINGS = ["KSV-0017", "AVD-KSV-0017", "ksv017", "trivy:KSV017", "kubernetes-no-privileged-containers"];

  it.each([...SPELLINGS, "no-privileged-containers", "CKV_K8S_16", "checkov:CKV_K8S_16", "c-0057"])(
    "%s means the same to the command and to both modules",
    (id) => {
      expect(rulesNamed(allModule.catalogue.rules, id).map(({ name }) => name)).toEqual(["privileged-container"]);
      for (const module of [allModule, podSecurity]) {
        const annotated = privilegedPod({ annotations: { "wardpack/ignore": id } });
        expect(validate(annotated, {}, module).accepted).toBe(false);
        expect(validate(annotated, { allowIgnoreAnnotations: true }, module).accepted).toBe(true);
        expect(validate(privilegedPod(), { rules: { [id]: "off" } }, module).accepted).toBe(true);
      }
    },
  );

  it("is known to a module in each spelling that the command takes", () => {
    for (const module of [allModule, podSecurity]) {
      const names = module.catalogue.rules.flatMap(({ aliases }) =>
        aliases.filter((alias) => alias.startsWith("trivy:")),
      );
      expect(names.filter((alias) => spellingsOf(alias).length === 1)).toEqual([]);
      const rules = Object.fromEntries(names.flatMap(spellingsOf).map((name) => [name, "off"]));
      expect(validateSettings({ rules }, module)).toEqual({ valid: true });
    }
  });

  it.each(["KSV17", "KSV-017", "avd-host-pid", "kubernetes-host-pid", "CKV_K8S_1", "trivy:C-0057"])(
    "is not %s",
    (id) => {
      expect(rulesNamed(allModule.catalogue.rules, id)).toEqual([]);
      expect(validateSettings({ rules: { [id]: "off" } }).valid).toBe(false);
    },
  );

  it("works in flags and in explain", () => {
    const cwd = folderWith({ "a.yaml": stringify(privilegedPod()) });
    expect(checkJson(["--select", "KSV017"], { cwd }).findings).toMatchObject([{ rule: "privileged-container" }]);
    expect(checkJson(["--ignore", "AVD-KSV-0017"], { cwd }).status).toBe(0);
    expect(wardpack(["explain", "no-root"]).stdout).toContain("root-not-prevented");
    expect(wardpack(["explain", "CKV_K8S_1"]).stderr).toContain('no rule stands for "CKV_K8S_1"; docs/migration.md');
  });
});

describe("an annotation", () => {
  it.each([
    [{ "checkov.io/skip1": "CKV_K8S_16=a=b" }, true],
    [{ "bridgecrew.io/skip": "CKV_K8S_16" }, true],
    [{ "cortex.io/skip12": "CKV_K8S_16=why" }, true],
    [{ "checkov.io/skip1": "CKV_K8S_1=why" }, false],
    [{ "checkov.io/skip1": "CKV_K8S_16,CKV_K8S_17=why" }, false],
    [{ "checkov.io/skip1": "=why", "checkov.io/skip2": "" }, false],
    [{ [SKIP]: "C-0016 , C-0057," }, true],
    [{ [SKIP]: "C-005,," }, false],
  ])("%j hides a privileged container: %j", (annotations, hides) => {
    const object = privilegedPod({ annotations });
    expect(checkObjects([object], {}, { select: ["privileged-container"] })).toHaveLength(hides ? 0 : 1);
    for (const module of [allModule, podSecurity]) {
      expect(validate(object, {}, module).accepted).toBe(false);
      expect(validate(object, { allowIgnoreAnnotations: true }, module).accepted).toBe(hides);
    }
  });

  it("counts on the object alone, and for its check's part of a rule", () => {
    const object = deployment({ containers: [container({ ...PRIVILEGED, resources: {} })] });
    Object.assign(object.metadata, { annotations: { "checkov.io/skip1": "CKV_K8S_10" } });
    Object.assign(object.spec.template.metadata, {
      annotations: { "checkov.io/skip1": "CKV_K8S_16", [SKIP]: "C-0057" },
    });
    const found = checkObjects([object], {}, { select: ["privileged-container", "request-missing"] });
    expect(found.map(({ path }) => path.split("/").at(-1)).sort()).toEqual(["memory", "privileged"]);
  });

  function checked(annotations: object, ...args: string[]) {
    const files = {
      "a.yaml": stringify(privilegedPod({ annotations })),
      "wardpack.yaml": "allowIgnoreAnnotations: true",
    };
    return checkJson(["--select", "privileged-container", ...args], { cwd: folderWith(files) });
  }

  it.each([
    ["2999-01-01T00:00:00+02:00", 0, []],
    ["2020-01-01T00:00:00Z", 1, ["expired-ignore"]],
    ["soon", 1, ["invalid-ignore"]],
  ])("of Kubescape's that expires %s gives the status %i", (expiry, status, kinds) => {
    for (const policy of ["all", "pod-security"]) {
      const report = checked({ [SKIP]: "C-0057,C-0016", [EXPIRY]: expiry }, "--policy", policy);
      expect([report.status, report.notices.map(({ kind }) => kind)]).toEqual([status, kinds]);
    }
  });

  it("that has expired leaves another its effect, and still counts at admission, which has no clock", () => {
    const annotations = { [SKIP]: "C-0057", [EXPIRY]: "2020-01-01T00:00:00Z" };
    expect(checked({ ...annotations, "wardpack/ignore": "all -- why" }).status).toBe(0);
    expect(checked(annotations, "--admission").status).toBe(0);
    expect(validate(privilegedPod({ annotations }), { allowIgnoreAnnotations: true }).accepted).toBe(true);
  });
});

describe("Trivy's comment", () => {
  const manifest = (comment: string) => `apiVersion: v1
kind: Pod
metadata: { name: a }
spec:
  containers:
    ${comment.replace("\n", "\n    ")}
    - { name: a, image: a:1, securityContext: { privileged: true } }
    - { name: b, image: a:1, securityContext: { privileged: true }, resources: { requests: { cpu: 1, memory: 1Gi } } }
`;

  it.each([
    ["# trivy:ignore:KSV017", "cpu memory", []],
    ["#trivy:ignore:avd-ksv-0015 trivy:ignore:no-privileged-containers it is a driver", "memory", []],
    ["# trivy:ignore:KSV015\n# trivy:ignore:KSV016:exp:2999-01-01", "privileged", []],
    ["# trivy:ignore:KSV015 # wardpack-ignore: privileged-container -- why", "memory", []],
    ["# trivy:ignore:*", "", []],
    ["# trivy:ignore:KSV017:exp:2020-01-01", "cpu memory privileged", ["expired-ignore"]],
    ["# trivy:ignore:KSV017:exp:2999-13-01", "cpu memory privileged", ["invalid-ignore"]],
    ["# trivy:ignore:DS002 trivy:ignore:KSV009 trivy:ignore:request-missing", "cpu memory privileged", []],
    ["# see # trivy:ignore:KSV017", "cpu memory privileged", []],
  ])("%j leaves %j of the container below", (comment, left, kinds) => {
    const cwd = folderWith({ "a.yaml": manifest(comment) });
    const { findings, notices } = checkJson(["--select", "privileged-container,request-missing"], { cwd });
    const fieldsOf = (index: number) =>
      findings.flatMap(({ path }) => (path.includes(`/${index}/`) ? path.split("/").at(-1) : [])).sort();
    expect([fieldsOf(0).join(" "), fieldsOf(1)]).toEqual([left, ["privileged"]]);
    expect(notices.map(({ kind }) => kind)).toEqual(kinds);
  });
});

describe("an expiry", () => {
  it("is the start of its date in UTC, or a time with its zone", () => {
    expect(momentOf("2030-01-31")).toBe(Date.UTC(2030, 0, 31));
    expect(momentOf("2030-01-31T12:00:00.5-02:00")).toBe(Date.UTC(2030, 0, 31, 14, 0, 0, 500));
    for (const text of ["2030-02-30", "2030-1-31", "2030-01-31T12:00:00", "31 Jan 2030", ""])
      expect(momentOf(text), text).toBeNaN();
  });

  it.each([
    ["2999-01-01", 0, []],
    ["2020-01-01", 1, ["expired-ignore"]],
  ])("of %s in an entry of ignores gives the status %i", (expires, status, kinds) => {
    const settings = `ignores: [{ paths: [a.yaml], reason: why, expires: ${expires} }]`;
    const report = checkJson([], {
      cwd: folderWith({ "a.yaml": stringify(privilegedPod()), "wardpack.yaml": settings }),
    });
    expect([report.status, report.notices.map(({ kind }) => kind)]).toEqual([status, kinds]);
  });
});
