import { describe, expect, it } from "vitest";
import { PRIVILEGED, pod } from "../../ci/installed.ts";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const SERVICE =
  "{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {selector: {app: web}, ports: [{port: 80}]}}";
const STRICT = "rules: { service-selects-nothing: error }\n";

/** The exit status, then each error among the findings and each file that could not be read. */
function outcome(files: Record<string, string>, ...args: string[]) {
  const { status, findings, errors } = checkJson(["--within", ".", ...args], { cwd: folderWith(files) });
  const failing = findings.filter(({ severity }: { severity: string }) => severity === "error");
  return [status, ...[...failing, ...errors].map(({ file, rule = "unread" }) => `${file} ${rule}`)];
}

describe("--within", () => {
  it("reports on the given files alone", () => {
    const files = { "a.yaml": pod("a", PRIVILEGED), "b.yaml": pod("b", PRIVILEGED), "c.yaml": "kind: [" };
    expect(outcome(files, "a.yaml")).toEqual([1, "a.yaml privileged-container"]);
    expect(outcome(files, "c.yaml")).toEqual([2, "c.yaml unread"]);
    const { summary } = checkJson(["--within", ".", "a.yaml"], { cwd: folderWith(files) });
    expect(summary).toMatchObject({ files: 1, objects: 1 });
  });

  it("finds what they refer to in the other files", () => {
    const files = { "wardpack.yaml": STRICT, "service.yaml": SERVICE, "db.yaml": pod("db") };
    expect(outcome(files, "service.yaml")).toEqual([1, "service.yaml service-selects-nothing"]);
    expect(outcome({ ...files, "far/web.yaml": pod("web") }, "service.yaml", "db.yaml")).toEqual([0]);
  });

  it("passes over what a walk would", () => {
    const files = {
      "wardpack.yaml": "exclude: [vendor/]",
      ".gitignore": "out/",
      "vendor/a.yaml": pod("a", PRIVILEGED),
      "out/a.yaml": pod("a", PRIVILEGED),
      "tsconfig.json": '{ // a comment\n "a": [}',
      ".github/workflows/ci.yml": "on: push",
      "mail.tpl": "{{ kind: [",
    };
    expect(outcome(files, ...Object.keys(files))).toEqual([0]);
    expect(outcome(files, "wardpack.yaml")).toEqual([0]);
    expect(outcome({ "a.yaml": pod("a", PRIVILEGED), "d/b.yaml": pod("b") }, "--within", "d", "a.yaml")).toEqual([0]);
  });

  it("says nothing of the other files' ignores and baseline entries", () => {
    const comments = "# wardpack-ignore: no-such-rule\n# wardpack-ignore: host-pid\n";
    const cwd = folderWith({ "a.yaml": pod("a", PRIVILEGED), "b.yaml": comments + pod("b", PRIVILEGED) });
    wardpack(["check", "--write-baseline", "known.jsonl"], { cwd });
    const within = (file: string) => checkJson(["--within", ".", "--baseline", "known.jsonl", file], { cwd });
    expect(within("a.yaml")).toMatchObject({ status: 0, notices: [] });
    expect(within("b.yaml").notices).toHaveLength(2);
  });

  it("refuses a missing file or folder, and standard input", () => {
    const cwd = folderWith({ "a.yaml": pod("a") });
    expect(outcome({}, "a.yaml")).toEqual([2, "a.yaml unread"]);
    expect(wardpack(["check", "--within", "a.yaml", "a.yaml"], { cwd }).stderr).toContain("takes a folder");
    expect(wardpack(["check", "--within", ".", "-"], { cwd }).stderr).toContain("not standard input");
  });

  it("gives order the given files alone", () => {
    const cwd = folderWith({ "a.yaml": pod("a"), "b.yaml": pod("b") });
    expect(wardpack(["order", "--within", ".", "b.yaml"], { cwd }).stdout.match(/^ {2}name: .*/gm)).toEqual([
      "  name: b",
    ]);
  });
});

describeUnless([missingPrograms("helm")], "--within, beside a chart", () => {
  const FILES = {
    "wardpack.yaml": STRICT,
    "service.yaml": SERVICE,
    "db.yaml": pod("db"),
    "chart/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
    "chart/values.yaml": "privileged: true",
    "chart/templates/_helpers.tpl": "",
    "chart/templates/good.yaml": pod("good"),
    "chart/templates/web.yaml": pod("web", "securityContext: { privileged: {{ .Values.privileged }} }"),
  };

  it.each(["values.yaml", "templates/_helpers.tpl", "templates/web.yaml"])("renders it for %s", (file) => {
    expect(outcome(FILES, `chart/${file}`)).toEqual([1, "chart/templates/web.yaml privileged-container"]);
  });

  it("knows its objects, and keeps quiet about it", () => {
    expect(outcome(FILES, "service.yaml", "db.yaml", "chart/templates/good.yaml")).toEqual([0]);
    expect(outcome(FILES, "--set", "a=b", "service.yaml")).toEqual([0]);
    expect(outcome({ ...FILES, "chart/templates/web.yaml": "{{ end }}" }, "db.yaml")).toEqual([0]);
  });

  it("fails if the given values break it", () => {
    expect(outcome({ ...FILES, "chart/values.yaml": "a: [" }, "chart/values.yaml")[0]).toBe(2);
  });
});

describeUnless([missingPrograms("kustomize")], "--within, beside kustomizations", () => {
  const FILES = {
    "base/kustomization.yaml": "resources: [web.yaml, old.yaml]",
    "base/web.yaml": pod("web", PRIVILEGED),
    "base/old.yaml": pod("old", PRIVILEGED),
    "prod/kustomization.yaml": "{resources: [../base], patches: [{path: ../patches/web.yaml}]}",
    "patches/web.yaml":
      "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, securityContext: {privileged: false}}]}}",
  };
  const OLD = [1, "base/old.yaml privileged-container"];

  it.each([
    ["base/web.yaml", [0]],
    ["patches/web.yaml", [0]],
    ["base/old.yaml", OLD],
    ["base/kustomization.yaml", OLD],
    ["prod/kustomization.yaml", OLD],
  ])("judges %s by the overlay", (file, expected) => {
    expect(outcome(FILES, file)).toEqual(expected);
  });

  it("fails if the given resource breaks the build", () => {
    expect(outcome({ ...FILES, "base/web.yaml": pod("old") }, "base/web.yaml")[0]).toBe(2);
  });
});

it("counts only the given files' kinds as having no schema", () => {
  const custom = (kind, name) => `apiVersion: x.io/v1\nkind: ${kind}\nmetadata: {name: ${name}}\n`;
  const cwd = folderWith({
    "a.yaml": custom("Gate", "a"),
    "b.yaml": custom("Gate", "b"),
    "c.yaml": custom("Door", "c"),
  });
  expect(checkJson(["--within", ".", "b.yaml"], { cwd }).kindsWithoutSchema).toEqual([
    { apiVersion: "x.io/v1", kind: "Gate", objects: 1 },
  ]);
});
