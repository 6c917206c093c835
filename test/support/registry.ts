/** A real, throwaway OCI registry on loopback, over plain HTTP. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { missingPrograms } from "./programs.ts";
import { freePorts, LOOPBACK, startProgram } from "./servers.ts";

const START_TIMEOUT_MS = 60_000;

/** Why a test that needs a registry has to skip, or undefined. */
export const missingRegistry = missingPrograms("docker-registry");

export const REGISTRY_USER = { username: "publisher", password: "open sesame: 42" };
/** The registry reads bcrypt only, which Node cannot make. */
const PASSWORD_HASH = "$2y$04$wardpacktestsaltwardpeO.vLygFaE8agy2hGfMG6h9vkz9L6i.K";

export interface Registry {
  /** HOST:PORT. */
  address: string;
  /** For `--sources-path`, which lets kwctl and policy-server pull without TLS. */
  sourcesFile: string;
  stop(): Promise<void>;
}

/** With `htpasswd`, it serves only REGISTRY_USER. */
export async function startRegistry(access: "anonymous" | "htpasswd" = "anonymous"): Promise<Registry> {
  const [port] = await freePorts(1);
  const address = `${LOOPBACK}:${port}`;
  const folder = mkdtempSync(join(tmpdir(), "wardpack-registry-"));
  const write = (name: string, contents: string) => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
  const users = write("htpasswd", `${REGISTRY_USER.username}:${PASSWORD_HASH}\n`);
  const config = {
    version: "0.1",
    storage: { filesystem: { rootdirectory: join(folder, "storage") } },
    http: { addr: address },
    ...(access === "htpasswd" && { auth: { htpasswd: { realm: "test", path: users } } }),
  };
  // Variables named REGISTRY_* would override the configuration.
  const env = { PATH: process.env.PATH };
  const server = startProgram(folder, "docker-registry", ["serve", write("config.yml", JSON.stringify(config))], env);
  const stop = async () => {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  };

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await fetch(`http://${address}/`).catch(() => undefined))?.ok) {
    if (server.hasEnded() || Date.now() > deadline) {
      const log = server.describe();
      await stop();
      throw new Error(log);
    }
    await sleep(50);
  }
  return { address, sourcesFile: write("sources.yml", JSON.stringify({ insecure_sources: [address] })), stop };
}
