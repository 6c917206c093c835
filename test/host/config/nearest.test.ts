/** Each file is judged by the wardpack.yaml nearest to it. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { manifest } from "../../support/manifests.ts";
import { container, pod } from "../../support/objects.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const RULE = "image-tag-latest";
const latest = (name: string) => stringify(pod({ containers: [container({ image: "app:latest" })] }, { name }));
const as = (severity: string, more = {}) => stringify({ rules: { [RULE]: severity }, ...more });
const FILES = { "dev/a.yaml": latest("a"), "prod/b.yaml": latest("b"), "prod/wardpack.yaml": as("error") };

function verdicts(cwd: string, ...args: string[]) {
  const { status, findings, errors } = checkJson(["--select", RULE, ...args], { cwd });
  return [status, ...findings.map(({ file, severity }) => `${file} ${severity}`), ...errors];
}

describe("nested settings", () => {
  it.each([
    [["."], [1, "dev/a.yaml warning", "prod/b.yaml error"]],
    [
      ["dev", "prod"],
      [1, "dev/a.yaml warning", "prod/b.yaml error"],
    ],
    [["**/*.yaml"], [1, "dev/a.yaml warning", "prod/b.yaml error"]],
    [["prod"], [1, "prod/b.yaml error"]],
    [
      ["--within", ".", "prod/b.yaml"],
      [1, "prod/b.yaml error"],
    ],
    [
      ["--within", ".", "dev/a.yaml"],
      [0, "dev/a.yaml warning"],
    ],
  ])("judge their own files in %j", (args, expected) => {
    expect(verdicts(folderWith(FILES), ...args)).toEqual(expected);
  });

  it("give way to --config", () => {
    const cwd = folderWith({ ...FILES, "other.txt": as("info") });
    expect(verdicts(cwd, ".", "--config", "other.txt")).toEqual([0, "dev/a.yaml info", "prod/b.yaml info"]);
  });

  it("count each file and object once", () => {
    expect(checkJson([], { cwd: folderWith(FILES) }).summary).toMatchObject({ files: 2, objects: 2 });
  });

  it("have their own failOn, exclude and ignores", () => {
    const cwd = folderWith({
      "wardpack.yaml": stringify({
        failOn: "never",
        exclude: ["b.yaml"],
        ignores: [{ paths: ["c.yaml"], reason: "old" }],
      }),
      "prod/wardpack.yaml": stringify({ failOn: "warning", exclude: ["a.yaml"] }),
      ...Object.fromEntries(
        ["a", "b", "c", "prod/a", "prod/b", "prod/c"].map((name) => [`${name}.yaml`, latest(name.at(-1))]),
      ),
    });
    expect(verdicts(cwd)).toEqual([1, "a.yaml warning", "prod/b.yaml warning", "prod/c.yaml warning"]);
  });

  it("stop the run if they are broken", () => {
    const { status, stderr } = wardpack(["check"], {
      cwd: folderWith({ ...FILES, "prod/wardpack.yaml": "rulez: {}" }),
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining("prod/wardpack.yaml:1:1: ")]);
  });

  it("leave a file its references to the files of other settings", () => {
    const labels = { app: "web" };
    const service = manifest("v1", "Service", "shop/web", { spec: { selector: labels, ports: [{ port: 80 }] } });
    const files = { "prod/wardpack.yaml": "complete: true", "prod/service.yaml": stringify(service) };
    const count = (more = {}) =>
      checkJson(["--select", "service-selects-nothing"], { cwd: folderWith({ ...files, ...more }) }).findings.length;
    expect([count(), count({ "pod.yaml": stringify(pod({}, { namespace: "shop", labels })) })]).toEqual([1, 0]);
  });

  it("keep the baseline above them, unless they name their own", () => {
    const cwd = folderWith({ ...FILES, "wardpack.yaml": as("error", { baseline: "known.jsonl" }) });
    wardpack(["check", "--select", RULE, "--write-baseline", "known.jsonl"], { cwd });
    expect([verdicts(cwd), verdicts(cwd, "prod")]).toEqual([[0], [0]]);

    const own = folderWith({
      ...FILES,
      "wardpack.yaml": as("error", { baseline: "known.jsonl" }),
      "known.jsonl": readFileSync(join(cwd, "known.jsonl")),
      "prod/wardpack.yaml": as("error", { baseline: "none.jsonl" }),
      "prod/none.jsonl": "",
    });
    expect(verdicts(own)).toEqual([1, "prod/b.yaml error"]);
  });

  it("do not call a comment unused for a rule that they turn off", () => {
    const cwd = folderWith({
      ...FILES,
      "prod/wardpack.yaml": as("off"),
      "prod/b.yaml": `# wardpack-ignore: ${RULE} -- soon\n${latest("b")}`,
    });
    expect(checkJson([], { cwd }).notices).toEqual([]);
  });
});

describeUnless([missingPrograms("kustomize", "helm")], "a rendering", () => {
  const overlays = {
    "base/kustomization.yaml": "resources: [a.yaml]",
    "base/a.yaml": latest("a"),
    "dev/kustomization.yaml": "resources: [../base]",
    "prod/kustomization.yaml": "resources: [../base]",
    "prod/wardpack.yaml": as("error"),
  };

  it.each([["."], ["prod"], ["--within", ".", "base/a.yaml"]])(
    "is judged by its overlay's settings in %j",
    (...args) => {
      expect(verdicts(folderWith(overlays), ...args)).toEqual([1, "base/a.yaml error"]);
    },
  );

  it("is judged by the settings that list its values", () => {
    const cwd = folderWith({
      "chart/Chart.yaml": "{apiVersion: v2, name: shop, version: 1.0.0}",
      "chart/templates/a.yaml": latest("a").replace("latest", '{{ .Values.tag | default "1.0" }}'),
      "prod/wardpack.yaml": as("error", { charts: { "../chart": [{ values: ["values.yaml"] }] } }),
      "prod/values.yaml": "tag: latest",
    });
    expect(verdicts(cwd)).toEqual([1, "chart/templates/a.yaml error"]);
  });
});

describe("settings that would be lost", () => {
  const run = (files: Record<string, string>) =>
    wardpack(["check"], { cwd: folderWith({ "a.yaml": latest("a"), ...files }) });

  it.each([
    ["rules: {}\nfailOn: error\nrules: {}\n", '3:1: the key "rules" is repeated'],
    [`rules:\n  ${RULE}: error\n  "${RULE}": off\n`, `3:3: the key "${RULE}" is repeated`],
    ["exemptions:\n  - &a {names: [a], names: [b]}\n", '2:21: the key "names" is repeated'],
    ['{"exclude": [], "exclude": ["a"]}', '1:17: the key "exclude" is repeated'],
  ])("are refused: %j", (text, message) => {
    expect(run({ "wardpack.yaml": text })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`wardpack.yaml:${message}`),
    });
  });

  it("do not include a merged key that is overridden", () => {
    expect(
      run({ "wardpack.yaml": "exemptions:\n  - &a {names: [x], reason: r}\n  - {<<: *a, names: [z]}\n" }).status,
    ).toBe(0);
  });

  it("include one of two files in a folder", () => {
    const { status, stderr } = run({ "wardpack.yaml": "", "wardpack.yml": as("error") });
    expect([status, stderr]).toEqual([2, expect.stringContaining("both wardpack.yaml and wardpack.yml exist")]);
  });

  it.each([".wardpack.yaml", "prod/.wardpack.yml"])("get a hint if they are in %s", (file) => {
    expect(run({ [file]: as("error") }).stderr).toContain(`note: ${file} is not read; rename it to wardpack.yaml`);
  });
});
