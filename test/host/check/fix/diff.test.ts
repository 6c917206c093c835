import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { COMMAND, folderWith, wardpack } from "../../../support/cli.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";
import { valuesOf } from "../../../support/yaml-readers.ts";
import { APPLIERS, applyWith, missingAppliers } from "./appliers.ts";
import { contentsOf, PRIVILEGED, pod, renamed } from "./fixtures.ts";

const DIFF = ["check", "--diff", "--unsafe-fixes"];
const PASSWORD = "env:\n- name: DB_PASSWORD\n  value: hunter2\n";
const SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  a: hunter2\n";
const asJson = (text, gap) => JSON.stringify(valuesOf(text)[0], null, gap);

describe("--diff", () => {
  it("prints a patch, writes nothing, and fails", () => {
    const cwd = folderWith({ "a.yaml": pod() });
    const { status, stdout, stderr } = wardpack(["check", "--diff", "--fix"], { cwd, env: { FORCE_COLOR: "1" } });
    expect(stdout).toBe(`--- a/a.yaml
+++ b/a.yaml
@@ -3,7 +3,7 @@
 metadata:
   name: web
 spec:
-  serviceAccount: shop # the old field
+  serviceAccountName: shop # the old field
   containers:
   - name: app
     image: nginx:1.27
`);
    expect(stderr).toContain("Would fix 1 finding in 1 file.");
    expect([status, contentsOf(cwd)]).toEqual([1, { "a.yaml": pod() }]);
  });

  it("passes with nothing to fix, whatever is found, but not with unreadable input", () => {
    const cwd = folderWith({ "a.yaml": renamed(pod(PRIVILEGED)) });
    expect(wardpack(["check", "--diff"], { cwd })).toMatchObject({ status: 0, stdout: "" });
    expect(wardpack(["check", "--diff", "a.yaml", "absent.yaml"], { cwd }).status).toBe(2);
  });

  it("places what is left in the files as they are", () => {
    const cwd = folderWith({ "a.yaml": `${pod()}  hostPID: true\n` });
    const { findings } = JSON.parse(wardpack([...DIFF, "--format", "json"], { cwd }).stderr);
    expect(findings.find(({ path }) => path === "/spec/hostPID").line).toBe(10);
  });

  it("takes standard input", () => {
    expect(wardpack(["check", "--diff", "-"], { input: pod() }).stdout).toMatch(/^--- a\/<stdin>\n/);
  });

  it.each([
    ["a secret on a changed line", asJson(pod(PASSWORD)), "a secret"],
    ["a secret just below a change", pod("tty: 'true'\nargs: [--password=hunter2]\nstdin: true\n"), "a secret"],
    ["a comment on a changed line that is not prose", pod().replace("old field", "old hunter2"), "a secret"],
    ["UTF-16", Buffer.from(`\ufeff${pod()}`, "utf16le"), "UTF-16"],
  ])("leaves out a file with %s, says so, and still fails", (_, text, reason) => {
    const { status, stdout, stderr } = wardpack(DIFF, { cwd: folderWith({ "a.yaml": text }) });
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(new RegExp(`the diff leaves out a.yaml, since .*${reason}`));
    expect(stderr).not.toContain("hunter2");
  });
});

const FILES = {
  "plain.yaml": pod(),
  "with space.yaml": pod(),
  'é"\x1b[31m.yaml': pod(),
  "crlf.yaml": `\ufeff${pod().replaceAll("\n", "\r\n")}`,
  "unended.yaml": pod().trimEnd(),
  "shortened.yaml": pod("env:\n- name: A # the first\n  value: '8'\n- name: A\n- name: A\n  value: 1\n"),
  "minified.json": asJson(pod()),
  "indented.json": asJson(pod(PRIVILEGED), 2),
  "secret-above.yaml": `${pod(PASSWORD)}  hostname: a\n  subdomain: b\n  dnsPolicy: Default\n`,
  "secret-last.yaml": pod(PASSWORD),
  "secret-below.yaml": pod(`tty: 'true'\n${PASSWORD}stdin: 'true'\nworkingDir: /\n`),
  "secret-beside.yaml": `${pod()}---\n${SECRET.replace(/^(.*)(stringData.*)$/s, "$2$1")}`,
  "secret-comment.yaml": pod("# password: hunter2\ntty: true\n"),
  "prose-below.yaml": `${pod()}  # The volumes follow.\n  volumes: []\n`,
  "no-manifest.yaml": `${pod()}---\nlogin: hunter2\n`,
  "broken.yaml": `${pod()}---\nlogin: [hunter2\n`,
  "log.yaml": pod("args:\n- |\n  ::error::hunter2\n"),
};

describeUnless([missingAppliers], "the patch", () => {
  it.each(APPLIERS)("shows no secret, and with %s gives what --fix does", (applier) => {
    const [cwd, fixed] = [folderWith(FILES), folderWith(FILES)];
    const { stdout } = wardpack(DIFF, { cwd });
    expect(stdout).not.toContain("hunter2");
    expect(stdout).not.toContain("\x1b");
    applyWith(applier, stdout, cwd);
    wardpack(["check", "--fix", "--unsafe-fixes"], { cwd: fixed });
    expect(contentsOf(cwd)).toEqual(contentsOf(fixed));
    expect(Object.values(contentsOf(cwd)).filter((text) => !text.includes("RuntimeDefault"))).toEqual([]);
  });

  it.each(APPLIERS)("names the target of a link, which %s needs", (applier) => {
    const cwd = folderWith({ "real/a.yaml": pod() });
    symlinkSync("real/a.yaml", join(cwd, "link.yaml"));
    applyWith(applier, wardpack(["check", "--diff", join(cwd, "link.yaml")], { cwd }).stdout, cwd);
    expect(contentsOf(cwd)).toEqual({ "real/a.yaml": renamed(pod()) });
  });
});

describeUnless(
  [process.platform === "linux" ? missingPrograms("script") : "needs Linux's script"],
  "on a terminal",
  () => {
    it("the patch has colours, and nothing else that the terminal would act on", () => {
      const cwd = folderWith({ "a.yaml": pod().replace("old field", "old \u202efield") });
      const env = { ...process.env, NO_COLOR: "", TERM: "xterm", NODE: process.execPath, COMMAND };
      const { stdout } = spawnSync("script", ["-qc", '"$NODE" "$COMMAND" check --diff', "/dev/null"], { cwd, env });
      expect(String(stdout)).toContain("\x1b[32m+  serviceAccountName: shop # the old \\u202efield");
    });
  },
);
