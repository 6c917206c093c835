/** Runs Helm, Kustomize or Git, with no shell. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, totalmem } from "node:os";
import { isatty } from "node:tty";
import pLimit from "p-limit";
import { causeOf, errorCode, orElse } from "../util/errors.ts";
import { once as lazily } from "../util/once.ts";
import { LARGEST_FILE } from "../workspace/workspace.ts";
import { onInterrupt } from "./cleanup.ts";

const LONGEST_SECONDS = 300;

export type ProgramResult =
  | { status: "done"; output: Buffer }
  /** `complaint` is the program's own text, and may hold secrets. */
  | { status: "failed"; complaint: string }
  | { status: "missing" };

const cores = lazily(() => pLimit(availableParallelism()));

/**
 * With Go's default, Helm and Kustomize spend a third of their time on collecting garbage. The limit is a soft one, near
 * which they collect more often again, so that together they aim at no more than half the memory.
 */
const goSettings = lazily((): NodeJS.ProcessEnv => {
  const memory = Math.min(process.constrainedMemory() || Infinity, totalmem());
  const { GOGC = "400", GOMEMLIMIT = String(Math.floor(memory / 2 / availableParallelism())) } = process.env;
  return { GOGC, GOMEMLIMIT };
});

/** Waits for a free core, since more jobs than cores are under way while some wait for a download. */
export function runProgram(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<ProgramResult> {
  return cores()(() => runAtOnce(program, args, { ...goSettings(), ...env }, signal));
}

/** `signal` ends the program, and its reason becomes the complaint. */
export async function runAtOnce(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<ProgramResult> {
  // A group of its own lets git and plugins be ended with it. On a terminal Ctrl-C does that, and ssh may have to prompt.
  const detached = process.platform !== "win32" && ![0, 1, 2].some(isatty);
  let kill = (): void => {};
  let excess: string | undefined;
  const stop = (cause: string): void => {
    excess ??= cause;
    kill();
  };
  signal?.addEventListener("abort", () => stop(signal.reason));
  const release = onInterrupt(() => kill());
  const timer = setTimeout(stop, LONGEST_SECONDS * 1000, `it took longer than the limit of ${LONGEST_SECONDS} seconds`);
  try {
    const child = spawn(program, args, {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe"],
      detached,
    });
    await once(child, "spawn");
    kill = () => {
      child.stdout.destroy();
      child.stderr.destroy();
      // It may have ended by itself.
      orElse(() => process.kill((detached ? -1 : 1) * (child.pid as number), "SIGKILL"), false);
    };
    if (signal?.aborted) stop(signal.reason);
    let size = 0;
    const [output = [], printed = []] = [child.stdout, child.stderr].map((stream) => {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > LARGEST_FILE) stop("its output is larger than the limit of 256 MiB");
      });
      return chunks;
    });
    const [status, ending] = await once(child, "close");
    if (status === 0 && !excess) return { status: "done", output: Buffer.concat(output) };
    const complaint = excess ?? Buffer.concat(printed).toString().trim();
    return { status: "failed", complaint: complaint || `it ended with ${ending ?? `status ${status}`}` };
  } catch (error) {
    const code = errorCode(error);
    if (code === "ENOENT") return { status: "missing" };
    // Node's own message repeats the arguments.
    return { status: "failed", complaint: `it could not be started: ${code === "EACCES" ? causeOf(error) : code}` };
  } finally {
    clearTimeout(timer);
    await release();
  }
}
