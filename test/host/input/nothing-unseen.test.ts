/** A run that passes has read what the user deploys. */
import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { checkJson, folderWith } from "../../support/cli.ts";
import { pod, privilegedPod } from "../../support/objects.ts";
import { missingPrograms } from "../../support/programs.ts";
import { withOnly } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const OK = { "ok.yaml": stringify(pod()) };
const NONE = "found no Kubernetes object";

describe("input without an object, beside other paths", () => {
  it.each([
    "",
    "\n",
    "# nothing\n---\n",
    "404: Not Found",
    "<html>Moved</html>",
    '{"message": "Not Found"}',
    "Error: no such chart\n",
  ])("is an error if it is named or piped: %j", (text) => {
    const cwd = folderWith({ ...OK, "install.yaml": text });
    expect(checkJson(["install.yaml", "ok.yaml"], { cwd })).toMatchObject({
      status: 2,
      errors: [{ file: "install.yaml", message: NONE }],
    });
    expect(checkJson(["-", "ok.yaml"], { cwd, input: text })).toMatchObject({
      status: 2,
      errors: [{ file: "<stdin>", message: NONE }],
    });
  });

  it.each([[["."]], [["--within", ".", "install.yaml", "ok.yaml"]]])("is skipped in %j", (args) => {
    expect(checkJson(args, { cwd: folderWith({ ...OK, "install.yaml": "404: Not Found" }) })).toMatchObject({
      status: 0,
      errors: [],
    });
  });

  it.each([
    [".github/workflows/ci.yaml", "name: ci"],
    ["ci.yaml", "on: push\njobs: {}"],
    ["values-prod.yaml", "replicas: 2"],
    ["stack.yaml", "services: {web: {image: nginx}}"],
    ["skaffold.yaml", "apiVersion: skaffold/v4beta1\nkind: Config"],
    ["package.json", '{"name": "shop"}'],
  ])("is skipped if it is another tool's: %s", (file, text) => {
    expect(checkJson([file, "ok.yaml"], { cwd: folderWith({ ...OK, [file]: text }) })).toMatchObject({
      status: 0,
      skipped: [{ file }],
    });
  });

  it("does not include an empty List, which is an answer", () => {
    const input = "{apiVersion: v1, kind: List, items: []}";
    expect(checkJson(["-", "ok.yaml"], { cwd: folderWith(OK), input }).status).toBe(0);
  });
});

describeUnless([missingPrograms("git")], "an ignored file", () => {
  function repository() {
    const faulty = (name: string) => stringify(privilegedPod({ name }));
    const cwd = folderWith({
      ...OK,
      ".gitignore": "build/",
      "build/wéb 1.yaml": faulty("a"),
      "build/local.yaml": faulty("b"),
    });
    for (const args of [
      ["init", "-q"],
      ["add", "-f", "build/wéb 1.yaml"],
    ])
      execFileSync("git", args, { cwd });
    return cwd;
  }
  const found = (args: string[], options: object) =>
    checkJson(["--select", "privileged-container", ...args], options).findings.map(({ file }) => file);

  it.each([[["."]], [["--within", ".", "build/wéb 1.yaml", "build/local.yaml"]]])(
    "is read if Git tracks it: %j",
    (args) => {
      expect(found(args, { cwd: repository() })).toEqual(["build/wéb 1.yaml"]);
    },
  );

  it("is read if Git cannot be asked", () => {
    expect(found(["."], { cwd: repository(), env: withOnly() })).toEqual(["build/local.yaml", "build/wéb 1.yaml"]);
  });
});
