/** Starts real programs as servers on loopback. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";

export const LOOPBACK = "127.0.0.1";

/** Holds them all at once, so that they differ. */
export async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

export function startProgram(folder: string, name: string, args: string[], env = process.env) {
  const logFile = join(folder, `${name}.log`);
  const log = openSync(logFile, "w");
  const child = spawn(name, args, { env, stdio: ["ignore", log, log] });
  closeSync(log);
  const kill = () => void child.kill("SIGKILL");
  process.once("exit", kill);
  let ending: string | undefined;
  const ended = once(child, "exit").then(
    ([status, signal]) => (ending = `ended with ${status ?? signal}`),
    (error) => (ending = `did not start: ${error.message}`),
  );
  return {
    pid: child.pid,
    hasEnded: () => ending !== undefined,
    hasSucceeded: () => child.exitCode === 0,
    describe: () => `${name} ${ending ?? "is running"}\n${readFileSync(logFile, "utf8").slice(-1000)}`,
    async stop() {
      process.off("exit", kill);
      kill();
      await ended;
    },
  };
}
