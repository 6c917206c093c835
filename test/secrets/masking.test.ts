import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { withPolicy } from "../host/runtime/foreign/folder.ts";
import { checkJson, folderWith, wardpack } from "../support/cli.ts";
import { replying } from "../support/foreign-policy.ts";
import { checkObjects } from "../support/modules.ts";
import { missingPrograms } from "../support/programs.ts";
import { chartFile, deployment, PRIVILEGED, patch } from "../support/rendering.ts";
import { describeUnless } from "../support/skip.ts";

const SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n";
const WITH_ENV = deployment("web", `env: [{name: MODE, value: hunter2}]\n${PRIVILEGED}`);
const MASKED_ENV = "env: [{name: MODE, value: ********}]";

function framesOf(files: Record<string, string | Buffer>, ...args: string[]) {
  const { stdout, stderr } = wardpack(["check", "--format", "text", ...args], { cwd: folderWith(files) });
  expect(stdout + stderr).not.toContain("hunter");
  return stdout;
}

describe("a frame", () => {
  it.each([
    ["args: [-phunter2, --insecure, 5]", "args: [********, --insecure, 5]"],
    ["env: [{name: A, vaule: hunter2}]", "env: [{name: A, vaule: ********}]"],
    ["env: [{name: A=hunter2}]", "env: [{name: ********}]"],
    ["  - hunter2", "  ********\n"],
    ["licence: {name: hunter2}", "licence: {name: ********}"],
    ['env: [{name: PORT, value: "8080"}, {name: PIN, value: "8080"}]', '"8080"}, {name: PIN, value: ********}]'],
    ["env: [{name: A, valueFrom: {secretKeyRef: {name: db, key: a}}}]", "{secretKeyRef: {name: db, key: a}}"],
    [`workingDir: /srv # ${"hunter2 ".repeat(20)}`, "workingDir: /srv\n"],
  ])("shows %s as %s", (line, shown) => {
    expect(framesOf({ "a.yaml": deployment("web", `${line}\n${PRIVILEGED}`) })).toContain(shown);
  });

  it("shows a custom resource's metadata and a Git ref, and no other query", () => {
    const ray = "apiVersion: ray.io/v1\nkind: RayCluster\nmetadata: {name: ray, labels: {team: a}}\nspec: {}\n";
    expect(framesOf({ "a.yaml": ray })).toContain("metadata: {name: ray, labels: {team: a}}");
    const source = (query: string) =>
      `apiVersion: a.io/v1\nkind: A\nspec: {url: "https://a.io/r?${query}"}\nmetadata: {name: a, stray: 1}\n`;
    expect(framesOf({ "a.yaml": source("ref=v1") })).toContain("r?ref=v1");
    expect(framesOf({ "a.yaml": source("sig=hunter2") })).toContain("{url: ********}");
  });

  it.each(["hooks.slack.com/services/T0/B0", "discord.com/api/webhooks/1", "acme.webhook.office.com/webhookb2"])(
    "masks a webhook at %s",
    (address) => {
      const hook = `apiVersion: a.io/v1\nkind: A\nspec: {url: "https://${address}/x"}\nmetadata: {name: a, stray: 1}\n`;
      expect(framesOf({ "a.yaml": hook })).toContain("{url: ********}");
    },
  );

  it("is masked for a finding of a module that an earlier release built", () => {
    const farm = gunzipSync(readFileSync(join(packageRoot, "test/fixtures/format-1/farm.wasm.gz")));
    const goose = "apiVersion: farm.example/v1\nkind: Goose\nmetadata: {name: a}\nspec: {call: hunter2, flock: 11}\n";
    const frames = framesOf({ "farm.wasm": farm, "a.yaml": goose }, "--policy", "./farm.wasm", "a.yaml");
    expect(frames).toContain("spec: {call: ********, flock: 11}");
  });
});

describe("a message", () => {
  it("names no invalid key of a Secret, nor does the path", () => {
    const { findings } = checkJson(["-"], { input: `${SECRET}stringData: {password:hunter2}\n` });
    expect(findings).toMatchObject([{ rule: "data-invalid", path: "/stringData/********", line: 4, column: 14 }]);
    expect(findings[0].message).toContain('stringData["********"]');
  });

  it("does not quote arguments that have become part of the value above them", () => {
    expect(framesOf({ "a.yaml": deployment("web", "imagePullPolicy: Always\n  - hunter2\n") })).toContain(
      'imagePullPolicy cannot be "********"',
    );
  });

  it("shows an annotation that names a profile", () => {
    const annotations = { "container.apparmor.security.beta.kubernetes.io/app": "unconfined" };
    const spec = { containers: [{ name: "app", image: "app:1" }] };
    const findings = checkObjects([{ apiVersion: "v1", kind: "Pod", metadata: { name: "a", annotations }, spec }]);
    expect(findings.find(({ rule }) => rule === "apparmor-unconfined").message).toContain('"unconfined"');
  });

  it("of a foreign policy quotes no variable's value", () => {
    const policy = { validate: (text) => replying(text, { accepted: false, message: "MODE is hunter2 in app" }) };
    expect(withPolicy(policy, { "a.yaml": WITH_ENV }).json().findings[0].message).toBe("MODE is … in app");
  });
});

it("a SARIF fix spells out no masked value, though --fix mends it", () => {
  const cwd = folderWith({ "a.yaml": deployment("web", "env: [{name: PIN, value: 424242}]\n") });
  const { stdout } = wardpack(["check", "--select", "schema-violation", "--format", "sarif"], { cwd });
  expect(JSON.parse(stdout).runs[0].results).toHaveLength(1);
  expect(stdout).not.toContain("424242");
  wardpack(["check", "--fix"], { cwd });
  expect(readFileSync(join(cwd, "a.yaml"), "utf8")).toContain('value: "424242"');
});

describe("a baseline that spells out a key that is now masked", () => {
  const entry = { file: "a.yaml", object: { kind: "Secret", name: "db" }, rule: "data-invalid" };
  const lines = [
    { format: "wardpack-baseline", version: 1 },
    { ...entry, at: "stringData.a:hunter2" },
    { ...entry, at: "stringData.b:hunter.2" },
  ];
  const withKeys = (keys: string) =>
    folderWith({
      "a.yaml": `${SECRET}stringData: {${keys}}\n`,
      "known.jsonl": lines.map((line) => JSON.stringify(line)).join("\n"),
    });

  it("hides as many findings as it did", () => {
    const check = (keys: string) => checkJson(["--baseline", "known.jsonl"], { cwd: withKeys(keys) });
    expect(check("a:hunter2, b:hunter.2")).toMatchObject({ status: 0, findings: [], notices: [] });
    expect(check("a:hunter2, b:hunter.2, c:hunter2").findings).toHaveLength(1);
  });

  it("loses the key when it is pruned", () => {
    const cwd = withKeys("a:hunter2, b:hunter.2");
    expect(wardpack(["check", "--baseline", "known.jsonl", "--prune-baseline"], { cwd }).status).toBe(0);
    const [, ...entries] = readFileSync(join(cwd, "known.jsonl"), "utf8").trim().split("\n");
    expect(entries.map((line) => JSON.parse(line))).toMatchObject([{ at: "stringData.********", count: 2 }]);
  });
});

describeUnless([missingPrograms("helm", "kustomize")], "a rendered object", () => {
  it("is masked in its resource, its patch and its JSON patch", () => {
    const frames = framesOf({
      "kustomization.yaml":
        "resources: [a.yaml, b.yaml, c.yaml]\npatches: [{path: p.yaml}, {path: ops.yaml, target: {name: c}}]\n",
      "a.yaml": WITH_ENV,
      "b.yaml": deployment("b"),
      "c.yaml": deployment("c"),
      "p.yaml": patch("b", "- name: app\n  args: [hunter2]\n  securityContext: {privileged: true}\n"),
      "ops.yaml":
        "- {op: add, path: /spec/template/spec/containers/0/command, value: [hunter2]}\n" +
        "- {op: add, path: /spec/template/spec/hostPID, value: true}\n",
    });
    for (const shown of [MASKED_ENV, "args: [********]", "command, value: [********]"]) expect(frames).toContain(shown);
  });

  it("shows nothing of a generator's literals or of its .env file", () => {
    const files = {
      "kustomization.yaml": "secretGenerator: [{name: db, envs: [db.env], literals: [a=hunter2, hunter 2=b]}]\n",
      "db.env": `KEY="-----BEGIN PRIVATE KEY-----\nhunter2/a+${"A".repeat(54)}\n-----END PRIVATE KEY-----"\n`,
    };
    expect(framesOf(files).match(/at \/data\/\*{8}/g)).toHaveLength(3);
  });

  it("is masked in a chart's template, and shows nothing of its values", () => {
    const frames = framesOf({
      "Chart.yaml": chartFile("shop"),
      "values.yaml": "key: hunter:2\n",
      "templates/plain.yaml": WITH_ENV,
      "templates/secret.yaml": `${SECRET}stringData:\n  a: hunter2\n  {{ .Values.key }}: b\n`,
    });
    for (const shown of [MASKED_ENV, "at /stringData/********"]) expect(frames).toContain(shown);
  });
});
