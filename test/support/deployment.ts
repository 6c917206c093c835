/** A cluster, and a registry that holds the pack: all that the deployment guide starts from. */

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { wardpack } from "./cli.ts";
import { missingCluster, startCluster } from "./cluster.ts";
import { enforce, ensure, PATIENCE, startControllerManager } from "./controller.ts";
import { CRDS } from "./live-objects.ts";
import { missingPrograms } from "./programs.ts";
import { missingRegistry, startRegistry } from "./registry.ts";
import { scaffolded } from "./scaffold.ts";
import type { startProgram } from "./servers.ts";

/** Why a test that deploys has to skip, or undefined. */
export const missingDeployment =
  missingCluster ?? missingRegistry ?? missingPrograms("policy-server", "kubectl", "openssl");

export type Deployment = Awaited<ReturnType<typeof startDeployment>>;

export async function startDeployment() {
  const [cluster, registry] = await Promise.all([startCluster(), startRegistry()]);
  const folder = mkdtempSync(join(tmpdir(), "wardpack-deployment-"));
  const env = { PATH: process.env.PATH, HOME: folder, KUBECONFIG: cluster.kubeconfig };
  const programs: ReturnType<typeof startProgram>[] = [];

  const pushed = wardpack(["push", `${registry.address}/acme`, "--format=json"], { env: { DOCKER_CONFIG: folder } });
  if (pushed.status !== 0) throw new Error(pushed.stderr);
  const pinsFile = join(folder, "pins.json");
  writeFileSync(pinsFile, pushed.stdout);

  return {
    cluster,
    registry,
    pinsFile,

    kubectl(args: string[], input?: string | object) {
      const text = typeof input === "object" ? JSON.stringify(input) : input;
      return spawnSync("kubectl", args, { env, input: text, encoding: "utf8" });
    },

    /** Scaffolds with the pushed modules, and has the cluster enforce the result. */
    enforce(flags: string[], config: string) {
      return enforce(cluster, scaffolded([`--pins=${pinsFile}`, ...flags], config), registry.sourcesFile);
    },

    async define(definitions: { metadata: { name?: string } }[]) {
      for (const definition of definitions) await ensure(cluster, CRDS, definition);
      for (const { metadata } of definitions) {
        const read = () => cluster.request<{ status: { conditions?: object[] } }>("GET", `${CRDS}/${metadata.name}`);
        await vi.waitUntil(
          async () => JSON.stringify((await read()).body.status).includes("InitialNamesAccepted"),
          PATIENCE,
        );
      }
    },

    startControllerManager(controllers: string[]) {
      programs.push(startControllerManager(cluster, controllers));
    },

    async stop() {
      await Promise.all([...programs, cluster, registry].map((running) => running.stop()));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
