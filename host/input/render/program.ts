/** Runs Helm or Kustomize, with no shell. */
import { execFile } from "node:child_process";
import { causeOf, errorCode } from "../../errors.ts";
import { LARGEST_FILE } from "../read.ts";

const LONGEST_SECONDS = 300;

export type Outcome =
  | { status: "done"; output: Buffer }
  /** `complaint` is the program's own text, and may hold secrets. */
  | { status: "failed"; complaint: string }
  | { status: "missing" };

function complaintOf(error: Error & { killed?: boolean; signal?: string | null }, printed: string): string {
  const code = errorCode(error);
  if (code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return "its output is larger than the limit of 256 MiB";
  if (error.killed) return `it took longer than the limit of ${LONGEST_SECONDS} seconds`;
  // Node's own message repeats the arguments.
  if (typeof code === "string") return `it could not be started: ${code === "EACCES" ? causeOf(error) : code}`;
  return printed.trim() || `it ended with ${error.signal ?? `status ${code}`}`;
}

export function runProgram(program: string, args: string[], env: NodeJS.ProcessEnv): Promise<Outcome> {
  const options = {
    encoding: "buffer",
    env: { ...process.env, ...env },
    maxBuffer: LARGEST_FILE,
    timeout: LONGEST_SECONDS * 1000,
    killSignal: "SIGKILL",
  } as const;
  return new Promise((finish) => {
    try {
      const child = execFile(program, args, options, (error, output, printed) => {
        if (!error) finish({ status: "done", output });
        else if (errorCode(error) === "ENOENT") finish({ status: "missing" });
        else finish({ status: "failed", complaint: complaintOf(error, printed.toString()) });
      });
      child.stdin?.end();
    } catch (error) {
      finish({ status: "failed", complaint: complaintOf(error as Error, "") });
    }
  });
}
