import { describe, expect, it } from "vitest";
import { Progress } from "../../../host/report/progress.ts";
import { folderWith, wardpack } from "../../support/cli.ts";

const POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: web, namespace: shop}\nspec:\n  containers:\n";
const PRIVILEGED = `${POD}    - name: app\n      image: app:1\n      securityContext:\n        privileged: true\n`;

function report(manifest: string, args: string[] = [], env = {}) {
  return wardpack(["check", ...args], { cwd: folderWith({ "web.yaml": manifest }), env }).stdout;
}

describe("the text report", () => {
  it("frames a finding", () => {
    expect(
      report(PRIVILEGED, ["--select", "privileged-container"]),
    ).toBe(`error[privileged-container]: container "app" sets privileged: true
 --> web.yaml:9:21
  |
7 |       image: app:1
8 |       securityContext:
9 |         privileged: true
  |                     ^^^^
  |
  = note: in Pod shop/web
  = help: set it to false and add only the capabilities needed

Found 1 error in 1 file.
Checked 1 object in 1 file.
1 fixable with --fix --unsafe-fixes.
`);
  });

  it("counts info findings, and lists them when asked", () => {
    expect(report(PRIVILEGED)).not.toContain("info[");
    expect(report(PRIVILEGED)).toMatch(/\d info findings.*Add --verbose/s);
    for (const args of [["--verbose"], ["--fail-on", "info"], ["--select", "all"]])
      expect(report(PRIVILEGED, args)).toContain("info[");
  });

  it("uses colour only when told to, off a terminal", () => {
    expect(report(PRIVILEGED)).not.toContain("\x1b");
    expect(report(PRIVILEGED, [], { FORCE_COLOR: "1" })).toContain("\x1b[31merror[");
    expect(report(PRIVILEGED, [], { FORCE_COLOR: "1", NO_COLOR: "1" })).not.toContain("\x1b");
  });

  it("lets no escape of the user's reach the terminal", () => {
    const manifest = PRIVILEGED.replace("name: web", 'name: "w\\e[2J\\nb"').replace(
      "name: app",
      'name: "a\\e[31m\u202e"',
    );
    const text = report(manifest, ["--select", "privileged-container"]);
    expect(text).toContain('container "a\\u001b[31m\\u202e"');
    expect(text).toContain("in Pod shop/w\\u001b[2J\\nb");
  });

  it("underlines the right cells after wide characters, and cuts a long line", () => {
    const manifest = `${POD}    - {args: [${"a".repeat(500)}], name: 日本, securityContext: {privileged: true}}\n`;
    const [, code, carets] = /\| (….*)\n *\| ( *\^+)/.exec(report(manifest, ["--select", "privileged-container"]));
    expect(code.length).toBeLessThan(110);
    expect(carets).toBe(`${" ".repeat(code.indexOf("true") + 2)}^^^^`);
  });
});

describe("a secret is never shown", () => {
  const SECRET = "hunter2Zq9";
  const beside = (lines: string) => `${POD}    - name: app\n${lines}\n      image: app\n`;

  it.each([
    ["in an env value", beside(`      env:\n        - name: DB_PASSWORD\n          value: ${SECRET}`)],
    ["in a flow map", beside(`      env: [{value: "${SECRET}", name: API_TOKEN}]`)],
    ["in a URL", beside(`      env: [{name: DB, value: "postgres://me:${SECRET}@db/shop"}]`)],
    ["in a flag", beside(`      args: [--password=${SECRET}, --token, ${SECRET}]`)],
    ["in a script", beside(`      args:\n        - |\n          export PASSWORD=${SECRET}\n          run ${SECRET}`)],
    ["in a comment", beside(`      # password: ${SECRET}\n      tty: true # ${SECRET}`)],
    ["behind an anchor", beside(`      workingDir: &it ${SECRET}\n      env: [{name: PASSWORD, value: *it}]`)],
    ["under a repeated key", `apiVersion: v1\nkind: Secret\nstringData:\n  a: ${SECRET}\n  a: ${SECRET}\n`],
    ["in a Secret", `apiVersion: v1\nkind: Secret\ndata: {a: ${SECRET}}\nmetadata: {name: a, namespace: default}\n`],
    [
      "in a private key",
      `apiVersion: v1\nkind: ConfigMap\ndata:\n  a: "-----BEGIN PRIVATE KEY-----\\n${SECRET.repeat(7)}"\n`,
    ],
    [
      "in the next object of a line",
      `{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"Secret","data":{"a":"${SECRET}"}},{"apiVersion":"v1","kind":"Pod"}]}`,
    ],
  ])("%s", (_name, manifest) => {
    const text = report(manifest, ["--select", "all"]);
    expect(text).toContain("^");
    expect(text).not.toContain(SECRET);
    expect(report(manifest, ["--select", "all", "--format", "json"])).not.toContain(SECRET);
  });

  it("whichever rules run", () => {
    const text = report(beside(`      env: [{name: PASSWORD, value: ${SECRET}}]`), ["--select", "image-tag-latest"]);
    expect(text).toContain("value: ********");
  });
});

describe("the progress line", () => {
  function writesAt(times: number[], isTTY: boolean) {
    const written = [];
    let now = 0;
    const progress = new Progress({ isTTY, columns: 80, write: (text) => written.push(text) > 0 }, () => now);
    for (now of times) progress.show(() => `at ${now}`);
    progress.clear();
    return written.map((text) => text.replace("\r\x1b[K", ""));
  }

  it("appears on a terminal after a second, and is cleared", () => {
    expect(writesAt([500, 1000, 1050, 1200], true)).toEqual(["at 1000", "at 1200", ""]);
  });

  it("shows a wait in place of other word, until that is over", () => {
    const written = [];
    let now = 0;
    const progress = new Progress({ isTTY: true, columns: 80, write: (text) => written.push(text) > 0 }, () => now);
    for (now of [1000, 1200, 2000]) progress.show(() => `at ${now}`, now === 1000);
    expect(written.map((text) => text.slice(-4))).toEqual(["1000", "2000"]);
  });

  it("stays away from quick runs and from logs", () => {
    expect([writesAt([999], true), writesAt([5000], false)]).toEqual([[], []]);
  });
});
