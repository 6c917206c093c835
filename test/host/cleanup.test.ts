import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { COMMAND, folderWith } from "../support/cli.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";
import { pod } from "./check/fix/fixtures.ts";

/** It builds the user's folder. On a copy it waits for a child of its own, which holds a FIFO open while it lives. */
const KUSTOMIZE = `#!/bin/sh
case "$2" in "$TMPDIR"/*) sleep 60 > alive & wait ;; *) cat "$2/pod.yaml" ;; esac
`;

describeUnless([missingPrograms("sh", "mkfifo")], "a run that is ended during a trial build", () => {
  it.each(["SIGINT", "SIGTERM", "SIGHUP"])("dies by %s, and leaves no copy and no program", async (signal) => {
    const [bin, TMPDIR] = [folderWith({ kustomize: KUSTOMIZE }), folderWith({})];
    const cwd = folderWith({ "app/kustomization.yaml": "resources: [pod.yaml]\n", "app/pod.yaml": pod() });
    chmodSync(join(bin, "kustomize"), 0o755);
    await once(spawn("mkfifo", ["alive"], { cwd }), "exit");
    const watcher = spawn("sh", ["-c", "exec < alive; echo opened; cat"], { cwd });
    const env = { ...process.env, TMPDIR, PATH: bin + delimiter + process.env.PATH };
    const run = spawn(process.execPath, [COMMAND, "check", "--fix", "app"], { cwd, env, stdio: "ignore" });
    await once(watcher.stdout, "data");
    expect(readdirSync(TMPDIR)).toHaveLength(1);
    run.kill(signal);
    const [[, ending]] = await Promise.all([once(run, "exit"), once(watcher, "exit")]);
    expect([ending, readdirSync(TMPDIR), readFileSync(join(cwd, "app/pod.yaml"), "utf8")]).toEqual([signal, [], pod()]);
  });
});

describeUnless([missingPrograms("sh", "mkfifo")], "a run that waits for its input", () => {
  it("dies by SIGTERM, though it has a report to write", async () => {
    const cwd = folderWith({});
    await once(spawn("mkfifo", ["in.yaml"], { cwd }), "exit");
    const run = spawn(process.execPath, [COMMAND, "check", "--output", "out.json", "in.yaml"], { cwd });
    const writer = await open(join(cwd, "in.yaml"), "w");
    onTestFinished(() => writer.close());
    run.kill("SIGTERM");
    expect([await once(run, "exit"), readdirSync(cwd)]).toEqual([[null, "SIGTERM"], ["in.yaml"]]);
  });
});

it("listens only while there is something to remove, and leaves the end to a caller that listens too", () => {
  // Test files share a process, where another's temporary folder may still keep the listeners.
  const script = `
    import { existsSync } from "node:fs";
    import { temporaryFolder } from "./host/system/cleanup.ts";
    const counts = () => ["SIGINT", "SIGTERM", "SIGHUP", "exit"].map((event) => process.listenerCount(event));
    const before = counts();
    await temporaryFolder().remove();
    const removed = counts();
    const folder = temporaryFolder();
    let calls = 0;
    process.once("SIGHUP", () => calls++);
    process.emit("SIGHUP", "SIGHUP");
    console.log(JSON.stringify({ before, removed, interrupted: counts(), calls, exists: existsSync(folder.path) }));`;
  const args = ["--import", "tsx", "--input-type", "module", "--eval", script];
  const { before, ...after } = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  expect(after).toEqual({ removed: before, interrupted: before, calls: 1, exists: false });
});
