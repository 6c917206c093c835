import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Arguments } from "../../../host/cli/flags/command.ts";
import { reportOptionsIn } from "../../../host/cli/flags/report.ts";
import { FORMATS } from "../../../host/report/formats.ts";
import { planOutputs } from "../../../host/report/plan.ts";
import { standardError, standardOutput } from "../../../host/report/streams.ts";
import { COMMAND, folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";
import { BROKEN, check, FAULTY, FORMAT_NAMES, SOUND } from "./support.ts";

const read = (cwd: string, file: string) => readFileSync(join(cwd, file), "utf8");
const FRAME = "--> web.yaml:9:21";

describe("--output", () => {
  it("writes the --format report to the file, and text to the terminal", () => {
    const cwd = folderWith({ "web.yaml": FAULTY });
    const [text, sarif] = [check(cwd), check(cwd, ["--format", "sarif"])];
    expect(check(cwd, ["--format", "sarif", "--output", "out"])).toEqual(text);
    expect(read(cwd, "out")).toBe(sarif.stdout);
    expect(readdirSync(cwd)).toEqual(["out", "web.yaml"]);
  });

  it("adds a report for each FORMAT=FILE, and leaves standard output to --format", () => {
    const cwd = folderWith({ "web.yaml": FAULTY });
    const outputs = FORMAT_NAMES.flatMap((name) => ["--output", `${name}=a=${name}`]);
    expect(check(cwd, ["--format", "github", ...outputs]).stdout).toBe(read(cwd, "a=github"));
    for (const name of FORMAT_NAMES) expect(read(cwd, `a=${name}`)).toBe(check(cwd, ["--format", name]).stdout);
  });

  it("goes by the file's extension where no format is named", () => {
    const cwd = folderWith({ "web.yaml": FAULTY });
    const files = { "a.sarif": '"runs"', "a.json": '"findings"', "a.xml": "<testsuites", "a.log": FRAME };
    check(
      cwd,
      Object.keys(files).map((file) => `--output=${file}`),
    );
    for (const [file, mark] of Object.entries(files)) expect(read(cwd, file)).toContain(mark);
  });

  it("gives a text file the errors too, and no colour", () => {
    const cwd = folderWith({ "web.yaml": FAULTY, "bad.yaml": BROKEN });
    expect(check(cwd, ["--output", "log"], { env: { FORCE_COLOR: "1" } }).stdout).toContain("\x1b[");
    expect(read(cwd, "log")).toMatch(/--> web.yaml.*^error: bad.yaml.*^Found/ms);
    expect(read(cwd, "log")).not.toContain("\x1b");
  });

  it.each(["json", "sarif", "gitlab"])("replaces an earlier %s report that lies among the input", (format) => {
    const cwd = folderWith({ "web.yaml": FAULTY });
    const run = () => check(cwd, ["--format", format, "--output", "report.json"]);
    expect([run(), run()]).toMatchObject([{ status: 1 }, { status: 1, stderr: "" }]);
  });

  it("writes through a link, and keeps the mode", () => {
    const cwd = folderWith({ "web.yaml": FAULTY, "kept/old": "old" });
    chmodSync(join(cwd, "kept/old"), 0o640);
    for (const name of ["old", "new"]) symlinkSync(`kept/${name}`, join(cwd, name));
    check(cwd, ["--output", "old", "--output", "new"]);
    expect(["old", "new"].map((name) => lstatSync(join(cwd, name)).isSymbolicLink())).toEqual([true, true]);
    expect(read(cwd, "kept/old")).toContain(FRAME);
    expect(read(cwd, "kept/new")).toContain(FRAME);
    expect(statSync(join(cwd, "kept/old")).mode & 0o777).toBe(0o640);
  });

  it.each(["-", "/dev/stdout"])("moves the log to standard error when the report goes to %s", (path) => {
    const { stdout, stderr } = check(folderWith({ "web.yaml": FAULTY }), ["--format", "json", "--output", path]);
    expect(JSON.parse(stdout).findings).toHaveLength(2);
    expect(stderr).toContain(FRAME);
  });

  it("spares the baseline that a wardpack.yaml in a folder below names", () => {
    const cwd = folderWith({ "shop/web.yaml": FAULTY, "shop/wardpack.yaml": "baseline: known\n" });
    check(cwd, ["shop", "--write-baseline", "shop/known"]);
    const before = read(cwd, "shop/known");
    const { status, stderr } = check(cwd, [".", "--output", "shop/known"]);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("this run uses it") });
    expect(read(cwd, "shop/known")).toBe(before);
  });

  it("spares the baseline that wardpack.yaml names", () => {
    const cwd = folderWith({ "web.yaml": FAULTY, "wardpack.yaml": "baseline: known\n" });
    check(cwd, ["--write-baseline", "known"]);
    expect(check(cwd, ["--output", "known"]).stderr).toContain("this run uses it");
  });

  const FILES = {
    "web.yaml": FAULTY,
    "pod.txt": SOUND,
    "deploy/a.yml": SOUND,
    "deploy/a.json": '{"apiVersion": "v1", "kind": "ConfigMap"}',
    "wardpack.yaml": "failOn: error\n",
  };

  it.each([
    [["--output", "gone/a"], "cannot write the report to gone/a: its folder does not exist"],
    [["--output", "web.yaml/a"], "its folder does not exist"],
    [["--output", "deploy"], "it is a folder"],
    [["--output", "new/"], "it is a folder"],
    [["--output", "web.yaml"], "it may hold manifests"],
    [["--output", "sarif=deploy/a.yml", "deploy"], "it may hold manifests"],
    [["--output", "deploy/a.json"], "it may hold manifests"],
    [["--output", "wardpack.yaml"], "it may hold manifests"],
    [["--output", "link"], "it may hold manifests"],
    [["--output", "./pod.txt", "pod.txt"], "this run uses it"],
    [["--output", "twin", "pod.txt"], "this run uses it"],
    [["--output", "pod.txt", "--crd", "pod.txt"], "this run uses it"],
    [["--output", "known", "--write-baseline", "known"], "this run uses it"],
    [["--output", "sarf=a"], 'not "sarf"; did you mean "sarif"?'],
    [["--output", "sarif="], "needs a file after the ="],
    [["--output", "sarif=a", "--output", "junit=./a"], "names ./a for two reports"],
    [["--format", "json", "--output", "junit=-"], "both ask for standard output"],
    [["--format", "junit", "--statistics"], "--statistics has no use with --format junit"],
  ])("refuses %j before any work", (args, message) => {
    const cwd = folderWith(FILES);
    symlinkSync("web.yaml", join(cwd, "link"));
    linkSync(join(cwd, "pod.txt"), join(cwd, "twin"));
    const before = readdirSync(cwd, { recursive: true });
    expect(check(cwd, args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
    expect(readdirSync(cwd, { recursive: true })).toEqual(before);
    for (const [file, text] of Object.entries(FILES)) expect(read(cwd, file)).toBe(text);
  });
});

describe("standard output", () => {
  it.each([
    [{ diff: [""] }, ["a.yaml"], "stderr"],
    [{ fix: [""] }, ["a.yaml", "-"], "stderr"],
    [{ diff: [""], format: ["json"], output: ["-"] }, [], "stderr"],
    [{ fix: [""] }, ["a.yaml"], "stdout"],
    [{}, ["-"], "stdout"],
  ])("is left to a diff or a fixed text: %j %j", (flags, paths, stream) => {
    const outputs = planOutputs(reportOptionsIn(new Arguments(paths, new Map(Object.entries(flags))), FORMATS));
    expect(
      outputs.map(({ destination }) => destination === { stdout: standardOutput, stderr: standardError }[stream]),
    ).toEqual([true]);
  });
});

describe.each(FORMAT_NAMES)("unreadable input in %s", (format) => {
  it("is in the report, and the log names it", () => {
    const cwd = folderWith({ "web.yaml": FAULTY, "bad.yaml": BROKEN });
    const { status, stdout, stderr } = check(cwd, ["--format", format, "--output", `${format}=report`]);
    expect(status).toBe(2);
    expect(read(cwd, "report")).toContain("bad.yaml");
    expect(["json", "github"].includes(format) ? stdout : stderr).toContain("bad.yaml");
  });
});

describeUnless([missingPrograms("bash", "head", "cat", "mkfifo")], "in a shell", () => {
  function shell(script: string, copies = 1) {
    const cwd = folderWith({ "web.yaml": Array(copies).fill(FAULTY).join("---\n"), old: "old" });
    const whole = `check() { "$0" "$COMMAND" check "$@"; }; ${script}`;
    const env = { ...process.env, COMMAND };
    return { cwd, ...spawnSync("bash", ["-c", whole, process.execPath], { cwd, env, encoding: "utf8" }) };
  }

  it.each([
    ["a named pipe", "mkfifo pipe; cat pipe & check --output json=pipe >/dev/null; wait"],
    ["a substituted process", "check --output json=/dev/fd/3 3> >(cat) >/dev/null"],
    ["the file that standard output goes to", "check --format json --output out >out; cat out"],
  ])("a report flows into %s", (_name, script) => {
    expect(JSON.parse(shell(script).stdout).summary.error).toBe(1);
  });

  it.each([
    ...FORMAT_NAMES.map((format) => `check --format ${format} | head -c 1`),
    "check --output json=/dev/fd/3 3>&1 >/dev/null | head -c 1",
  ])("a closed pipe changes no verdict: %s", (script) => {
    expect(shell(`${script}; exit $PIPESTATUS`, 1000)).toMatchObject({ status: 1, stderr: "" });
  });

  it("nor does a closed standard error, and the files are whole", () => {
    const { status, cwd } = shell("check . gone.yaml --output a.json 2>&1 | head -c 1; exit $PIPESTATUS", 1000);
    expect(status).toBe(2);
    expect(JSON.parse(read(cwd, "a.json")).summary.error).toBe(1000);
  });

  it("a write that fails leaves the earlier file, and the log is still printed", () => {
    const { status, stdout, stderr, cwd } = shell("ulimit -f 8; check --output json=old --output junit=new", 100);
    expect({ status, stderr }).toEqual({
      status: 2,
      stderr: expect.stringContaining("cannot write the report to old"),
    });
    expect(stdout).toContain("Found 100 errors");
    expect([read(cwd, "old"), existsSync(join(cwd, "new"))]).toEqual(["old", false]);
    expect(readdirSync(cwd)).toEqual(["old", "web.yaml"]);
  });

  it("a report does not replace what standard input reads", () => {
    expect(shell("check - --output old <old").stderr).toContain("this run uses it");
  });
});
