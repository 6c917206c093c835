/** A baseline's entry holds the offending value, and one that the first release wrote does not. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { packageRoot } from "../../../../host/installation.ts";
import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { deployment } from "../../../support/objects.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";

const fixture = (path: string) => readFileSync(join(packageRoot, "test/fixtures", path));
const MANIFESTS = fixture("baseline-1/manifests.yaml").toString();
/** The first release wrote it for those manifests. */
const RELEASED = fixture("baseline-1/known.jsonl").toString();
const WRITE = ["--write-baseline", "known.jsonl"];
const CLEAN = { status: 0, findings: [], notices: [] };

function project(files: Record<string, string>) {
  const cwd = folderWith({ "wardpack.yaml": "baseline: known.jsonl\n", ...files });
  const read = (file = "known.jsonl") => readFileSync(join(cwd, file), "utf8");
  const edit = (from: string, to: string, file = "manifests.yaml") => {
    expect(read(file)).toContain(from);
    writeFileSync(join(cwd, file), read(file).replace(from, to));
  };
  return { cwd, read, edit, check: (...args: string[]) => checkJson(args, { cwd }) };
}

function adopted(files: Record<string, string> = { "manifests.yaml": MANIFESTS }, ...flags: string[]) {
  const made = project(files);
  expect(made.check(...WRITE, ...flags).status).toBe(0);
  return made;
}

describe("an entry", () => {
  it.each([
    ["metrics-reader", "cluster-admin", "rbac-anonymous"],
    ["/var/log", "/var/lib/kubelet", "host-path-volume"],
    ["SYS_TIME", "SYS_ADMIN", "capability-added"],
    ["hostPort: 8080", "hostPort: 443", "host-port"],
    ["configmaps, services", "configmaps, secrets", "rbac-wildcard"],
    ["securityContext: {", "securityContext: { allowPrivilegeEscalation: true,", "privilege-escalation-allowed"],
  ])("stops hiding once %s has become %s", (from, to, rule) => {
    const { edit, check } = adopted();
    edit(from, to);
    expect(check()).toMatchObject({ findings: [{ rule }], notices: [{ kind: "stale-baseline-entry" }] });
  });

  it("goes on hiding after harmless edits", () => {
    const { edit, check } = adopted();
    edit("agent:1.0", "agent:1.1");
    edit("NET_ADMIN, SYS_TIME", "SYS_TIME, NET_ADMIN");
    edit("configmaps, services", '"services",\n      "configmaps"');
    edit("/var/log", "'/var/log/'");
    edit("hostPort: 8080", "hostPort: 8080, protocol: TCP");
    edit("correcthorse", "anotherhorse");
    expect(check()).toMatchObject(CLEAN);
  });

  it("goes on hiding a finding that only points at the replicas, after scaling", () => {
    const web = deployment();
    const { edit, check, read } = adopted({
      "web.json": JSON.stringify({ ...web, spec: { ...web.spec, replicas: 3 } }),
    });
    edit('"replicas":3', '"replicas":5', "web.json");
    expect(read()).toContain("pdb-missing");
    expect(check()).toMatchObject(CLEAN);
  });

  it("holds an amount by its value", () => {
    const { edit, check } = adopted({
      "wardpack.yaml": "baseline: known.jsonl\nrules: { resource-out-of-range: { max: { memory: 4Gi } } }\n",
      "manifests.yaml": MANIFESTS.replace("      env:", "      resources: { limits: { memory: 8Gi } }\n      env:"),
    });
    edit("8Gi", "8192Mi");
    expect(check()).toMatchObject(CLEAN);
    edit("8192Mi", "9Gi");
    expect(check().findings).toMatchObject([{ rule: "resource-out-of-range" }]);
  });

  it("is the same whatever the secrets are, so it holds no digest of one", () => {
    const holding = (secret: string) =>
      adopted({
        "wardpack.yaml": "rules: { volume-type-restricted: error, env-not-allowed: { deny: [TOKEN] } }\n",
        "manifests.yaml": `apiVersion: v1
kind: Pod
metadata: { name: web }
spec:
  containers:
    - name: app
      image: user:${secret}@registry/app
      command: [--password=${secret}]
      env: [{ name: TOKEN, value: ${secret} }]
      envFrom: ${secret}
      unknown: ${secret}
      livenessProbe: { httpGet: { host: db, port: 80, httpHeaders: [{ name: Cookie, value: ${secret} }] } }
  volumes:
    - { name: a, flexVolume: { driver: acme/share, options: { login: ${secret} } } }
    - { name: b, gitRepo: { repository: "https://me:${secret}@example.com/a.git" } }
`,
      }).read();
    const baseline = holding("correcthorse1");
    expect(baseline).toMatch(/driver: acme\/share.*env-not-allowed|env-not-allowed.*driver: acme\/share/s);
    expect(holding("batterystaple2")).toBe(baseline);
  });
});

describe("an entry for a place that several rules see", () => {
  const RO = "mountPath: /logs, readOnly: true, subPath: pods";
  const NARROW = MANIFESTS.replace("mountPath: /logs", RO)
    .replace('[deployments], verbs: ["*"]', "[deployments], verbs: [get]")
    .replace('[configmaps, services], verbs: ["*"]', "[serviceaccounts], verbs: [impersonate, create]")
    .replace("metrics-reader", "cluster-admin")
    .replace('"system:unauthenticated" }', '"oidc:ann@example.com" }, { kind: User, name: "CN=ops" }');
  const SIDECAR = `    - { name: log, image: "log:1", volumeMounts: [{ name: other, ${RO} }] }\n  volumes:`;

  it.each([
    ["[serviceaccounts]", "[serviceaccounts, pods/exec]", "rbac-escalation"],
    [", readOnly: true", "", "host-path-volume"],
    [", subPath: pods", "", "host-path-volume"],
    ["name: other", "name: logs", "host-path-volume"],
    ["oidc:ann", "oidc:bob", "cluster-admin-binding"],
    ["CN=ops", "CN=all", "cluster-admin-binding"],
  ])("stops hiding once %s has become %j", (from, to, rule) => {
    const { edit, check } = adopted({ "manifests.yaml": NARROW.replace("  volumes:", SIDECAR) });
    edit(from, to);
    expect(check().findings).toMatchObject([{ rule }]);
  });

  it("hides a narrower mount, and forgets the wider one only in a run of every rule", () => {
    const { edit, check } = adopted();
    check("--select", "host-path-volume", "--prune-baseline");
    expect(check()).toMatchObject(CLEAN);
    edit("mountPath: /logs", "mountPath: /logs, readOnly: true");
    expect(check("--prune-baseline")).toMatchObject(CLEAN);
    edit(", readOnly: true", "");
    expect(check().findings).toMatchObject([{ rule: "host-path-volume" }]);
  });
});

describe("a baseline of the first release", () => {
  const released = () => project({ "manifests.yaml": MANIFESTS, "known.jsonl": RELEASED });

  it("hides what it did, whatever the value", () => {
    const { edit, check, read } = released();
    expect(check()).toMatchObject({
      ...CLEAN,
      hidden: { length: project({ "manifests.yaml": MANIFESTS }).check("--no-baseline").findings.length },
    });
    edit("metrics-reader", "cluster-admin");
    expect(check()).toMatchObject(CLEAN);
    expect(read()).toBe(RELEASED);
  });

  it.each([[WRITE], [["--prune-baseline"]]])("gains today's values with %s, and keeps its reasons", (flags) => {
    const { edit, check, read } = released();
    edit('"spec.hostPID"', '"spec.hostPID","reason":"until May"', "known.jsonl");
    expect(check(...flags)).toMatchObject(CLEAN);
    expect(read().replace(',"reason":"until May"', "")).toBe(adopted().read());
    expect(read()).toContain("until May");
  });

  it("shares an entry between an item without a name and one whose name is now masked", () => {
    const at = "spec.containers[agent].env[].name";
    const entry = { file: "manifests.yaml", object: { kind: "Pod", namespace: "shop", name: "agent" }, at, count: 2 };
    const { check } = project({
      "manifests.yaml": MANIFESTS.replace("env: [", "env: [{ value: a }, { name: TOKEN=abc }, "),
      "known.jsonl": `${RELEASED}${JSON.stringify({ ...entry, rule: "env-invalid" })}\n`,
    });
    expect(check()).toMatchObject(CLEAN);
  });

  it("keeps the entries that a run did not look at as they are", () => {
    const { check, read } = released();
    check("--select", "host-pid", "--prune-baseline");
    expect(read()).toBe(RELEASED.replace('"spec.hostPID"', '"spec.hostPID","value":"true"'));
  });
});

it("goes by the place alone for a module of the first release, which gives no values, and loses none", () => {
  const { cwd, check, read } = adopted(undefined, "--select", "host-pid");
  const before = read();
  writeFileSync(join(cwd, "farm.wasm"), gunzipSync(fixture("format-1/farm.wasm.gz")));
  const flags = ["--policy", "./farm.wasm", "--select", "host-pid"];
  expect(check(...flags, "--prune-baseline")).toMatchObject({ ...CLEAN, hidden: [{ rule: "host-pid" }] });
  expect(read()).toBe(before);
});

describeUnless([missingPrograms("kustomize")], "an entry for a base", () => {
  it("holds the value of each overlay, and no digest of a generated Secret", () => {
    const pod = MANIFESTS.replace("      env:", "      envFrom: [{ secretRef: { name: db } }]\n      env:");
    const { cwd, check, edit, read } = adopted({
      "wardpack.yaml": "baseline: known.jsonl\nrules: { secret-read-as-env: error }\n",
      "base/kustomization.yaml":
        "resources: [all.yaml]\nsecretGenerator: [{ name: db, namespace: shop, literals: [a=b] }]\n",
      "base/all.yaml": pod,
      "dev/kustomization.yaml": "resources: [../base]\n",
      "prod/kustomization.yaml": `resources: [../base]
patches:
  - target: { kind: ClusterRole }
    patch: '- { op: add, path: /rules/0/resourceNames, value: [web] }'
`,
    });
    expect(read()).toContain('name: db"');
    edit("a=b", "a=c", "base/kustomization.yaml");
    wardpack(["check", "prod", "--prune-baseline"], { cwd });
    expect([check(), check("dev"), check("prod")]).toMatchObject([CLEAN, CLEAN, CLEAN]);
    edit("[web]", "[web, db]", "prod/kustomization.yaml");
    expect(check().findings).toMatchObject([{ rule: "rbac-wildcard" }]);
  });
});
