/** Random updates of old violators: one that only removes or lowers is allowed, and one that adds is denied. */
import fc from "fast-check";
import { expect, it } from "vitest";
import { deployment } from "../support/objects.ts";
import { asErrors, clusterRole, reply, update } from "../support/updates.ts";

const RUNS = { seed: 16, numRuns: 300 };
const SETTINGS = {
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
const pods = fc.record({
  namespaces: fc.subarray(["hostPID", "hostIPC"]),
  depth,
  containers: fc.tuple(containers, containers),
});
type Drawn<T> = T extends fc.Arbitrary<infer Value> ? Value : never;
type Box = Drawn<typeof containers>;
type Plan = Drawn<typeof pods>;

const exec = { exec: { command: ["sh", "-c", "true"] } };
const each = (keys: string[], value: unknown) => Object.fromEntries(keys.map((key) => [key, value]));
const folders = (count: number) => Array(count).fill("d").join("/");

function workload(plan: Plan, isReversed = false) {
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
function narrowed<T extends object>(old: T, other: T): T {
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
const WIDENINGS: ((old: Box) => Partial<Box> | false)[] = [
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

it("allows a workload to lose or lower anything, in any order", () => {
  const allows = fc.property(pods, pods, fc.boolean(), (old, other, isReversed) => {
    const object = workload(narrowed(old, other), isReversed);
    expect(reply(object, {}, SETTINGS).accepted).toBe(false);
    expect(update(workload(old), object, SETTINGS).message).toBeUndefined();
  });
  fc.assert(allows, RUNS);
});

it("denies a workload one thing more, whatever else it gives up", () => {
  const denies = fc.property(pods, pods, fc.nat(1), fc.constantFrom(...WIDENINGS), (old, other, index, widen) => {
    const plan = narrowed(old, other);
    const more = widen(old.containers[index] as Box);
    fc.pre(more !== false);
    Object.assign(plan.containers[index] as Box, more);
    expect(update(workload(old), workload(plan), SETTINGS).accepted).toBe(false);
  });
  fc.assert(denies, RUNS);
});

const some = (...values: string[]) => fc.subarray(values, { minLength: 1, maxLength: 2 });
const rules = fc.record({
  verbs: some("*", "get", "create", "impersonate"),
  apiGroups: some("", "*", "apps"),
  resources: some("*", "secrets", "pods/exec", "users", "deployments"),
  resourceNames: fc.subarray(["a", "b"]),
});
type Rule = Drawn<typeof rules>;

/** Every request that the rules allow, as the authorizer reads them. `other` stands for all that they do not name. */
function allowed(role: Rule[]): Set<string> {
  const all = (values: string[], known: string) => (values.includes("*") ? known.split(" ") : values);
  return new Set(
    role.flatMap((rule) =>
      all(rule.verbs, "get create impersonate other").flatMap((verb) =>
        all(rule.apiGroups, " apps other").flatMap((group) =>
          all(rule.resources, "secrets pods/exec users deployments other").flatMap((resource) =>
            (rule.resourceNames.length > 0 ? rule.resourceNames : ["a", "b", "other"]).map(
              (name) => `${verb} ${group}/${resource} ${name}`,
            ),
          ),
        ),
      ),
    ),
  );
}

/** The requests that only a violation of the five rules allows. */
const FORBIDDEN =
  /^other | \w*\/other |^(get|create) \/pods\/exec |^(get \/secrets|impersonate \/users) other|^create apps\/deployments /;

it("allows a role any rules that grant no more, and denies it one more forbidden right", () => {
  const seen = { allowed: 0, denied: 0 };
  const roles = fc.array(rules, { minLength: 1, maxLength: 4 });
  const agrees = fc.property(roles, rules, fc.nat(3), (old, added, dropped) => {
    const role = [added, ...old.filter((_, index) => index !== dropped)];
    const before = allowed(old);
    const gained = [...allowed(role)].filter((request) => !before.has(request));
    fc.pre(gained.length === 0 || gained.some((request) => FORBIDDEN.test(request)));
    const { accepted } = update(clusterRole(...old), clusterRole(...role), SETTINGS);
    expect(accepted).toBe(gained.length === 0);
    seen[accepted ? "allowed" : "denied"]++;
  });
  fc.assert(agrees, RUNS);
  expect(Math.min(seen.allowed, seen.denied)).toBeGreaterThan(20);
});
