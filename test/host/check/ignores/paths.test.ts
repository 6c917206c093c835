import { join } from "node:path";
import { expect, it } from "vitest";
import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { deployment } from "../../../support/rendering.ts";

const FAULTY = deployment("web", "securityContext: {privileged: true}\n", "nginx:latest");
const SELECT = ["--select", "privileged-container,image-tag-latest"];

function project(ignores: string) {
  return folderWith({ "wardpack.yaml": `ignores:\n${ignores}`, "legacy/old/a.yaml": FAULTY, "new/a.yaml": FAULTY });
}

it("hides the named rules under the named paths, from any working folder", () => {
  const cwd = project("  - {paths: [legacy/], rules: [pod-security], reason: retired in May}\n");
  const { findings, hidden } = checkJson(["..", ...SELECT], { cwd: join(cwd, "new") });
  expect(hidden).toMatchObject([
    { file: "../legacy/old/a.yaml", rule: "privileged-container", hiddenBy: "path", reason: "retired in May" },
  ]);
  expect(findings).toHaveLength(3);
});

it("hides every rule where it names none, but not from --admission, nor an unreadable file", () => {
  const cwd = project("  - {paths: [legacy], reason: retired in May}\n");
  expect(checkJson(["legacy"], { cwd })).toMatchObject({ status: 0, findings: [] });
  expect(checkJson(["legacy", "--admission"], { cwd })).toMatchObject({ status: 1, hidden: [] });
  const broken = folderWith({ "wardpack.yaml": "ignores: [{paths: ['*']}]\n", "a.yaml": `${FAULTY}  : [\n` });
  expect(checkJson([], { cwd: broken }).status).toBe(2);
});

it("calls an entry unused only in a run over the whole folder", () => {
  const cwd = project("  - {paths: [legacy], reason: old}\n  - {paths: [gone], reason: older}\n");
  expect(checkJson([], { cwd }).notices).toMatchObject([{ kind: "unused-ignore", file: "wardpack.yaml", line: 3 }]);
  expect(checkJson(["new"], { cwd }).notices).toEqual([]);
});

it.each([
  ["  - {path: [a]}\n", 'wardpack.yaml:2:6: ignores: unknown key "path"; did you mean "paths"?'],
  ["  - {paths: a}\n", "wardpack.yaml:2:6: ignores: expected paths, a list of patterns"],
  ["  - {paths: [a], rules: []}\n", "wardpack.yaml:2:18: ignores: rules: expected a list"],
  ["  a: b\n", "wardpack.yaml:1:1: ignores: expected a list"],
])("refuses %j", (ignores, message) => {
  expect(wardpack(["check"], { cwd: project(ignores) })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
