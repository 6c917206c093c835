import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { bareReason, readDirective } from "../../../../host/ignores/directive.ts";
import { Checker } from "../../../../host/runtime/checker.ts";
import { checkJson, folderWith } from "../../../support/cli.ts";
import { allModule, checkObjects, validate } from "../../../support/modules.ts";
import { container, deployment, PRIVILEGED, pod, privilegedPod } from "../../../support/objects.ts";

const IGNORE = { "wardpack/ignore": "privileged-container -- it sets up the network" };

function standing(object: object, ...select: string[]) {
  return checkObjects([object], {}, { select }).map(
    ({ rule, path }) => `${rule} ${path.split("/").slice(-3).join("/")}`,
  );
}

function annotated(onObject: object, onTemplate: object = {}, spec: object = { containers: [container(PRIVILEGED)] }) {
  const object = deployment(spec);
  Object.assign(object.metadata, { annotations: onObject });
  Object.assign(object.spec.template.metadata, { annotations: onTemplate });
  return object;
}

describe("our annotations", () => {
  const twoContainers = { hostPID: true, containers: [container(PRIVILEGED), container({ name: "b", ...PRIVILEGED })] };

  it.each(["privileged-container", "pod-security", "all", "polaris:runAsPrivileged", "host-pid,privileged-container"])(
    "hide by %s",
    (name) => expect(standing(annotated({ "wardpack/ignore": name }), "privileged-container")).toEqual([]),
  );

  it.each(["host-pid", "", "-- privileged-container", "host-pid -- not privileged-container"])(
    "hide nothing by %j",
    (value) => expect(standing(annotated({ "wardpack/ignore": value }), "privileged-container")).toHaveLength(1),
  );

  it("cover only the pod from its template", () => {
    const object = annotated({}, { "wardpack/ignore": "all" });
    object.metadata.name = "Not Valid";
    expect(standing(object, "privileged-container", "name-invalid")).toEqual(["name-invalid /metadata/name"]);
  });

  it("cover one container, and a fault of the pod only if they cover each", () => {
    const one = { "ignore.wardpack/b": "privileged-container, host-pid" };
    expect(standing(annotated(one, {}, twoContainers), "privileged-container", "host-pid")).toEqual([
      "privileged-container 0/securityContext/privileged",
      "host-pid template/spec/hostPID",
    ]);
    expect(standing(annotated(one, { "ignore.wardpack/app": "host-pid" }, twoContainers), "host-pid")).toEqual([]);
  });

  it.each([
    ["a", ["a"], ""],
    ["a, b-c -- why, and more", ["a", "b-c"], "why, and more"],
    ["a,polaris:hostPIDSet why", ["a", "polaris:hostPIDSet"], "why"],
    ["a: why", ["a"], "why"],
    ["a (why)", ["a"], "why"],
    ["a # why", ["a"], "why"],
    ["a , b,", ["a", "b"], ""],
    ["-- why", [""], "why"],
  ])("read %j as comments do", (text, names, reason) => {
    const checker = new Checker(allModule);
    checker.begin("{}", "{}");
    checker.add(0, Buffer.from(JSON.stringify(pod({}, { annotations: { "wardpack/ignore": text } }))));
    const ignores = checker.results(false)?.[0]?.ignores ?? [];
    expect({ names: ignores.map(({ name }) => name), reason: bareReason(ignores[0].reason) }).toEqual({
      names,
      reason,
    });
    expect(readDirective(text)).toEqual({ names, reason });
  });

  it("are reported where they are unused, unknown or unexplained", () => {
    const value = "host-pid -- gone\nprivileged-containers -- typo\n\nprivileged-container\n";
    const cwd = folderWith({ "a.yaml": stringify(privilegedPod({ annotations: { "wardpack/ignore": value } })) });
    const { status, notices } = checkJson([], { cwd });
    expect(notices.map(({ kind, line, message }) => [kind, line, message])).toEqual([
      ["unused-ignore", 7, "the ignore annotation hides no finding of host-pid"],
      ["invalid-ignore", 7, expect.stringContaining('did you mean "privileged-container"?')],
      ["unexplained-ignore", 7, expect.stringContaining("gives no reason")],
    ]);
    expect(status).toBe(0);
    expect(checkJson(["--strict-ignores"], { cwd }).status).toBe(1);
  });
});

describe("other tools' annotations", () => {
  it.each([
    [{ "ignore-check.kube-linter.io/privileged-container": "false" }, {}, 0],
    [{ "kube-linter.io/ignore-all": "" }, {}, 0],
    [{}, { "ignore-check.kube-linter.io/privileged-container": "why" }, 1],
    [{ "ignore-check.kube-linter.io/privileged": "why" }, {}, 1],
    [{ "kube-score/ignore": "pod-probes , container-security-context-privileged" }, {}, 0],
    [{}, { "kube-score/ignore": "container-security-context-privileged" }, 0],
    [{ "kube-score/ignore": "*" }, {}, 1],
    [
      { "kube-score/ignore": "container-security-context-privileged" },
      { "kube-score/enable": "container-security-context-privileged" },
      1,
    ],
    [{ "polaris.fairwinds.com/runAsPrivileged-exempt": "TRUE" }, {}, 0],
    [{ "polaris.fairwinds.com/runAsPrivileged-exempt": "false" }, {}, 1],
    [{ "polaris.fairwinds.com/exempt": "true" }, {}, 0],
    [{ "polaris.fairwinds.com/-exempt": "true" }, {}, 1],
    [{}, { "polaris.fairwinds.com/exempt": "true" }, 1],
  ])("%j and, on the template, %j leave %i", (onObject, onTemplate, count) =>
    expect(standing(annotated(onObject, onTemplate), "privileged-container")).toHaveLength(count),
  );

  const bare = { containers: [container({ resources: {} })] };

  it("hide only an alias's part of a rule", () => {
    const object = annotated({ "polaris.fairwinds.com/cpuRequestsMissing-exempt": "true" }, {}, bare);
    expect(standing(object, "request-missing")).toEqual(["request-missing resources/requests/memory"]);
  });

  it("hide, as a blanket, only that tool's checks", () => {
    const object = annotated({ "kube-linter.io/ignore-all": "true" }, {}, bare);
    expect(standing(object, "memory-limit-missing", "cpu-limit-missing")).toEqual([
      "cpu-limit-missing resources/limits/cpu",
    ]);
  });

  it("take container-resources to imply ephemeral storage, as kube-score does", () => {
    const rule = "ephemeral-storage-unbounded";
    expect(standing(annotated({}, {}, bare), rule)).toHaveLength(1);
    expect(standing(annotated({ "kube-score/ignore": "container-resources" }, {}, bare), rule)).toEqual([]);
  });

  it("have parts only for aliases that exist", () => {
    const parts = readFileSync("assembly/ignores/peers.ts", "utf8").match(/^[\w-]+:[\w-]+(?= \/)/gm);
    expect(allModule.catalogue.rules.flatMap(({ aliases }) => aliases)).toEqual(expect.arrayContaining(parts));
  });
});

describe("at admission", () => {
  it.each([IGNORE, { "kube-linter.io/ignore-all": "true" }])(
    "%j counts only where a setting allows it",
    (annotations) => {
      const object = privilegedPod({ annotations });
      for (const allowIgnoreAnnotations of [false, true]) {
        const cwd = folderWith({ "a.yaml": stringify(object), "wardpack.yaml": stringify({ allowIgnoreAnnotations }) });
        expect(validate(object, { allowIgnoreAnnotations }).accepted).toBe(allowIgnoreAnnotations);
        expect(checkJson(["--admission"], { cwd }).status).toBe(allowIgnoreAnnotations ? 0 : 1);
        const { status, hidden } = checkJson([], { cwd });
        expect(status).toBe(0);
        expect(hidden.find(({ rule }) => rule === "privileged-container").deniedAtAdmission).toBe(
          !allowIgnoreAnnotations,
        );
      }
    },
  );

  it("what an allowed annotation covers is not mutated", () => {
    const settings = { allowIgnoreAnnotations: true, mutate: "unsafe", only: ["privileged-container"] };
    expect(validate(privilegedPod(), settings).mutated_object).toBeDefined();
    expect(validate(privilegedPod({ annotations: IGNORE }), settings).mutated_object).toBeUndefined();
  });
});
