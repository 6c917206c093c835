/** What becomes of the file itself, also when things go wrong. */

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  chownSync,
  linkSync,
  lstatSync,
  readdirSync,
  statSync,
  symlinkSync,
  watch,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Draft } from "../../../../host/fix/drafts/draft.ts";
import { saveAll } from "../../../../host/fix/drafts/save.ts";
import { Disk } from "../../../../host/system/disk.ts";
import { COMMAND, checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";
import { checker } from "../../../support/yaml-readers.ts";
import { add, replace } from "./editing.ts";
import { contentsOf, obstaclesIn, pod, read, renamed } from "./fixtures.ts";

const IS_ROOT = process.getuid?.() === 0;
const NOBODY = 65534;
const FIX = [COMMAND, "check", "--fix", "--format", "json"];

describe("a fixed file", () => {
  it("keeps its mode and owner, and one with nothing to fix is not touched", () => {
    const cwd = folderWith({ "a.yaml": pod(), "b.yaml": renamed(pod("", "b")) });
    chmodSync(join(cwd, "a.yaml"), 0o766);
    if (IS_ROOT) chownSync(join(cwd, "a.yaml"), NOBODY, NOBODY);
    const [{ mode, uid, gid }, { ino, mtimeMs }] = [statSync(join(cwd, "a.yaml")), statSync(join(cwd, "b.yaml"))];
    wardpack(["check", "--fix"], { cwd });
    expect(contentsOf(cwd)).toEqual({ "a.yaml": renamed(pod()), "b.yaml": renamed(pod("", "b")) });
    expect(statSync(join(cwd, "a.yaml"))).toMatchObject({ mode, uid, gid });
    expect(statSync(join(cwd, "b.yaml"))).toMatchObject({ ino, mtimeMs });
  });

  it("stays behind its symbolic link", () => {
    const cwd = folderWith({ "real/a.yaml": pod() });
    symlinkSync("real/a.yaml", join(cwd, "link.yaml"));
    wardpack(["check", "--fix", "link.yaml"], { cwd });
    expect([lstatSync(join(cwd, "link.yaml")).isSymbolicLink(), read(cwd, "real/a.yaml")]).toEqual([
      true,
      renamed(pod()),
    ]);
  });
});

describe("a file is left", () => {
  it("if it has another hard link", () => {
    const cwd = folderWith({ "a.yaml": pod() });
    linkSync(join(cwd, "a.yaml"), join(cwd, "copy.txt"));
    expect(obstaclesIn(checkJson(["--fix"], { cwd }))).toEqual([expect.stringContaining("hard links")]);
    expect(read(cwd, "a.yaml")).toBe(pod());
  });

  it.each([
    ["a.yaml", 0o444, "the file is read-only"],
    ["a.yaml", 0o464, "the file is read-only"],
    [".", 0o555, "the file's folder is read-only"],
  ])("if %s has the mode %i, also by root", (path, mode, obstacle) => {
    const cwd = folderWith({ "a.yaml": pod() });
    chmodSync(join(cwd, path), mode);
    const report = checkJson(["--fix"], { cwd });
    chmodSync(cwd, 0o700);
    expect([obstaclesIn(report), read(cwd, "a.yaml")]).toEqual([[obstacle], pod()]);
  });
});

describe("a draft", () => {
  const draftOf = (text) => {
    const cwd = folderWith({ "a.yaml": text });
    const [disk, file] = [new Disk(), join(cwd, "a.yaml")];
    disk.read(file);
    return { cwd, open: () => new Draft(file, disk, true) };
  };
  const finding = (rule, operation) => ({
    rule,
    object: {},
    written: { span: { start: 0 } },
    fix: { patch: JSON.stringify([operation]) },
  });

  it.each(["before", "after"])("does not overwrite what another wrote %s it was opened", async (when) => {
    const { cwd, open } = draftOf("a: 1\n");
    if (when === "before") writeFileSync(join(cwd, "a.yaml"), "a: 3\n");
    const draft = open();
    draft.revise([finding("rule", replace("/a", 2))], checker);
    writeFileSync(join(cwd, "a.yaml"), "a: 3\n");
    expect(await saveAll([draft])).toMatchObject([
      { message: expect.stringContaining("something else changed the file") },
    ]);
    expect(contentsOf(cwd)).toEqual({ "a.yaml": "a: 3\n" });
  });

  it("does without the fixes of a rule that never ends", () => {
    const draft = draftOf("a: 1\nl: [x]\n").open();
    const find = () => [
      finding("endless", add("/l/-", "x")),
      ...(draft.bytes.includes("a: 1") ? [finding("sound", replace("/a", 2))] : []),
    ];
    let findings = find();
    while (draft.revise(findings, checker)) findings = find();
    expect(draft.bytes.toString()).toBe("a: 2\nl: [x]\n");
    expect(obstaclesIn({ findings })).toEqual([expect.stringContaining("do not come to an end")]);
  });
});

describeUnless([missingPrograms("python3", "cp")], "a file's ACL", () => {
  it("stays, with its other extended attributes", ({ skip }) => {
    const cwd = folderWith({ "a.yaml": pod() });
    const python = (code: string) => spawnSync("python3", ["-c", `import os; ${code}`], { cwd, encoding: "utf8" });
    // This is user::rw-, user:65534:rw-, group::---, mask::rw-, other::--- as the kernel stores it.
    const acl = "02000000 01000600ffffffff 02000600feff0000 04000000ffffffff 10000600ffffffff 20000000ffffffff";
    const attributes = `{"system.posix_acl_access": bytes.fromhex("${acl}"), "user.team": b"shop"}`;
    const { status } = python(`[os.setxattr("a.yaml", *each) for each in ${attributes}.items()]`);
    skip(status !== 0, "this system has no POSIX ACLs");
    wardpack(["check", "--fix"], { cwd });
    expect(contentsOf(cwd)).toEqual({ "a.yaml": renamed(pod()) });
    const kept = python(`print(all(os.getxattr("a.yaml", name) == value for name, value in ${attributes}.items()))`);
    expect(kept.stdout).toBe("True\n");
  });
});

describeUnless([missingPrograms("sh")], "with no room to write", () => {
  it("the file stays whole, the others are mended, and the run says so", () => {
    const large = pod() + "# filling\n".repeat(2000);
    const cwd = folderWith({ "a.yaml": large, "b.yaml": pod("", "b") });
    const limited = ["-c", 'ulimit -f 8 && exec "$@"', "sh", process.execPath, ...FIX];
    const { status, stdout } = spawnSync("sh", limited, { cwd, encoding: "utf8" });
    const report = JSON.parse(stdout);
    expect(contentsOf(cwd)).toEqual({ "a.yaml": large, "b.yaml": renamed(pod("", "b")) });
    expect([status, obstaclesIn(report)]).toEqual([2, ["the file could not be written"]]);
    expect(report).toMatchObject({
      errors: [{ file: "a.yaml", message: expect.stringContaining("cannot write its fixes") }],
      fixed: [{ file: "b.yaml" }],
    });
    const text = spawnSync("sh", [...limited, "--format", "text"], { cwd, encoding: "utf8" }).stdout;
    expect(text.match(/^Could not .*/gm)).toEqual(["Could not write the fixes of 1 file."]);
  });
});

describe("a run that is stopped while it writes", () => {
  const files = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`${index}.yaml`, pod("", `p${index}`)]));
  const mended = Object.fromEntries(Object.entries(files).map(([file, text]) => [file, renamed(text)]));

  async function stopped(signal) {
    const cwd = folderWith(files);
    const child = spawn(process.execPath, FIX, { cwd, stdio: "ignore" });
    const watcher = watch(cwd, () => {
      watcher.close();
      child.kill(signal);
    });
    await once(child, "exit");
    watcher.close();
    for (const file of Object.keys(files)) expect([files[file], mended[file]]).toContain(read(cwd, file));
    return cwd;
  }

  it("by SIGKILL leaves every file whole, and the next run finishes the work", async () => {
    const cwd = await stopped("SIGKILL");
    wardpack(["check", "--fix"], { cwd });
    expect(contentsOf(cwd)).toEqual(mended);
  });

  it("by Ctrl-C leaves no temporary file either", async () => {
    expect(readdirSync(await stopped("SIGINT")).sort()).toEqual(Object.keys(files).sort());
  });

  it("has its temporary file removed by the next, which spares that of a run in progress", () => {
    const [dead, live] = [spawnSync(process.execPath, ["-e", ""]).pid, process.pid].map(
      (id) => `.wardpack-${id}-0123abcd.tmp`,
    );
    const cwd = folderWith({ "a.yaml": pod(), [dead]: "apiVer", [live]: "apiVer" });
    expect(wardpack(["check", "--fix"], { cwd }).status).toBe(0);
    expect(readdirSync(cwd).sort()).toEqual([live, "a.yaml"]);
  });
});
