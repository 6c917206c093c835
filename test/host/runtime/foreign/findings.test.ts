import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { packFolder } from "../../../../host/installation.ts";
import { SCHEMA_FILE } from "../../../../host/pack/compiler/settings-schema.ts";
import { choosing, foreignPolicy, isAnswered, mentions, replying } from "../../../support/foreign-policy.ts";
import { manifest, stream } from "../../../support/manifests.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";
import { brief, configMap, type Files, ifBad, PICKY, withPolicy } from "./folder.ts";

const BAD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: bad\n  namespace: shop\n";
const INPUT = { "a.yaml": `${BAD.replace("bad", "good")}---\n${BAD}` };
const answering = (reply: object) => ({ validate: ifBad((text) => replying(text, reply)) });
const configured = (settings: string, files: Files = INPUT) =>
  withPolicy(PICKY, { ...files, "wardpack.yaml": `policies: [picky.wasm]\n${settings}` });

describe("a foreign policy's reply", () => {
  it("is an error at the object if it rejects", () => {
    const report = withPolicy(PICKY, { ...INPUT, "wardpack.yaml": "{}" }).json("--policy", "picky.wasm");
    expect(report).toMatchObject({ status: 1, errors: [], summary: { files: 1, objects: 2 } });
    expect(report.findings).toMatchObject([
      { rule: "picky", severity: "error", message: "not so", file: "a.yaml", line: 7, column: 1, path: "" },
    ]);
  });

  it("goes under the title in its metadata, unless a rule of ours has that name", () => {
    const titled = (title: string) =>
      brief(withPolicy({ ...PICKY, metadata: { annotations: { "io.kubewarden.policy.title": title } } }, INPUT).json());
    expect(titled("Safe Labels")).toEqual(["error safe-labels bad"]);
    expect(titled("host-pid")).toEqual(["error host-pid-policy bad"]);
  });

  it("is about a workload's pods if the policy covers only those", () => {
    const rules = [{ apiGroups: [""], apiVersions: ["v1"], resources: ["pods"], operations: ["CREATE"] }];
    const template = (name: string) => ({ template: { spec: { containers: [{ name, image: "app:1" }] } } });
    const objects = [
      manifest("apps/v1", "Deployment", "shop/web", { spec: template("bad") }),
      manifest("batch/v1", "CronJob", "shop/nightly", { spec: { jobTemplate: { spec: template("bad") } } }),
      manifest("apps/v1", "StatefulSet", "shop/db", { metadata: { labels: { a: "bad" } }, spec: template("good") }),
      manifest("example.com/v1", "Deployment", "shop/other", { spec: template("bad") }),
    ];
    const folder = withPolicy({ ...PICKY, metadata: { rules } }, { "a.yaml": stream(...objects) });
    const report = folder.json();
    expect(brief(report)).toEqual(["error picky web", "error picky nightly"]);
    expect(report.findings[0].message).toBe("for its pods, not so");
    expect(folder.json("--admission").findings).toEqual([]);
  });

  it("gives warnings as warnings", () => {
    const report = withPolicy(answering({ accepted: true, warnings: ["mind", "two\nlines"] }), INPUT).json();
    expect(report).toMatchObject({
      status: 0,
      findings: [{ severity: "warning", message: "mind" }, { message: "two lines" }],
    });
  });

  it("names the paths that it would mutate, as info and without values", () => {
    const mutated_object = configMap("shop/bad", { data: { a: "hunter2" } });
    const report = withPolicy(answering({ accepted: true, mutated_object }), INPUT).json();
    expect(report).toMatchObject({
      status: 0,
      findings: [{ severity: "info", message: "the policy would change /data" }],
    });
    expect(
      withPolicy(answering({ accepted: true, mutated_object: configMap("shop/bad") }), INPUT).json().findings,
    ).toEqual([]);
  });

  it("is cut short if it is long", () => {
    const [before, after, size] = ['{"accepted":false,"message":"a', 'b"}', 2 ** 23];
    const validate = ifBad(
      (text) => `(drop (memory.grow (i32.const 200))) (memory.fill (i32.const 65536) (i32.const 32) (i32.const ${size}))
        (memory.copy (i32.const 65536) ${text(before)}) (memory.copy (i32.const ${65536 + size}) ${text(after)})
        (call $respond (i32.const 65536) (i32.const ${size + after.length})) (i32.const 1)`,
    );
    expect(withPolicy({ validate }, INPUT).json().findings[0].message).toBe(`${"a".padEnd(2000)}…`);
  });

  it("shows no secret of the object", () => {
    const secret = `${BAD.replace("ConfigMap", "Secret")}data: {a: ${btoa("first-one")}}\nstringData:\n  b: "sec\\x6fnd-one"\n  c: |\n    third\n    fourth\n`;
    const message = `${btoa("first-one")} first-one second-one ${btoa("second-one")} fourth in bad`;
    const { findings } = withPolicy(answering({ accepted: false, message }), { "a.yaml": secret }).json();
    expect(findings[0].message).toBe("… … … … … in bad");
  });

  it.each(["text", "json", "sarif", "junit", "github", "gitlab"])("is in the %s report, as text", (format) => {
    const { status, stdout } = withPolicy(answering({ accepted: false, message: "not \u001b[2J so" }), INPUT).text(
      "--format",
      format,
    );
    expect(status).toBe(1);
    expect(stdout).toMatch(/picky/);
    expect(stdout).not.toContain("\u001b");
  });

  it("is placed in a List, in JSON, and in YAML that needs the slower reader", () => {
    const list = {
      apiVersion: "v1",
      kind: "ConfigMapList",
      items: [{ metadata: { name: "a" } }, { metadata: { name: "bad" } }],
    };
    const files = { "a.json": JSON.stringify(list, null, 1), "b.yaml": `\n${BAD.replace("shop", "&a shop")}` };
    expect(withPolicy(PICKY, files).json().findings).toMatchObject([
      { file: "a.json", line: 11 },
      { file: "b.yaml", line: 2 },
    ]);
  });

  describeUnless([missingPrograms("helm", "kustomize")], "with helm and kustomize", () => {
    it("is traced into a chart and a kustomization", () => {
      const { findings } = withPolicy(PICKY, {
        "chart/Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n",
        "chart/templates/a.yaml": `# one\n${BAD.replace("bad", '{{ "ba" }}d')}`,
        "base/kustomization.yaml": "resources: [a.yaml]\nnameSuffix: -x\n",
        "base/a.yaml": INPUT["a.yaml"],
      }).json();
      expect(findings).toMatchObject([
        { file: "base/a.yaml", line: 7, object: { name: "bad-x" } },
        { file: "chart/templates/a.yaml", line: 3 },
      ]);
    });
  });
});

describe("its findings", () => {
  it("stand beside ours, and follow --select and --ignore", () => {
    const pod = manifest("v1", "Pod", "shop/bad", {
      spec: { hostPID: true, containers: [{ name: "a", image: "a:1" }] },
    });
    const { json } = withPolicy(PICKY, {
      "a.yaml": stream(pod),
      "wardpack.yaml": "policies: [picky.wasm, pod-security]",
    });
    expect(brief(json())).toEqual(["error picky bad", "error host-pid bad"]);
    expect(brief(json("--select", "picky"))).toEqual(["error picky bad"]);
    expect(brief(json("--select", "host-pid"))).toEqual(["error host-pid bad"]);
    expect(brief(json("--ignore", "kubewarden"))).toEqual(["error host-pid bad"]);
    expect(json("--fail-on", "never").status).toBe(0);
  });

  it.each([
    ["rules: {picky: warning}", ["warning picky bad"]],
    ["rules: {picky: {severity: info}}", ["info picky bad"]],
    ["rules: {picky: off}", []],
    ["rules: {annotation-missing: off, host-pid: off}", ["error picky bad"]],
    ["only: [host-pid]", []],
    ["only: [host-pid, picky]", ["error picky bad"]],
    ["only: [kubewarden]", ["error picky bad"]],
    ["only: [host-pid, picky]\nrules: {host-pid: off}", ["error picky bad"]],
    ["only: [host-pid, picky]\nrules: {picky: off}", []],
    ["exemptions: [{rules: [kubewarden]}]", []],
    ["exemptions: [{namespaces: [sh*]}]", []],
    ["exemptions: [{rules: [pick*], kinds: [ConfigMap]}]", []],
    ["exemptions: [{rules: [picky], names: [good]}]", ["error picky bad"]],
    ["exemptions: [{rules: [annotation-missing, organisation]}]", ["error picky bad"]],
    ["ignores: [{paths: [a.yaml], rules: [picky], reason: r}]", []],
  ])("follow %s", (settings, expected) => {
    expect(brief(configured(settings).json())).toEqual(expected);
  });

  it("are exempt by image only if every container is", () => {
    const pod = (name: string, ...images: string[]) =>
      manifest("v1", "Pod", name, { spec: { containers: images.map((image, at) => ({ name: `c${at}`, image })) } });
    const files = { "a.yaml": stream(pod("bad1", "acme.io/a"), pod("bad2", "acme.io/a", "other.io/a")) };
    expect(brief(configured("exemptions: [{images: [acme.io]}]", files).json())).toEqual(["error picky bad2"]);
  });

  it("are not lost where the metadata has the wrong type", () => {
    const files = { "a.yaml": `${BAD}  annotations: text\n` };
    expect(brief(configured("", files).json())).toEqual(["error picky bad"]);
    expect(brief(configured("exemptions: [{names: [bad]}]", files).json())).toEqual([]);
  });

  it.each([
    ["a comment", `# wardpack-ignore: picky -- known\n${BAD}`],
    ["an annotation", `${BAD}  annotations: {wardpack/ignore: picky -- known}\n`],
  ])("are hidden by %s, though not from --admission", (_, text) => {
    const { json, text: check } = configured("allowIgnoreAnnotations: true", { "a.yaml": text });
    expect(json("--strict-ignores")).toMatchObject({ status: 0, findings: [] });
    expect(check().stdout + check().stderr).toMatch(/admission/);
    expect(brief(json("--admission"))).toEqual(["error picky bad"]);
  });

  it("are hidden by an annotation on the pod template, but not by one for a container or another tool", () => {
    const workload = (name: string, annotations: object) =>
      manifest("apps/v1", "Deployment", name, {
        spec: { template: { metadata: { annotations }, spec: { containers: [{ name: "a", image: "a:1" }] } } },
      });
    const objects = [
      workload("bad1", { "wardpack/ignore": "kubewarden -- known" }),
      workload("bad2", { "ignore.wardpack/a": "picky -- known" }),
      workload("bad3", { "kube-score/ignore": "picky" }),
      workload("good", { "wardpack/ignore": "picky -- known" }),
    ];
    const report = configured("", { "a.yaml": stream(...objects) }).json();
    expect(brief(report)).toEqual(["error picky bad2", "error picky bad3"]);
    expect(report.notices).toMatchObject([{ line: 4 }, { line: 8 }]);
  });

  it("of a policy that is listed as off need its name or a severity", () => {
    const run = (settings: string, ...args: string[]) => {
      const config = `policies: [{module: picky.wasm, severity: off}]\n${settings}`;
      return brief(withPolicy(PICKY, { ...INPUT, "wardpack.yaml": config }).json(...args));
    };
    expect([run("rules: {picky: {}}"), run("", "--select=kubewarden")]).toEqual([[], []]);
    expect([run("rules: {picky: info}"), run("", "--select=picky")]).toEqual([
      ["info picky bad"],
      ["warning picky bad"],
    ]);
  });

  it("go into a baseline, where a warning does not stand for a rejection", () => {
    const { cwd, json, text } = withPolicy(answering({ accepted: true, warnings: ["mind"] }), INPUT);
    text("--write-baseline", "known");
    expect(readFileSync(join(cwd, "known"), "utf8")).toContain('"picky"');
    expect(json("--baseline", "known").findings).toEqual([]);
    writeFileSync(join(cwd, "picky.wasm"), foreignPolicy(PICKY));
    expect(json("--baseline", "known").status).toBe(1);
  });
});

describe("its host calls", () => {
  const metadata = { contextAwareResources: [{ apiVersion: "v1", kind: "ConfigMap" }] };
  const about = { api_version: "v1", kind: "ConfigMap", namespace: "shop" };
  const needing = (capability: string, question: object, ifRefused = false) => ({
    metadata,
    validate: ifBad((text) =>
      choosing(
        isAnswered(text, capability, question),
        replying(text, { accepted: true }),
        replying(text, { accepted: ifRefused }),
      ),
    ),
  });

  it("are answered from the input", () => {
    const report = withPolicy(needing("kubernetes/get_resource", { ...about, name: "good" }), INPUT).json();
    expect(report).toMatchObject({ status: 0, findings: [], errors: [] });
  });

  it("make a rejection a warning if they find nothing, unless the input is complete", () => {
    const design = needing("kubernetes/get_resource", { ...about, name: "other" });
    expect(withPolicy(design, INPUT).json().findings).toMatchObject([
      { severity: "warning", help: expect.stringContaining('the input has no ConfigMap "other"') },
    ]);
    const complete = { ...INPUT, "wardpack.yaml": "policies: [picky.wasm]\ncomplete: true" };
    expect(brief(withPolicy(design, complete).json())).toEqual(["error picky bad"]);
  });

  it("do not list the object that is being created", () => {
    const emptyList = JSON.stringify({ apiVersion: "v1", kind: "ConfigMapList", metadata: {}, items: [] });
    const validate = ifBad(
      (text) => `(drop ${isAnswered(text, "kubernetes/list_resources_by_namespace", about)})
      ${choosing(`(i32.eq (call $answerSize) (i32.const ${emptyList.length}))`, replying(text, { accepted: true }), replying(text, { accepted: false }))}`,
    );
    expect(withPolicy({ metadata, validate }, { "a.yaml": BAD }).json().status).toBe(0);
    expect(withPolicy({ metadata, validate }, INPUT).json().status).toBe(1);
  });

  it.each([
    ["oci/v2/verify", {}, true, "oci/v2/verify, which files cannot answer"],
    ["net/v1/dns_lookup_host", {}, false, "net/v1/dns_lookup_host"],
    ["kubernetes/can_i", {}, true, "kubernetes/can_i"],
    [
      "kubernetes/get_resource",
      { ...about, kind: "Secret" },
      true,
      "v1/Secret, which is not under contextAwareResources",
    ],
  ])("leave no verdict if %s is refused", (capability, question, accepts, words) => {
    expect(withPolicy(needing(capability, question, accepts), INPUT).json()).toMatchObject({
      status: 2,
      findings: [],
      errors: [
        { file: "a.yaml", line: 7, message: expect.stringContaining(`ConfigMap shop/bad: it asked for ${words}`) },
      ],
    });
  });
});

describe("policies in wardpack.yaml", () => {
  const strict = {
    ...PICKY,
    validateSettings: ((text) =>
      choosing(
        mentions("level"),
        replying(text, { valid: true }),
        replying(text, { valid: false, message: "give a level" }),
      )) as typeof PICKY.validate,
  };

  it("gives a policy its settings, name and severity, also under --policy", () => {
    const { json } = withPolicy(strict, {
      ...INPUT,
      "conf/w.yaml": "policies: [all, {module: ../picky.wasm, name: mine, severity: warning, settings: {level: 1}}]",
    });
    expect(brief(json("a.yaml", "--config", "conf/w.yaml", "--policy", "./picky.wasm"))).toEqual(["warning mine bad"]);
  });

  it("may list a build folder, whose module runs once however often it is named", () => {
    const files = {
      ...INPUT,
      "out/mine.wasm": foreignPolicy(PICKY),
      "wardpack.yaml": "policies: [./out, out/mine.wasm]",
    };
    const { json } = withPolicy(PICKY, files);
    expect(brief(json())).toEqual(["error mine bad"]);
    expect(brief(json("--policy", "out"))).toEqual(["error mine bad"]);
  });

  it("may list one module twice, under two names", () => {
    const files = { ...INPUT, "wardpack.yaml": "policies: [picky.wasm, {module: picky.wasm, name: again}]" };
    expect(brief(withPolicy(PICKY, files).json())).toEqual(["error again bad", "error picky bad"]);
  });

  it("lets settings name a listed module's rules when --policy replaces it", () => {
    const files = { ...INPUT, "wardpack.yaml": "policies: [picky.wasm, unbuilt.wasm]\nrules: {picky: warning}" };
    expect(withPolicy(PICKY, files).json("--policy", "all")).toMatchObject({ status: 0, errors: [] });
  });

  it.each([
    ["policies: []", "1:1: policies: expected a list"],
    ["policies: [7]", "1:12: policies: expected a policy's name"],
    ["polices: [all]", 'did you mean "policies"'],
    ["policies: [kubray]", '1:12: unknown policy "kubray"; did you mean "kuberay"'],
    ["policies: [absent.wasm]", "1:12: cannot read absent.wasm"],
    ["policies: ['registry://example.com/a:v1']", "kwctl pull"],
    ["policies: [{module: all, settings: {}}]", '"settings" is for foreign policies'],
    ["policies: [{module: picky.wasm, setings: {}}]", 'did you mean "settings"'],
    ["policies: [{module: picky.wasm, timeout: 0}]", "timeout: expected"],
    ["policies: [{module: picky.wasm, name: host-pid}]", 'the name "host-pid" is taken'],
    ["policies: [picky.wasm]", "1:12: picky.wasm refuses to run without settings: give a level"],
    [
      "policies:\n- module: picky.wasm\n  settings: {a: 1}",
      "wardpack.yaml:3:3: picky.wasm refuses its settings: give a level",
    ],
    ["policies: [all, picky.wasm]\nrules: {pickey: off}", 'unknown rule "pickey"; did you mean "picky"'],
    ["policies: [picky.wasm]\nrules: {picky: {level: 1}}", "its settings go under policies"],
    ["policies: [picky.wasm]\nexemptions:\n- rules: [host-pid]\n- name: [a]", "wardpack.yaml:4:3: exemptions[1]"],
  ])("refuses %j", (config, words) => {
    const outcome = withPolicy(strict, { ...INPUT, "wardpack.yaml": config }).text();
    expect(outcome).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
  });
});

it("the editors' schema takes policies, and only then rules that the pack lacks", () => {
  const fits = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(join(packFolder, SCHEMA_FILE), "utf8")));
  const rules = { picky: "warning" };
  expect(fits({ policies: ["all", { module: "a.wasm", settings: { a: 1 }, severity: false }], rules })).toBe(true);
  expect(fits({ policies: [{ name: "picky" }] })).toBe(false);
  expect(fits({ rules })).toBe(false);
});
