/** Random workloads and roles that break rules, and ways to change them. */
import fc from "fast-check";
import { deployment } from "./objects.ts";
import { asErrors } from "./updates.ts";

export const SETTINGS = {
  podSecurity: { level: "restricted" },
  rules: {
    "resource-out-of-range": { max: { memory: "4Gi" } },
    ...asErrors("rbac-wildcard", "rbac-escalation", "rbac-pod-exec", "rbac-reads-secrets", "rbac-creates-pods"),
  },
};

const depth = fc.nat(2);
/** Each container mounts a host path, so each has access to the node. */
const containers = fc.record({
  privileged: fc.boolean(),
  escalates: fc.boolean(),
  unconfined: fc.boolean(),
  writes: fc.boolean(),
  capabilities: fc.subarray(["NET_ADMIN", "SYS_TIME", "CHOWN"]),
  ports: fc.subarray([80, 443]),
  variables: fc.subarray(["A", "B"]),
  hooks: fc.subarray(["postStart", "preStop"]),
  probes: fc.subarray(["livenessProbe", "readinessProbe"]),
  gibibytes: fc.integer({ min: 4, max: 9 }),
  depth,
});
export const pods = fc.record({
  namespaces: fc.subarray(["hostPID", "hostIPC"]),
  depth,
  containers: fc.tuple(containers, containers),
});
type Drawn<T> = T extends fc.Arbitrary<infer Value> ? Value : never;
export type Box = Drawn<typeof containers>;
type Plan = Drawn<typeof pods>;

const exec = { exec: { command: ["sh", "-c", "true"] } };
const each = (keys: string[], value: unknown) => Object.fromEntries(keys.map((key) => [key, value]));
const folders = (count: number) => Array(count).fill("d").join("/");

export function workload(plan: Plan, isReversed = false) {
  const ordered = <T>(items: T[]) => (isReversed ? items.toReversed() : items);
  const boxes = plan.containers.map((box, index) => ({
    name: `c${index}`,
    image: "app:1",
    securityContext: {
      privileged: box.privileged,
      allowPrivilegeEscalation: box.escalates || undefined,
      seccompProfile: box.unconfined ? { type: "Unconfined" } : undefined,
      capabilities: { add: ordered(box.capabilities) },
    },
    ports: ordered(box.ports).map((port) => ({ containerPort: port, hostPort: port })),
    env: ordered(box.variables).map((name) => ({ name, value: "x" })),
    lifecycle: each(ordered(box.hooks), exec),
    ...each(box.probes, exec),
    resources: { limits: { memory: `${box.gibibytes}Gi` } },
    volumeMounts: [{ name: "host", mountPath: "/host", readOnly: !box.writes, subPath: folders(box.depth) }],
  }));
  const volumes = [{ name: "host", hostPath: { path: `/${folders(plan.depth)}` } }];
  return deployment({ ...each(plan.namespaces, true), containers: ordered(boxes), volumes });
}

/** What both have: lists are intersected, paths go deeper, and amounts and switches go down. */
export function narrowed<T extends object>(old: T, other: T): T {
  const entries = Object.entries(old).map(([key, value]) => {
    const limit = other[key as keyof T] as never;
    if (key === "containers") return [key, value.map((box: Box, index: number) => narrowed(box, limit[index]))];
    if (Array.isArray(value)) return [key, value.filter((item) => (limit as unknown[]).includes(item))];
    if (typeof value === "boolean") return [key, value && limit];
    return [key, key === "depth" ? Math.max(value, limit) : Math.min(value, limit)];
  });
  return Object.fromEntries(entries);
}

/** Each way to give a container more than it had. It gives nothing where the container had that already. */
export const WIDENINGS: ((old: Box) => Partial<Box> | false)[] = [
  (old) => !old.privileged && { privileged: true },
  (old) => !old.escalates && { escalates: true },
  (old) => !old.unconfined && !old.privileged && { unconfined: true },
  (old) => !old.writes && { writes: true },
  (old) => ({ capabilities: [...old.capabilities, "SYS_ADMIN"], privileged: old.privileged }),
  (old) => ({ ports: [...old.ports, 22] }),
  (old) => ({ variables: [...old.variables, "C"] }),
  (old) => old.hooks.length < 2 && { hooks: ["postStart", "preStop"] },
  (old) => ({ probes: [...old.probes, "startupProbe"] }),
  (old) => ({ gibibytes: old.gibibytes + 1 }),
];

const some = (...values: string[]) => fc.subarray(values, { minLength: 1, maxLength: 2 });
export const rules = fc.record({
  verbs: some("*", "get", "create", "impersonate"),
  apiGroups: some("", "*", "apps"),
  resources: some("*", "secrets", "pods/exec", "users", "deployments"),
  resourceNames: fc.subarray(["a", "b"]),
});
export type Rule = Drawn<typeof rules>;
