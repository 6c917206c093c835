import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { COMMAND, checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { deployment, patch } from "../../../support/rendering.ts";
import { describeUnless } from "../../../support/skip.ts";
import { contentsOf, HARDENED, obstaclesIn, PRIVILEGED, pod, read, renamed } from "./fixtures.ts";

const ALL = ["--fix", "--unsafe-fixes"];
const rulesOf = (findings) => findings.map(({ rule }) => rule);

describe("--fix", () => {
  it("makes only the safe fixes, and fails on what is left", () => {
    const cwd = folderWith({ "a.yaml": pod(PRIVILEGED) });
    const { status, stdout } = wardpack(["check", "--fix"], { cwd });
    expect(read(cwd, "a.yaml")).toBe(renamed(pod(PRIVILEGED)));
    expect(status).toBe(1);
    expect(stdout).toContain("Fixed 1 finding in 1 file.");
    expect(stdout).toContain("fixable with --fix --unsafe-fixes");
  });

  it("goes on until fixes that collide are all made, and then has nothing to do", () => {
    const cwd = folderWith({ "a.yaml": pod() });
    const first = checkJson(ALL, { cwd });
    expect(read(cwd, "a.yaml")).toBe(renamed(pod(HARDENED)));
    expect([first.status, first.fixed.length]).toEqual([0, 6]);
    expect(checkJson(ALL, { cwd })).toMatchObject({ fixed: [], findings: first.findings });
  });

  it("counts a finding whose fix another made possible, and places what is left in the new text", () => {
    const cwd = folderWith({ "a.yaml": `${pod(PRIVILEGED)}  hostPID: true\n` });
    const { fixed, findings } = checkJson(ALL, { cwd });
    expect(rulesOf(fixed)).toEqual(expect.arrayContaining(["privileged-container", "privilege-escalation-allowed"]));
    const { line } = findings.find(({ path }) => path === "/spec/hostPID");
    expect(read(cwd, "a.yaml").split("\n")[line - 1]).toBe("  hostPID: true");
  });

  it("does not count a finding that has only moved up its list", () => {
    const cwd = folderWith({ "a.yaml": pod("env:\n- {name: A}\n- {name: A}\n- {name: B, valu: x}\n") });
    const { fixed, findings } = checkJson([...ALL, "--select", "duplicate-env-var,schema-violation"], { cwd });
    expect([rulesOf(fixed), rulesOf(findings)]).toEqual([["duplicate-env-var"], ["schema-violation"]]);
  });

  it("does nothing for --unsafe-fixes alone", () => {
    const cwd = folderWith({ "a.yaml": pod() });
    expect(checkJson(["--unsafe-fixes"], { cwd }).fixed).toBeUndefined();
    expect(read(cwd, "a.yaml")).toBe(pod());
  });

  it("leaves what is ignored, also once other fixes have moved it", () => {
    const ignoring = (text) => text.replace("- name: app", "- name: app # wardpack-ignore: root-not-prevented -- old");
    const cwd = folderWith({ "a.yaml": ignoring(pod()) });
    wardpack(["check", ...ALL], { cwd });
    expect(read(cwd, "a.yaml")).toBe(ignoring(renamed(pod(HARDENED.replace("  runAsNonRoot: true\n", "")))));
  });

  it("mends what a baseline holds", () => {
    const cwd = folderWith({ "a.yaml": pod() });
    wardpack(["check", "--write-baseline", "known.jsonl"], { cwd });
    wardpack(["check", "--fix", "--baseline", "known.jsonl"], { cwd });
    expect(read(cwd, "a.yaml")).toBe(renamed(pod()));
  });

  it("says why it leaves a shared value, and mends the rest", () => {
    const text = pod("securityContext: &context\n  privileged: true\n").concat(
      "  - {name: b, image: 'b:1', securityContext: *context}\n",
    );
    const cwd = folderWith({ "a.yaml": text });
    const { stdout } = wardpack(["check", ...ALL], { cwd });
    expect(stdout).toContain("not fixed, since other places share the value through the anchor &context");
    expect(read(cwd, "a.yaml")).toBe(renamed(text));
  });

  it("mends the documents beside one that does not parse, and the items of a List", () => {
    const item = (name) => `- ${pod("", name).replace(/\n(?=.)/g, "\n  ")}`;
    const text = `${pod()}---\nkind: [\n---\napiVersion: v1\nkind: List\nitems:\n${item("a")}${item("b")}`;
    const cwd = folderWith({ "a.yaml": text });
    expect(checkJson(["--fix"], { cwd })).toMatchObject({ status: 2, fixed: { length: 3 } });
    expect(read(cwd, "a.yaml")).toBe(renamed(text));
  });

  it("mends once what two modules find", () => {
    const cwd = folderWith({ "a.yaml": pod() });
    wardpack(["check", ...ALL, "--policy", "all", "--policy", "pod-security"], { cwd });
    expect(read(cwd, "a.yaml")).toBe(renamed(pod(HARDENED)));
  });
});

describe("encodings", () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  const latin1 = Buffer.from(`# caf\xe9\n${pod()}`, "latin1");

  it.each([
    ["UTF-16LE", utf16],
    ["UTF-16BE", (text) => utf16(text).swap16()],
    ["UTF-8 with a mark and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ])("keep %s, in a file and in a pipe", (_, encode) => {
    const [before, after] = [encode(`# é😀\n${pod()}`), encode(`# é😀\n${renamed(pod(HARDENED))}`)];
    const cwd = folderWith({ "a.yaml": before });
    wardpack(["check", ...ALL], { cwd });
    expect(readFileSync(join(cwd, "a.yaml"))).toEqual(after);
    expect(spawnSync(process.execPath, [COMMAND, "check", ...ALL, "-"], { input: before }).stdout).toEqual(after);
  });

  it("that cannot be kept leave the bytes alone", () => {
    const cwd = folderWith({ "a.yaml": latin1 });
    expect(obstaclesIn(checkJson(["--fix"], { cwd }))).toEqual([expect.stringContaining("save it as UTF-8")]);
    expect(readFileSync(join(cwd, "a.yaml"))).toEqual(latin1);
    expect(spawnSync(process.execPath, [COMMAND, "check", "--fix", "-"], { input: latin1 }).stdout).toEqual(latin1);
  });
});

describe("standard input", () => {
  it("is printed fixed, with the report on standard error", () => {
    const { status, stdout, stderr } = wardpack(["check", "--fix", "-"], { input: pod(PRIVILEGED) });
    expect([status, stdout]).toEqual([1, renamed(pod(PRIVILEGED))]);
    expect(stderr).toContain("error[privileged-container]");
  });

  it.each([
    ["has nothing to fix", renamed(pod()), 0],
    ["does not parse", "kind: [\n", 2],
  ])("is printed as it came if it %s", (_, input, status) => {
    expect(wardpack(["check", "--fix", "-"], { input })).toMatchObject({ status, stdout: input });
  });
});

const TREE = {
  "base/kustomization.yaml": "resources: [web.yaml]\n",
  "base/web.yaml": deployment("web", PRIVILEGED),
  "prod/kustomization.yaml": "resources: [../base]\npatches: [{path: patch.yaml}]\n",
  "prod/patch.yaml": patch("web", "- name: app\n  image: nginx:1.28\n"),
};

describe("a Kustomize tree, with --no-render", () => {
  it.each([["."], ["base/web.yaml", "prod/patch.yaml"]])(
    "has a manifest mended only if no kustomization patches it, and never a patch",
    (...paths) => {
      const fixed = (tree: Record<string, string>) => {
        const cwd = folderWith(tree);
        wardpack(["check", ...ALL, "--no-render", ...paths], { cwd });
        return contentsOf(cwd);
      };
      const apart = { ...TREE, "prod/kustomization.yaml": "patches: [{path: patch.yaml}]\n" };
      expect(fixed(TREE)).toEqual(TREE);
      expect(fixed(apart)).toEqual({ ...apart, "base/web.yaml": expect.stringContaining("privileged: false") });
    },
  );

  it.each(["tty: true", "image: nginx:1.28"])("has no field added to a patch of %s that nothing names", (field) => {
    const files = { "patch.yaml": patch("web", `- name: app\n  ${field}\n`) };
    const cwd = folderWith(files);
    expect(obstaclesIn(checkJson(ALL, { cwd }))).toEqual([expect.stringContaining("may be a patch")]);
    expect(contentsOf(cwd)).toEqual(files);
  });
});

describeUnless([missingPrograms("helm")], "rendered objects", () => {
  it("of Helm are left, while the files beside the chart are mended", () => {
    const chart = { "c/Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n", "c/templates/a.yaml": pod() };
    const cwd = folderWith({ ...chart, "b.yaml": pod("", "b") });
    expect(wardpack(["check", "--fix"], { cwd }).stdout).toContain("not fixed, since it is in Helm's output");
    expect(obstaclesIn(checkJson(["--fix"], { cwd }))).toEqual([expect.stringContaining("Helm's output")]);
    expect(contentsOf(cwd)).toEqual({ ...chart, "b.yaml": renamed(pod("", "b")) });
  });
});
