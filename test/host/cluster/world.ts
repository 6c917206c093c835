/** A real cluster with real workload controllers, and ways to fill and read it. */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll } from "vitest";
import { COMMAND, folderWith } from "../../support/cli.ts";
import { type Cluster, missingCluster, startCluster } from "../../support/cluster.ts";
import { send } from "../../support/live-objects.ts";
import { collectionOf, type Manifest } from "../../support/manifests.ts";
import { missingPrograms } from "../../support/programs.ts";
import { runProgram, sealedEnv } from "../../support/sealed.ts";
import { startProgram } from "../../support/servers.ts";

export const missingWorld = [missingCluster, missingPrograms("kube-controller-manager")];

const RBAC = "rbac.authorization.k8s.io";

export function useWorld() {
  let cluster: Cluster;
  let controllers: ReturnType<typeof startProgram>;
  beforeAll(async () => {
    cluster = await startCluster();
    controllers = startProgram(dirname(cluster.kubeconfig), "kube-controller-manager", [
      `--kubeconfig=${cluster.kubeconfig}`,
      "--controllers=deployment,replicaset,statefulset,job",
      "--secure-port=0",
      "--leader-elect=false",
    ]);
  });
  afterAll(async () => {
    await controllers?.stop();
    await cluster?.stop();
  });

  async function create(...objects: Manifest[]) {
    const created = [];
    for (const object of objects) created.push(await send(cluster, "POST", collectionOf(object), object));
    return created;
  }

  return {
    get cluster() {
      return cluster;
    },
    create,

    /** Waits until the controllers have made so many. */
    async podsOf(namespace: string, count: number) {
      for (;;) {
        const { body } = await cluster.request<{ items: object[] }>("GET", `/api/v1/namespaces/${namespace}/pods`);
        if (body.items.length >= count) return body.items;
        if (controllers.hasEnded()) throw new Error(controllers.describe());
        await sleep(100);
      }
    },

    /** Lets a user read these resources of a namespace, and nothing else. */
    async allow(user: string, namespace: string, resources: string[]) {
      const head = { apiVersion: `${RBAC}/v1`, metadata: { name: user, namespace } };
      await create(
        { ...head, kind: "Role", rules: [{ apiGroups: ["*"], resources, verbs: ["get", "list"] }] },
        {
          ...head,
          kind: "RoleBinding",
          roleRef: { kind: "Role", name: user },
          subjects: [{ kind: "User", name: user }],
        },
      );
    },

    /** `files` lie in the folder that `DIR` stands for in `args`. */
    async run(
      args: string[],
      {
        files = {},
        as = undefined,
        namespace = undefined,
        env = undefined,
        folder = folderWith({ "wardpack.yaml": "", ...files }),
      } = {},
    ) {
      const config = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
      config.users[0].user.as = as;
      config.contexts[0].context.namespace = namespace;
      const typed = [...args.map((arg) => arg.replace("DIR", folder)), "--config", join(folder, "wardpack.yaml")];
      const environment = env ?? sealedEnv(folderWith({ config: JSON.stringify(config) }));
      const outcome = await runProgram(process.execPath, [COMMAND, ...typed], environment);
      return { ...outcome, ...(outcome.stdout.startsWith('{"version"') && JSON.parse(outcome.stdout)) };
    },
  };
}

export function brief(findings: { rule: string; file: string }[]) {
  return findings.map(({ rule, file }) => `${rule} ${file}`);
}
