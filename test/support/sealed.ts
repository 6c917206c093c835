/** Runs programs that read a kubeconfig. */
import { execFile } from "node:child_process";

/** An environment in which no default leads to a cluster or a proxy of the machine's. */
export function sealedEnv(home: string, env: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, HOME: home, KUBECONFIG: `${home}/config`, ...env };
}

/** Unlike spawnSync, it lets this process's servers answer meanwhile. */
export function runProgram(program: string, args: string[], env: NodeJS.ProcessEnv) {
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(program, args, { env, maxBuffer: 2 ** 28 }, (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin?.end();
  });
}
