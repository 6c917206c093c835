import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { FILE_KEYS } from "../../host/config/config.ts";
import { packFolder } from "../../host/installation.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import { folderWith, wardpack } from "../support/cli.ts";
import { allModule, checkObjects, validate, validateSettings } from "../support/modules.ts";
import { container, PRIVILEGED, pod, privilegedPod } from "../support/objects.ts";

const schema = JSON.parse(readFileSync(join(packFolder, "wardpack.schema.json"), "utf8"));
const fitsSchema = new Ajv({ strict: false }).compile(schema);

/** Severities by rule, which files and admission must agree on. */
function severities(object: object, settings: object) {
  const byRule = (findings) => Object.fromEntries(findings.map(({ rule, severity }) => [rule, severity]));
  const onFiles = byRule(checkObjects([object], settings));
  expect(byRule(validate(object, settings).findings)).toEqual(onFiles);
  return onFiles;
}

describe("validate_settings and the editors' schema", () => {
  it.each([
    {},
    { failOn: "never", podSecurity: { level: "restricted", version: "v1.34" }, complete: true, contextAware: false },
    { rules: { "image-tag-latest": "error", "host-pid": false, WK8401: "off", "kube-linter:host-ipc": "info" } },
    { rules: { "image-not-allowed": { allow: ["ghcr.io/acme/*"] }, "too-few-replicas": { severity: "info", min: 3 } } },
    {
      exemptions: [
        { rules: ["privileged-container", "rbac", "host-*"], namespaces: ["kube-*"], reason: "node agents" },
      ],
    },
    { podSpecs: [{ kinds: ["Widget"], add: ["spec.runner"] }], elsewhere: [{ kinds: ["Secret"] }] },
  ])("take %j", (settings) => {
    expect(validateSettings(settings)).toEqual({ valid: true });
    expect(fitsSchema(settings)).toBe(true);
  });

  it.each([
    [[], "settings: expected a map, found a list"],
    [{ exemption: [] }, 'unknown key "exemption"; did you mean "exemptions"?'],
    [{ failOn: "warn" }, 'expected error, warning, info or never, found "warn"; did you mean "warning"?'],
    [{ podSecurity: "baseline" }, 'podSecurity: expected a map, found "baseline"'],
    [{ podSecurity: {} }, "level is missing"],
    [
      { podSecurity: { level: "baseline", version: 1.3 } },
      "podSecurity.version: expected latest or a version such as v1.34",
    ],
    [
      { rules: { "privilged-container": "off" } },
      'unknown rule "privilged-container"; did you mean "privileged-container"?',
    ],
    [{ rules: { "host-pid": "fatal" } }, "rules.host-pid: expected off, info, warning or error"],
    [{ rules: { "image-not-allowed": { alow: [] } } }, 'unknown key "alow"; did you mean "allow"?'],
    [{ rules: { "image-not-allowed": { allow: "ghcr.io/*" } } }, "rules.image-not-allowed.allow: expected a list"],
    [{ rules: { "too-few-replicas": { min: 1.5 } } }, "expected a whole number, found 1.5"],
    [{ exemptions: [{ reason: "all of it" }] }, "exemptions[0]: this would exempt everything"],
    [{ exemptions: [{ rules: ["host-pid"], namespace: ["a"] }] }, 'did you mean "namespaces"?'],
    [{ exemptions: [{ rules: ["host-pid"], namespaces: [] }] }, "the list is empty"],
    [{ exemptions: [{ rules: ["host-pid"], namespaces: null }] }, "the list is empty"],
    [{ exemptions: [{ names: [7] }] }, "exemptions[0].names[0]: expected a string, found 7; put it in quotes"],
    [{ podSpecs: [{ kinds: ["Widget"] }] }, "give kinds, and paths to add or exclude"],
    [{ elsewhere: [{}] }, "give kinds, namespaces or names"],
    [{ complete: "yes" }, "expected true or false"],
  ])("refuse %j", (settings, message) => {
    expect(validateSettings(settings)).toEqual({ valid: false, message: expect.stringContaining(message) });
    expect(fitsSchema(settings)).toBe(false);
  });

  it("differ only in the keys that the command alone reads", () => {
    const refused = Object.keys(schema.properties).filter((key) => !validateSettings({ [key]: null }).valid);
    expect(refused.sort()).toEqual(FILE_KEYS.toSorted());
    expect(fitsSchema({ charts: { web: [{}, { name: "prod", values: ["prod.yaml"], set: ["a=1"] }] } })).toBe(true);
    expect(fitsSchema({ charts: { web: [{ value: ["prod.yaml"] }] } })).toBe(false);
  });

  it("name every problem at once", () => {
    const { message } = validateSettings({ failOn: 1, exemptions: [{ rules: ["host-pdi"] }] });
    expect(message.split("\n")).toEqual([
      expect.stringMatching(/^failOn/),
      expect.stringMatching(/did you mean "host-pid"/),
    ]);
  });
});

describe("settings with which a rule can find nothing", () => {
  it.each([
    ["image-not-allowed", "error", "allow or deny"],
    ["image-not-allowed", null, "allow or deny"],
    ["image-not-allowed", { allow: null }, "allow or deny"],
    ["kubewarden:trusted-repos", { allow: [], deny: [] }, "allow or deny"],
    ["label-missing", { kinds: ["Pod"], values: { owner: [] } }, "keys or values"],
    ["resource-out-of-range", { max: {} }, "min, max or maxLimitRequestRatio"],
    ["id-out-of-range", { runAsUser: [{}] }, "runAsUser, "],
    ["psa-label-missing", {}, "level"],
    ["service-exposed", { types: [] }, "types"],
    ["too-few-replicas", { min: 1 }, "min above 1"],
  ])("are refused: %s as %j", (rule, setting, needed) => {
    const { message } = validateSettings({ rules: { [rule]: setting } });
    expect(message).toContain(`the rule can find nothing without a value for ${needed}`);
  });

  it("are refused where only lists rules that are off", () => {
    const settings = { only: ["host-pid", "image-digest-missing"], rules: { "host-pid": "off" } };
    expect(validateSettings(settings).message).toContain("only: all of these rules are off");
  });

  it.each([
    { rules: { "image-not-allowed": "off", "label-missing": { severity: "off", keys: [] } } },
    { rules: { "image-not-allowed": { deny: ["docker.io"] }, "id-out-of-range": { fsGroup: [{ max: 0 }] } } },
    { rules: { "image-digest-missing": "error", "service-exposed": "error", "too-few-replicas": {} } },
    { only: ["host-pid", "image-digest-missing"] },
  ])("are not %j", (settings) => expect(validateSettings(settings)).toEqual({ valid: true }));

  it("end a run that selects the rule by name, and no other", () => {
    const cwd = folderWith({ "pod.yaml": JSON.stringify(pod()) });
    const { status, stderr } = wardpack(["check", "--select", "image-not-allowed"], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining("error: image-not-allowed can find nothing")]);
    expect(wardpack(["check", "--select", "organisation"], { cwd }).status).toBe(0);
  });

  it.each([
    ['{"rules": {"host-pid": "error"}, "rules": {}}', "rules"],
    ['{"podSecurity": {"level": "restricted", "level": "privileged"}}', "podSecurity.level"],
    ['{"exemptions": [{"names": ["a"], "names": ["*"]}]}', "exemptions[0].names"],
  ])("are refused where a repeated key hides one: %s", (json, path) => {
    const reply = JSON.parse(new WapcGuest(allModule).call("validate_settings", json));
    expect(reply).toEqual({ valid: false, message: `${path}: the key is repeated; keep one` });
  });
});

describe("severities", () => {
  const object = pod({ hostPID: true, hostIPC: true });

  it("are set by name, or by an alias for all its rules, and the name wins", () => {
    const rules = { "host-pid": "info", "pod-security:hostNamespaces": "error" };
    expect(severities(object, { rules })).toMatchObject({ "host-pid": "info", "host-ipc": "error" });
    expect(severities(object, { rules: { "host-pid": false } })).not.toHaveProperty("host-pid");
  });

  it("follow podSecurity, but for a rule that has its own", () => {
    const found = severities(object, { podSecurity: { level: "baseline" }, rules: { "host-ipc": "info" } });
    expect(found).toMatchObject({ "host-pid": "error", "host-ipc": "info" });
    expect(found).not.toHaveProperty("root-not-prevented");
  });

  it("make an organisation rule an error once it has parameters", () => {
    expect(severities(object, {})).not.toHaveProperty("image-not-allowed");
    expect(severities(object, { rules: { "image-not-allowed": { allow: ["quay.io/*"] } } })["image-not-allowed"]).toBe(
      "error",
    );
  });
});

describe("a Namespace's Pod Security labels", () => {
  const namespace = (level: string, version = "latest") => {
    const labels = {
      "pod-security.kubernetes.io/enforce": level,
      "pod-security.kubernetes.io/enforce-version": version,
    };
    return { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop", labels } };
  };
  const errors = (objects: object[], settings = {}) =>
    checkObjects(objects, settings).flatMap(({ rule, severity }) => (severity === "error" ? [rule] : []));

  it("raise their level's rules, wherever the Namespace stands in the input", () => {
    expect(errors([pod({ hostPID: true }), namespace("baseline")])).toEqual(["host-pid"]);
    expect(errors([namespace("baseline"), pod({ hostPID: true }, { namespace: "blog" })])).toEqual([]);
  });

  it("hold at their version", () => {
    expect(errors([namespace("restricted", "v1.7"), pod()])).toEqual(["root-not-prevented"]);
    expect(errors([namespace("restricted"), pod()])).toContain("seccomp-missing");
  });

  it("add to the podSecurity setting, and report each fault once", () => {
    const found = errors([namespace("restricted", "v1.7"), pod({ hostPID: true })], {
      podSecurity: { level: "baseline" },
    });
    expect(found.sort()).toEqual(["host-pid", "root-not-prevented"]);
  });

  it("never lower a rule, since admission would not", () => {
    expect(errors([namespace("privileged"), privilegedPod()])).toEqual(["privileged-container"]);
  });
});

describe("an exemption", () => {
  const agent = container({ name: "agent", image: "quay.io/cni/agent:1.0", ...PRIVILEGED });
  const isExempt = (exemption: object, object = pod({ containers: [agent] }), rule = "privileged-container") =>
    !(rule in severities(object, { exemptions: [exemption] }));

  it.each([
    ["rules", ["privileged-container", "pod-security", "priv*", "WK8202", "all"], ["host-pid", "rbac"]],
    ["namespaces", ["shop", "s*", "sho?"], ["sho", "shop-*"]],
    ["kinds", ["Pod", "*"], ["Deployment", "apps/*"]],
    ["names", ["web", "*b"], ["we"]],
    ["containers", ["agent", "a*"], ["app"]],
    [
      "images",
      ["quay.io/cni/*", "quay.io", "quay.io/cni/agent:1.*"],
      ["quay.io/cni", "quay.io/cni/agent:2.*", "agent"],
    ],
  ])("goes by %s", (key, matching, others) => {
    expect([...matching, ...others].filter((glob) => isExempt({ [key]: [glob] }))).toEqual(matching);
  });

  it("needs all its conditions", () => {
    expect(isExempt({ names: ["web"], namespaces: ["blog"] })).toBe(false);
  });

  it("covers only the container that it names", () => {
    const findings = checkObjects([pod({ containers: [agent, container(PRIVILEGED)] })], {
      exemptions: [{ containers: ["agent"] }],
    });
    expect(findings.filter(({ rule }) => rule === "privileged-container").map(({ path }) => path)).toEqual([
      "/spec/containers/1/securityContext/privileged",
    ]);
  });

  it("covers a fault of the whole pod only if it covers every container", () => {
    const exemption = { images: ["quay.io/cni/*"] };
    expect(isExempt(exemption, pod({ hostPID: true, containers: [agent] }), "host-pid")).toBe(true);
    expect(isExempt(exemption, pod({ hostPID: true, containers: [agent, container()] }), "host-pid")).toBe(false);
  });

  it("by namespace does not cover an object that names none", () => {
    expect(isExempt({ namespaces: ["kube-system"] }, privilegedPod({ namespace: undefined }))).toBe(false);
  });
});
