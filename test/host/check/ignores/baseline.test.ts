import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { container, deployment, PRIVILEGED } from "../../../support/objects.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { deployment as written } from "../../../support/rendering.ts";
import { describeUnless } from "../../../support/skip.ts";

const FILE = "known.jsonl";
const HEADER = '{"format":"wardpack-baseline","version":1}\n';
const SELECT = ["--select", "privileged-container,capability-added,secret-in-env"];

function workload(name: string, ...containers: object[]) {
  const object = deployment({ containers });
  return stringify({ ...object, metadata: { name } }, { aliasDuplicateObjects: false });
}

const privileged = (name: string) => container({ name, ...PRIVILEGED });
const WEB = workload("web", privileged("app"), container({ name: "log" }));
const API = workload("api", privileged("app"));

/** A folder whose findings have been recorded. */
function adopted(files: Record<string, string> = { "web.yaml": WEB, "api.yaml": API }) {
  const cwd = folderWith({ ...files, "wardpack.yaml": `baseline: ${FILE}\n` });
  expect(wardpack(["check", ...SELECT, "--write-baseline", FILE], { cwd }).status).toBe(0);
  return {
    cwd,
    check: (...args: string[]) => checkJson([...SELECT, ...args], { cwd }),
    write: (file: string, text: string) => writeFileSync(join(cwd, file), text),
    baseline: () => readFileSync(join(cwd, FILE), "utf8"),
  };
}

const CLEAN = { status: 0, findings: [], notices: [] };

describe("the file", () => {
  // Users have stored this text. It must open, and mean the same, in every later release.
  const VERSION_1 = `${HEADER}\
{"file":"api.yaml","object":{"kind":"Deployment","name":"api"},"rule":"privileged-container","at":"spec.template.spec.containers[app].securityContext.privileged"}
{"file":"web.yaml","object":{"kind":"Deployment","name":"web"},"rule":"privileged-container","at":"spec.template.spec.containers[app].securityContext.privileged"}
`;

  it("is written in version 1, which also opens with a BOM and CRLF", () => {
    const { baseline, write, check } = adopted();
    const value = "appArmorProfile: *; capability: *; seccompProfile: *";
    expect(baseline()).toBe(VERSION_1.replaceAll('privileged"}', `privileged","value":"${value}"}`));
    write(FILE, `\ufeff${VERSION_1.replaceAll("\n", "\r\n")}`);
    expect(check()).toMatchObject(CLEAN);
  });

  it("holds no secret", () => {
    const secret = "correcthorsebatterystaple";
    const app = container({ args: [secret, 1], env: [{ name: "DB_PASSWORD", value: secret }] });
    const { baseline } = adopted({ "a.yaml": workload("web", app) });
    expect(baseline()).toContain("env[DB_PASSWORD]");
    expect(baseline()).not.toContain(secret);
  });

  it("names no item by what may be a secret", () => {
    const app = container({ env: [{ name: "TOKEN=hunter2", value: 1 }] });
    const spec = {
      passwords: ["hunter"],
      apiKeys: [{ key: "hunter3", owner: 1 }],
      tolerations: [{ key: "gpu", owner: 1 }],
    };
    const owned = { type: "array", items: { type: "object", properties: { key: { type: "string" } } } };
    const properties = { passwords: { type: "array", items: { type: "integer" } }, apiKeys: owned, tolerations: owned };
    const schema = { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties } } } };
    const cwd = folderWith({
      "web.yaml": workload("web", app),
      "gate.json": JSON.stringify({ apiVersion: "x.io/v1", kind: "Gate", metadata: { name: "g" }, spec }),
      "crd.json": JSON.stringify({
        apiVersion: "apiextensions.k8s.io/v1",
        kind: "CustomResourceDefinition",
        metadata: { name: "gates.x.io" },
        spec: {
          group: "x.io",
          names: { kind: "Gate", plural: "gates" },
          scope: "Namespaced",
          versions: [{ name: "v1", served: true, storage: true, schema }],
        },
      }),
    });
    wardpack(["check", "--select", "schema-violation", "--write-baseline", FILE], { cwd });
    expect(readFileSync(join(cwd, FILE), "utf8").match(/\w+\[[\w*]*\][.\w]*(?=")/g)).toEqual([
      "apiKeys[********].owner",
      "passwords[********]",
      "tolerations[gpu].owner",
      "env[********].value",
    ]);
  });

  it("is not taken for a manifest under any name", () => {
    const { cwd, baseline, write } = adopted();
    for (const name of ["copy.json", "copy.yaml"]) write(name, baseline());
    expect(checkJson([], { cwd }).errors).toEqual([]);
  });

  it.each([
    [WEB, "known.jsonl:1:1: this is no baseline"],
    [HEADER.replace("1", "2"), "known.jsonl:1:1: the baseline's version is not 1"],
    [`${HEADER}\n{"rule":`, "known.jsonl:3:1: expected an entry"],
    [`${HEADER}{"object":{"kind":"A"},"at":""}`, 'known.jsonl:2:1: "rule" must be text'],
    [`${HEADER}{"object":{"kind":"A"},"at":"","rule":"a","count":0}`, '"count" must be a whole number above 0'],
  ])("is refused, and not overwritten, if it is broken (%#)", (text, message) => {
    const { cwd, write, baseline } = adopted();
    write(FILE, text);
    for (const flags of [[], ["--write-baseline", FILE]])
      expect(wardpack(["check", ...flags], { cwd })).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(message),
      });
    expect(baseline()).toBe(text);
  });

  it("must exist", () => {
    const { cwd } = adopted();
    rmSync(join(cwd, FILE));
    expect(wardpack(["check"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--write-baseline makes one"),
    });
  });
});

describe("an entry", () => {
  it("survives moved lines, reordered containers, a new API version and a new file name", () => {
    const { cwd, check, write } = adopted();
    write("web.yaml", `# moved\n\n${workload("web", container({ name: "log" }), privileged("app"))}`);
    write("api.yaml", API.replace("apps/v1", "apps/v1beta2"));
    renameSync(join(cwd, "api.yaml"), join(cwd, "renamed.yaml"));
    expect(check()).toMatchObject(CLEAN);
    expect(check("renamed.yaml")).toMatchObject(CLEAN);
    expect(checkJson([".", ...SELECT, "--baseline", join(cwd, FILE)], { cwd }).hidden).toHaveLength(2);
  });

  it("does not cover another container, another capability or a copy", () => {
    const adding = (name: string) => workload("cap", container({ securityContext: { capabilities: { add: [name] } } }));
    const { check, write } = adopted({ "web.yaml": WEB, "api.yaml": API, "cap.yaml": adding("NET_ADMIN") });
    write("web.yaml", workload("web", container(), privileged("log")));
    write("cap.yaml", adding("SYS_ADMIN"));
    write("copy.yaml", API);
    const { status, findings, notices } = check();
    expect([status, findings.map(({ file }) => file), notices.length]).toEqual([
      1,
      ["cap.yaml", "copy.yaml", "web.yaml"],
      2,
    ]);
    expect(check("copy.yaml").status).toBe(1);
  });

  it("follows an object out of a file that stays, but does not pass to a namesake", () => {
    const sound = workload("api", container());
    const { check, write } = adopted({ "dev.yaml": API, "prod.yaml": sound });
    write("prod.yaml", API);
    write("dev.yaml", sound);
    expect(check().findings).toMatchObject([{ file: "prod.yaml" }]);
    write("dev.yaml", workload("other", container()));
    expect([check(), check("prod.yaml")]).toMatchObject([CLEAN, CLEAN]);
  });

  it("covers as many findings as were recorded", () => {
    const { check, write } = adopted({ "a.yaml": `${API}---\n${API}` });
    write("a.yaml", `${API}---\n${API}---\n${API}`);
    expect(check().findings).toHaveLength(1);
    write("a.yaml", API);
    expect(check().notices[0].message).toBe("privileged-container is found 1 time, not 2, in Deployment api of a.yaml");
  });

  it("covers its object on standard input, in any namespace", () => {
    const { cwd } = adopted();
    const input = API.replace("name: api", "name: api\n  namespace: prod");
    expect(checkJson(["-", ...SELECT], { cwd, input })).toMatchObject(CLEAN);
  });

  it("counts neither with --admission nor with --no-baseline, and says that the cluster would deny", () => {
    const { check } = adopted();
    expect([check("--admission").status, check("--no-baseline").status]).toEqual([1, 1]);
    expect(check().hidden).toMatchObject(Array(2).fill({ hiddenBy: "baseline", deniedAtAdmission: true }));
  });
});

describe("a stale entry", () => {
  it("is reported at its line, fails only with --strict-ignores, and is pruned without adding any", () => {
    const { check, write, baseline } = adopted();
    write("web.yaml", workload("web", container()));
    const stale = {
      kind: "stale-baseline-entry",
      file: FILE,
      line: 3,
      message: expect.stringContaining("Deployment web of web.yaml"),
    };
    expect(check()).toMatchObject({ status: 0, notices: [stale] });
    expect(check("--strict-ignores").status).toBe(1);
    write("new.yaml", workload("new", privileged("app")));
    expect(check("--prune-baseline")).toMatchObject({ status: 1, notices: [] });
    expect(baseline().match(/\w+\.yaml/g)).toEqual(["api.yaml"]);
  });

  it("is one of a deleted file too", () => {
    const { cwd, check } = adopted();
    rmSync(join(cwd, "web.yaml"));
    expect([check().notices.length, check("api.yaml").notices.length]).toEqual([1, 0]);
  });

  it("is none whose finding rests on a file that the run left out", () => {
    const service =
      "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {selector: {app: web}, ports: [{port: 80}]}\n";
    const web = (more = "") => written("web", more);
    const cwd = folderWith({
      "web.yaml": web(),
      "service.yaml": service,
      "api.yaml": written("api", "ports: [{containerPort: 80}]\n"),
    });
    const flags = ["--select", "readiness-probe-missing", "--baseline", FILE];
    wardpack(["check", ...flags, "--write-baseline", FILE], { cwd });
    expect(checkJson(["web.yaml", ...flags], { cwd })).toMatchObject({ ...CLEAN, hidden: [] });
    expect(wardpack(["check", "web.yaml", ...flags, "--prune-baseline"], { cwd }).stderr).toContain("were kept");
    expect(checkJson(flags, { cwd })).toMatchObject({ ...CLEAN, hidden: { length: 2 } });
    writeFileSync(join(cwd, "web.yaml"), web("readinessProbe: {tcpSocket: {port: 80}}\n"));
    expect(checkJson(["--within", ".", "web.yaml", ...flags], { cwd }).notices).toHaveLength(1);
  });

  it("is none that the run did not look at, so a partial run loses nothing", () => {
    const { cwd, check, write, baseline } = adopted();
    const noted = baseline().replaceAll('*"}', '*","reason":"until May"}');
    write(FILE, noted);
    expect(check("api.yaml", "--write-baseline", FILE).hidden[0].reason).toBe("until May");
    expect(checkJson(["--select", "host-pid", "--prune-baseline"], { cwd }).status).toBe(0);
    write("web.yaml", `${WEB}  : [\n`);
    expect(check("--prune-baseline").status).toBe(2);
    expect(baseline()).toBe(noted);
  });
});

describeUnless([missingPrograms("git")], "two branches' baselines", () => {
  it("merge, and a conflict is resolved by pruning", () => {
    const { cwd, check, write, baseline } = adopted();
    const [header, api, web] = baseline().split(/(?<=\n)/);
    write("base", header + api + web);
    write("theirs", header + api);
    write(FILE, header + web);
    expect(() => execFileSync("git", ["merge-file", FILE, "base", "theirs"], { cwd })).toThrow();
    expect(wardpack(["check"], { cwd }).stderr).toContain("known.jsonl:2:1: a merge conflict");
    for (const name of ["web", "api"]) write(`${name}.yaml`, workload(name, container()));
    expect(check("--prune-baseline")).toMatchObject(CLEAN);
    expect(baseline()).toBe(header);
  });
});

describeUnless([missingPrograms("kustomize")], "a finding in a base", () => {
  it("is not stale with --no-render, which may not show it", () => {
    const { check, write } = adopted({ "kustomization.yaml": "resources: [web.yaml]\n", "web.yaml": WEB });
    write("web.yaml", workload("web", container()));
    expect([check("--no-render").notices.length, check().notices.length]).toEqual([0, 1]);
  });

  it("is one entry, whichever overlay shows it", () => {
    const { check, baseline } = adopted({
      "base/kustomization.yaml": "resources: [web.yaml]\n",
      "base/web.yaml": WEB,
      "dev/kustomization.yaml": "resources: [../base]\nnamePrefix: dev-\nnamespace: dev\n",
      "prod/kustomization.yaml": "resources: [../base]\nnamePrefix: prod-\n",
    });
    expect(baseline().trim().split("\n")).toHaveLength(2);
    for (const args of [[], ["prod"], ["base/web.yaml"], ["--no-render"]])
      expect(check(...args)).toMatchObject({ ...CLEAN, hidden: [{ file: "base/web.yaml" }] });
  });
});
