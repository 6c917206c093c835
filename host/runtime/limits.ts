/** Limits the time and memory of a module that is not built in. */
import { type Context, createContext, Script } from "node:vm";
import { errorCode, UserError } from "../util/errors.ts";

const MIB = 2 ** 20;

/** One call may take so long, unless wardpack.yaml gives a `timeout`. */
export const DEFAULT_SECONDS = 5;
export const MOST_POLICY_MEMORY: number = 512 * MIB;
/** A module that wardpack built holds the whole input. */
export const MOST_CHECKER_MEMORY: number = 2048 * MIB;
/** This limits a reply, and the payload of a host call. */
export const LARGEST_MESSAGE: number = 16 * MIB;

export function inMib(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

/** A module was stopped at a limit. Its instance is of no more use. */
export class LimitError extends UserError {
  /** `reason` completes a sentence that starts with "it". */
  constructor(
    label: string,
    readonly limit: "time" | "memory" | "size",
    readonly reason: string,
  ) {
    super(`${label} ${reason}`);
  }
}

let runner: { script: Script; context: Context } | undefined;

/** Only V8 can end a loop in WASM, and `vm` is how it is asked to. The sandbox is WASM's, not `vm`'s. */
export function withinTime<T>(label: string, seconds: number, work: () => T): T {
  // Each limit starts a thread, so one within another is left to the outer.
  if (runner?.context.work) return work();
  runner ??= { script: new Script("work()"), context: createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: Math.ceil(seconds * 1000), displayErrors: false });
  } catch (error) {
    if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new LimitError(label, "time", `was stopped after running for ${Number(seconds.toFixed(2))} s`);
  } finally {
    runner.context.work = undefined;
  }
}
