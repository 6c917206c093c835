/** Holds the rules about what a dry run of the object alone does not show to a real API server. */
import { spawnSync } from "node:child_process";
import { afterAll, beforeAll, expect, it } from "vitest";
import { findingsOn } from "../../host/pack/tester/tester.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { type Cluster, missingCluster, startCluster } from "../support/cluster.ts";
import { allModule } from "../support/modules.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";
import type { Manifest } from "./corpus.ts";

function hasError(rules: string[], object: Manifest, others: Manifest[], delivery?: Manifest): boolean {
  return findingsOn(
    new Checker(allModule),
    { kubernetesVersion: "1.34" },
    JSON.stringify(object),
    others,
    delivery,
  ).some(({ rule, severity }) => severity === "error" && rules.includes(rule));
}

const container = (resources: object, fields: object = {}) => ({ image: "app:1", resources, ...fields });
const pod = (containers: object[], initContainers: object[] = [], fields: object = {}) => ({
  kind: "Pod",
  spec: {
    containers: containers.map((own, index) => ({ name: `app${index}`, ...own })),
    initContainers: initContainers.map((own, index) => ({ name: `init${index}`, ...own })),
    ...fields,
  },
});
const claim = (storage: string, storageClassName?: string) => ({
  kind: "PersistentVolumeClaim",
  spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage } }, storageClassName },
});
const range = (...limits: object[]) => ({ kind: "LimitRange", spec: { limits } });
const quota = (hard: object, fields: object = {}) => ({ kind: "ResourceQuota", spec: { hard, ...fields } });

const HALF = { requests: { cpu: "500m", memory: "512Mi" }, limits: { cpu: "500m", memory: "512Mi" } };
const USERS = [
  pod([container({})]),
  pod([container({})], [], { activeDeadlineSeconds: 60 }),
  pod([container({ requests: { cpu: "50m" } })]),
  pod([container({ requests: { cpu: "750m" } })]),
  pod([container({ limits: { cpu: 2, memory: "2Gi" } })]),
  pod([container({ requests: { cpu: "100m" }, limits: { cpu: 1 } })]),
  pod([container({ limits: { "example.com/gpu": 2 } })]),
  pod([container(HALF)], [], { priorityClassName: "system-cluster-critical" }),
  pod([container(HALF), container(HALF)]),
  pod([container(HALF), container(HALF), container(HALF)]),
  pod([container(HALF), container(HALF)], [container(HALF)]),
  pod([container(HALF), container(HALF)], [container(HALF, { restartPolicy: "Always" })]),
  pod([container(HALF)], [container({})]),
  pod([container({})], [], { resources: HALF }),
  pod([container({})], [], { resources: { limits: { cpu: 2 } } }),
  claim("500Mi"),
  claim("5Gi", "fast"),
  claim("20Gi"),
];

const NAMESPACES = [
  [range({ type: "Container", max: { cpu: 1, memory: "1Gi" } })],
  [range({ type: "Container", min: { cpu: "100m" } })],
  [range({ type: "Container", default: { cpu: "500m" }, defaultRequest: { cpu: "100m" } })],
  [range({ type: "Container", maxLimitRequestRatio: { cpu: 2 } })],
  [range({ type: "Pod", max: { cpu: 1 } })],
  [range({ type: "Pod", min: { memory: "1Gi" } }, { type: "Container", defaultRequest: { memory: "512Mi" } })],
  [range({ type: "PersistentVolumeClaim", min: { storage: "1Gi" }, max: { storage: "10Gi" } })],
  [quota({ cpu: 1, "requests.storage": "10Gi" })],
  [quota({ "limits.memory": "1Gi", "fast.storageclass.storage.k8s.io/requests.storage": "1Gi" })],
  [quota({ "requests.example.com/gpu": 1, "requests.ephemeral-storage": "1Gi", persistentvolumeclaims: 0 })],
  [quota({ "limits.cpu": 1 }), range({ type: "Container", default: { cpu: "600m" } })],
  [quota({ pods: 0 }, { scopes: ["BestEffort"] })],
  [quota({ memory: "1Gi" }, { scopes: ["NotBestEffort", "NotTerminating"] })],
  [quota({ pods: 0 }, { scopeSelector: { matchExpressions: [{ scopeName: "PriorityClass", operator: "Exists" }] } })],
];

describeUnless([missingCluster, missingPrograms("kubectl")], "a real API server", () => {
  let cluster: Cluster;

  beforeAll(async () => {
    cluster = await startCluster();
  });

  afterAll(() => cluster?.stop());

  const placed = (object: Manifest, namespace: string) => ({
    apiVersion: "v1",
    metadata: { name: "a", namespace },
    ...object,
  });
  const pathOf = ({ kind, metadata }: Manifest) => `/api/v1/namespaces/${metadata.namespace}/${kind.toLowerCase()}s`;
  const refuses = async (object: Manifest) =>
    (await cluster.request("POST", `${pathOf(object)}?dryRun=All`, object)).status !== 201;

  it.each(NAMESPACES.map((objects, index) => [JSON.stringify(objects), objects, `n${index}`] as const))(
    "admits what we do under %s",
    async (_name, objects, namespace) => {
      await cluster.request("POST", "/api/v1/namespaces", { metadata: { name: namespace } });
      const others = objects.map((object) => placed(object, namespace));
      for (const other of others as Manifest[]) {
        expect((await cluster.request("POST", pathOf(other), other)).status).toBe(201);
        if (other.kind !== "ResourceQuota") continue;
        // No controller runs, so the quota's status is written here.
        const used = Object.fromEntries(Object.keys(other.spec.hard).map((name) => [name, 0]));
        await cluster.request("PATCH", `${pathOf(other)}/a/status`, { status: { hard: other.spec.hard, used } });
      }
      const users = USERS.map((user) => placed(user, namespace));
      const own = users.map((user) => hasError(["limit-range-exceeded", "quota-exceeded"], user, others));
      expect(own).toContain(true);
      // The server's admission sees new objects a moment late.
      const disputed = async () => {
        const real = await Promise.all(users.map(refuses));
        return users.filter((_, index) => real[index] !== own[index]).map((user) => JSON.stringify(user));
      };
      await expect.poll(disputed, { timeout: 10_000, interval: 200 }).toEqual([]);
    },
  );

  const failsToApply = (object: Manifest, ...flags: string[]) =>
    spawnSync(
      "kubectl",
      ["--kubeconfig", cluster.kubeconfig, "apply", "--dry-run=server", "--validate=false", ...flags, "-f", "-"],
      {
        input: JSON.stringify(object),
      },
    ).status !== 0;

  it.each([
    [pod([container({}, { env: [{ name: "A" }, { name: "A", value: "$(A):b" }] })]), true],
    [pod([container({}, { ports: [{ containerPort: 80 }, { containerPort: 80, protocol: "TCP" }] })]), true],
    [pod([container({}, { ports: [{ containerPort: 80 }, { containerPort: 80, protocol: "UDP" }] })]), false],
    [pod([container({})], [], { hostAliases: [{ ip: "192.0.2.1" }, { ip: "192.0.2.1" }] }), true],
    [pod([container({})], [], { imagePullSecrets: [{ name: "a" }, { name: "a" }] }), true],
    [{ kind: "ServiceAccount", secrets: [{ name: "a" }, { name: "a" }] }, true],
    [{ kind: "ConfigMap", metadata: { name: "a", finalizers: ["example.com/a", "example.com/a"] } }, true],
  ])("applies %j on its side as we say", (fields, fails) => {
    const object = placed(fields, "default");
    expect(failsToApply(object, "--server-side")).toBe(fails);
    expect(hasError(["list-key-repeated"], object, [], { applied: "server-side" })).toBe(fails);
  });

  it.each([
    [261_900, false],
    [262_100, true],
  ])("takes %i bytes from client-side apply as we say", (size, fails) => {
    const object = placed({ kind: "ConfigMap", data: { a: "a".repeat(size) } }, "default");
    expect(failsToApply(object)).toBe(fails);
    expect(hasError(["too-large-to-apply"], object, [], { applied: "client-side" })).toBe(fails);
  });
});
