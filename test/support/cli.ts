import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { packageRoot } from "../../host/installation.ts";

export const COMMAND = join(packageRoot, "dist/wardpack.cjs");

interface Options {
  cwd?: string;
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
}

/** Runs the built command. */
export function wardpack(args: string[], { env, ...options }: Options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    // Node reads extra certificates as it starts, which can take as long as the command itself.
    env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined, NODE_EXTRA_CA_CERTS: undefined, ...env },
    ...options,
  });
  return { status, stdout, stderr };
}

/** The JSON report of `wardpack check`, with its exit status. */
export function checkJson(args: string[], options: Options = {}) {
  const { status, stdout, stderr } = wardpack(["check", "--format", "json", ...args], options);
  if (stdout === "") throw new Error(stderr);
  return { status, ...JSON.parse(stdout) };
}

/** A folder with these files, removed when the test ends. */
export function folderWith(files: Record<string, string | Buffer>) {
  const folder = mkdtempSync(join(tmpdir(), "wardpack-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}
