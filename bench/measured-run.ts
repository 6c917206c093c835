/** Runs the command, and says what it and its programs took. It needs Linux, which tells the time of child processes. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { COMMAND } from "./command.ts";

const TICK_MS = 10;
const TELLER = `data:text/javascript,import{readFileSync as r}from"node:fs";process.on("exit",()=>console.error("stat",process.resourceUsage().maxRSS,r("/proc/self/stat","utf8")))`;

export interface MeasuredRun {
  stdout: string;
  ms: number;
  /** These two are processor time. */
  ownMs: number;
  programsMs: number;
  /** This is the most that wardpack itself held. */
  megabytes: number;
}

/** `home` holds the cache, and keeps the user's settings for Helm out. */
export function measuredRun(args: string[], cwd: string, home: string, env: NodeJS.ProcessEnv = {}): MeasuredRun {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, ["--import", TELLER, COMMAND, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, WARDPACK_CACHE: join(home, "cache"), ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const ms = performance.now() - start;
  const [, kilobytes, stat] = /^stat (\d+) .*\) (.*)/m.exec(stderr) ?? [];
  if (!stat || stdout === "") throw new Error(`the run failed: ${stderr}`);
  const [user = 0, system = 0, childUser = 0, childSystem = 0] = stat.split(" ").slice(11).map(Number);
  const [ownMs, programsMs] = [(user + system) * TICK_MS, (childUser + childSystem) * TICK_MS];
  return { stdout, ms, ownMs, programsMs, megabytes: Number(kilobytes) / 1024 };
}

export function inEmptyFolder<T>(use: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "wardpack-bench-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
