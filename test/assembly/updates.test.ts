/** Who and what is let through although it has a denying finding. */
import { describe, expect, it } from "vitest";
import { container, deployment, PRIVILEGED, pod, privilegedPod, rayCluster } from "../support/objects.ts";
import { asErrors, binding, clusterRole, reply, update } from "../support/updates.ts";

const agent = (fields: object = {}) => container({ name: "agent", ...PRIVILEGED, ...fields });
const BASELINE = { podSecurity: { level: "baseline" } };

describe("an old violator", () => {
  const old = deployment({ containers: [agent(), container()] });
  const withContainers = (...containers: object[]) => deployment({ containers });

  it.each([
    ["scaled", { ...old, spec: { ...old.spec, replicas: 5 } }],
    ["relabelled", { ...old, metadata: { ...old.metadata, labels: { team: "a" }, finalizers: [] } }],
    ["reordered", withContainers(container(), agent())],
    ["given a variable in a sound container", withContainers(agent(), container({ env: [{ name: "A", value: "b" }] }))],
    [
      "given a probe that runs nothing",
      withContainers(agent({ livenessProbe: { tcpSocket: { port: 80 } } }), container()),
    ],
    ["given a new image in a sound container", withContainers(agent(), container({ image: "app:2" }))],
  ])("can be %s, with a warning", (_name, object) => {
    const { accepted, warnings } = update(old, object);
    expect(accepted).toBe(true);
    expect(warnings[0]).toMatch(/^privileged-container: /);
  });

  it.each([
    ["another image", withContainers(agent({ image: "other:1" }), container())],
    ["another command", withContainers(agent({ command: ["sh"] }), container())],
    ["other arguments", withContainers(agent({ args: ["-c"] }), container())],
    ["a second privileged container", withContainers(agent(), agent({ name: "agent2" }))],
    ["the privilege moved to another container", withContainers(container({ name: "agent" }), container(PRIVILEGED))],
  ])("is denied with %s", (_name, object) => {
    expect(update(old, object).message).toMatch(/^privileged-container: [^\n]*$/);
  });

  it("hands a fault of the whole pod to no new program, but may lose one", () => {
    const containers = [container(), container({ name: "log" })];
    const before = pod({ hostPID: true, containers });
    const debug = { name: "debug", image: "busybox:1" };
    expect(update(before, pod({ hostPID: true, containers, ephemeralContainers: [debug] }), BASELINE).accepted).toBe(
      false,
    );
    expect(update(before, pod({ hostPID: true, containers: [container({ image: "app:2" })] }), BASELINE).accepted).toBe(
      false,
    );
    expect(update(before, pod({ hostPID: true }), BASELINE).accepted).toBe(true);
  });

  it("can be scaled under a finding that counts its replicas", () => {
    const scaled = (replicas: number) => ({ ...deployment(), spec: { ...deployment().spec, replicas } });
    const settings = { rules: { "replicas-not-spread": "error" } };
    expect([update(scaled(2), scaled(10), settings).accepted, update(scaled(1), scaled(2), settings).accepted]).toEqual(
      [true, false],
    );
  });

  it("cannot change the offending value", () => {
    const mounting = (path: string) => deployment({ volumes: [{ name: "host", hostPath: { path } }] });
    const exposing = (hostPort: number) =>
      deployment({ containers: [container({ ports: [{ containerPort: 8080, hostPort }] })] });
    expect(update(mounting("/data/1"), mounting("/data/2"), BASELINE).accepted).toBe(false);
    expect(update(exposing(8080), exposing(8443), BASELINE).accepted).toBe(false);
    expect(update(exposing(8080), exposing(8080), BASELINE).accepted).toBe(true);
  });

  it("is not made by an oldObject in a CREATE", () => {
    expect(reply(old, { oldObject: old }).accepted).toBe(false);
  });
});

const RESTRICTED = { podSecurity: { level: "restricted" } };
const app = (fields: object, spec: object = {}) => deployment({ containers: [container(fields)], ...spec });
const secured = (securityContext: object, spec: object = {}) => app({ securityContext }, spec);
const adding = (...add: string[]) => secured({ capabilities: { add } });
const hostVolume = (path: string) => ({ volumes: [{ name: "host", hostPath: { path } }] });
const mount = (fields: object = {}) => ({ volumeMounts: [{ name: "host", mountPath: "/host", ...fields }] });
const mounting = (path: string, fields: object = {}) => app(mount(fields), hostVolume(path));
const withLog = (first: object, log: object, spec: object = {}) =>
  deployment({ containers: [container(first), container({ name: "log", ...log })], ...spec });
const exec = { exec: { command: ["sh", "-c", "true"] } };
const rule = (verbs: string, resources: string, more: object = {}) => ({
  apiGroups: [""],
  verbs: verbs.split(" "),
  resources: resources.split(" "),
  ...more,
});
const role = (verbs: string, resources: string, more: object = {}) => clusterRole(rule(verbs, resources, more));
const RBAC = {
  rules: asErrors(
    "rbac-wildcard",
    "rbac-escalation",
    "rbac-pod-exec",
    "rbac-reads-secrets",
    "rbac-creates-pods",
    "cluster-admin-binding",
  ),
};
const account = (name: string, namespace = "ci") => ({ kind: "ServiceAccount", namespace, name });
const admins = (...subjects: object[]) => binding("cluster-admin", ...subjects);
const SIX = "configmaps pods services endpoints events limitranges";
const memory = (limit: string, request?: string) =>
  app({ resources: { limits: { memory: limit }, requests: { memory: request } } });
const bounds = (parameters: object) => ({ rules: { "resource-out-of-range": parameters } });
const MAX = bounds({ max: { memory: "4Gi" } });
const port = (fields: object) => app({ ports: [{ containerPort: 80, hostPort: 80, ...fields }] });
const UNCONFINED = { seccompProfile: { type: "Unconfined" } };
const ROOT = { securityContext: { runAsUser: 0 } };
const object = (apiVersion: string, kind: string, fields: object) => ({
  apiVersion,
  kind,
  metadata: { name: "web" },
  ...fields,
});
const service = (spec: object) =>
  object("v1", "Service", { spec: { type: "LoadBalancer", ports: [{ port: 80 }], ...spec } });
const only = (name: string, parameters: object = {}) => ({ rules: { [name]: { severity: "error", ...parameters } } });
const ingress = (hosts: string[], tls?: object[]) =>
  object("networking.k8s.io/v1", "Ingress", { spec: { rules: hosts.map((host) => ({ host })), tls } });
const enforcing = (level?: string) =>
  object("v1", "Namespace", { metadata: { name: "shop", labels: { "pod-security.kubernetes.io/enforce": level } } });
const nfs = (fields: object) =>
  app({}, { volumes: [{ name: "data", nfs: { server: "files", path: "/a", ...fields } }] });
const scaled = (replicas: number) => ({ ...deployment(), spec: { ...deployment().spec, replicas } });
const variables = (...names: string[]) => app({ env: names.map((name) => ({ name, value: "x" })) });
const constraints = (...users: string[]) =>
  object("security.openshift.io/v1", "SecurityContextConstraints", { allowPrivilegedContainer: true, users });

describe("of two violators, the wider may become the narrower, and never the other way", () => {
  const inputs = Object.entries({
    env: [{ name: "LD_PRELOAD", value: "/tmp/a.so" }],
    envFrom: [{ configMapRef: { name: "more" } }],
    lifecycle: { preStop: exec },
    livenessProbe: exec,
    readinessProbe: exec,
    startupProbe: exec,
    volumeMounts: [{ name: "scripts", mountPath: "/etc/profile.d" }],
  });
  const accesses: [string, object, object][] = [
    ["privileged mode", PRIVILEGED, {}],
    ["SYS_ADMIN", { securityContext: { capabilities: { add: ["SYS_ADMIN"] } } }, {}],
    ["hostPID", {}, { hostPID: true }],
    ["hostIPC", {}, { hostIPC: true }],
    ["hostNetwork", {}, { hostNetwork: true }],
  ];
  it.each<[string, object, object, object]>([
    ...accesses.flatMap(([access, fields, spec]) =>
      inputs.map(([key, value]): [string, object, object, object] => [
        `${key} beside ${access}`,
        app({ ...fields, [key]: value }, spec),
        app(fields, spec),
        RESTRICTED,
      ]),
    ),
    [
      "env beside a host path",
      app({ ...mount(), env: [{ name: "A" }] }, hostVolume("/data")),
      mounting("/data"),
      BASELINE,
    ],
    [
      "a socket in a second container",
      withLog(mount(), mount(), hostVolume("/run/docker.sock")),
      withLog(mount(), {}, hostVolume("/run/docker.sock")),
      {},
    ],
    ["shared processes", withLog(PRIVILEGED, {}, { shareProcessNamespace: true }), withLog(PRIVILEGED, {}), {}],
    [
      "env in a container that shares processes",
      withLog(PRIVILEGED, { env: [{ name: "A" }] }, { shareProcessNamespace: true }),
      withLog(PRIVILEGED, {}, { shareProcessNamespace: true }),
      {},
    ],
    ["a host path", mounting("/"), mounting("/var/log"), BASELINE],
    ["a host path and its mount path", mounting("/var"), mounting("/var/log/", { mountPath: "/host/log" }), RESTRICTED],
    ["a host path of another rule", mounting("/run"), mounting("/run/docker.sock"), only("sensitive-host-path")],
    ["a subPath", mounting("/", { subPath: "var" }), mounting("/", { subPath: "var/log" }), BASELINE],
    ["readOnly", mounting("/data"), mounting("/data", { readOnly: true }), BASELINE],
    ["mount propagation", mounting("/data", { mountPropagation: "HostToContainer" }), mounting("/data"), BASELINE],
    ["a read-only volume", nfs({}), nfs({ readOnly: true }), RESTRICTED],
    ["capabilities", adding("NET_ADMIN", "SYS_TIME"), adding("SYS_TIME"), BASELINE],
    ["all capabilities", adding("ALL"), adding("SYS_TIME"), RESTRICTED],
    ["privileged mode for a capability", app(PRIVILEGED), adding("NET_ADMIN"), BASELINE],
    [
      "a capability beside privileged mode",
      secured({ privileged: true, capabilities: { add: ["BPF"] } }),
      app(PRIVILEGED),
      BASELINE,
    ],
    ["dropped capabilities", secured({}), secured({ capabilities: { drop: ["NET_RAW"] } }), RESTRICTED],
    ["the usual capabilities", secured({}), secured({ capabilities: { drop: ["ALL"], add: ["CHOWN"] } }), RESTRICTED],
    ["privileged mode outside a user namespace", app(PRIVILEGED), app(PRIVILEGED, { hostUsers: false }), {}],
    ["privileged mode outside a sandbox", app(PRIVILEGED), app(PRIVILEGED, { runtimeClassName: "kata" }), {}],
    ["privileged mode as root", app(PRIVILEGED), app(PRIVILEGED, { securityContext: { runAsUser: 1000 } }), {}],
    ["seccomp", secured(UNCONFINED), secured({}), RESTRICTED],
    ["the pod's seccomp", withLog({}, {}, { securityContext: UNCONFINED }), withLog({}, {}), RESTRICTED],
    ["escalation", secured({ allowPrivilegeEscalation: true }), secured({}), RESTRICTED],
    ["runAsNonRoot", app({}, { securityContext: { runAsNonRoot: false } }), app({}), RESTRICTED],
    ["root for the pod or one container", withLog({}, {}, ROOT), withLog(ROOT, {}), RESTRICTED],
    [
      "a container that overrides root",
      withLog({}, {}, ROOT),
      withLog({}, { securityContext: { runAsUser: 5 } }, ROOT),
      RESTRICTED,
    ],
    ["a host port's address", port({}), port({ hostIP: "127.0.0.1" }), BASELINE],
    ["the host's network for a port", app({}, { hostNetwork: true }), port({}), BASELINE],
    ["resources past those that the message lists", role("*", `${SIX} secrets`), role("*", SIX), RBAC],
    ["verbs", role("*", "*"), role("get list", "*"), RBAC],
    ["a wildcard for a list", role("*", "*"), role("get", "secrets pods/exec"), RBAC],
    ["API groups", role("*", "*", { apiGroups: ["", "apps"] }), role("*", "*"), RBAC],
    ["resourceNames", role("create", "pods/exec"), role("create", "pods/exec", { resourceNames: ["a"] }), RBAC],
    ["a name that is a star", role("create", "pods/exec"), role("create", "pods/exec", { resourceNames: ["*"] }), RBAC],
    ["a star that is no wildcard", role("*", "pods/* pods/log"), role("*", "pods/*"), RBAC],
    [
      "two rules joined",
      role("get create", "pods/exec pods/attach"),
      clusterRole(rule("get", "pods/exec"), rule("create", "pods/attach")),
      RBAC,
    ],
    ["whom to impersonate", role("impersonate", "users groups"), role("impersonate", "users"), RBAC],
    [
      "a right that yields to an old one",
      role("impersonate get", "users secrets"),
      role("impersonate get", "users"),
      RBAC,
    ],
    [
      "URLs",
      clusterRole({ verbs: ["*"], nonResourceURLs: ["/a/*"] }),
      clusterRole({ verbs: ["*"], nonResourceURLs: ["/a/b"] }),
      RBAC,
    ],
    ["subjects", admins(account("a"), account("a", "dev")), admins(account("a")), RBAC],
    [
      "a group for its member",
      admins({ kind: "Group", name: "system:serviceaccounts:ci" }),
      admins(account("a")),
      RBAC,
    ],
    ["users of constraints", constraints("a", "b"), constraints("b"), only("scc-allows-privileged")],
    ["an amount over the maximum", memory("16Gi"), memory("8192Mi"), MAX],
    ["a request over the maximum", memory("16Gi"), memory("16Gi", "8Gi"), MAX],
    ["an amount under the minimum", memory("1Mi"), memory("2Mi"), bounds({ min: { memory: "1Gi" } })],
    ["a ratio", memory("8Gi", "1Gi"), memory("8Gi", "2Gi"), bounds({ maxLimitRequestRatio: { memory: 2 } })],
    ["shared memory", rayCluster("8Gi"), rayCluster("2Gi"), only("ray-shm-exceeds-memory-limit")],
    ["too few replicas", scaled(1), scaled(2), only("too-few-replicas", { min: 3 })],
    ["a low user ID", app(ROOT), secured({ runAsUser: 1000 }), only("low-user-id")],
    [
      "root outside the range",
      app(ROOT),
      secured({ runAsUser: 5 }),
      only("id-out-of-range", { runAsUser: [{ min: 9 }] }),
    ],
    ["required variables", variables("A"), variables("B", "A"), only("env-not-allowed", { required: ["A", "B", "C"] })],
    ["a namespace's level", enforcing(), enforcing("baseline"), only("psa-label-missing", { level: "restricted" })],
    ["a Service's type", service({}), service({ type: "NodePort" }), only("service-exposed")],
    ["a Service's ports", service({ ports: [{ port: 22 }, { port: 80 }] }), service({}), only("service-exposed")],
    [
      "a Service's sources",
      service({ loadBalancerSourceRanges: ["10.0.0.0/8"] }),
      service({ loadBalancerSourceRanges: ["10.1.0.0/16"] }),
      only("service-exposed"),
    ],
    ["hosts without TLS", ingress(["a", "b"]), ingress(["a", "b"], [{ hosts: ["a"] }]), only("ingress-without-tls")],
  ])("%s", (_name, wider, narrower, settings) => {
    expect([wider, narrower].map((object) => reply(object, {}, settings).accepted)).toEqual([false, false]);
    expect(update(wider, narrower, settings).message).toBeUndefined();
    expect(update(narrower, wider, settings).accepted).toBe(false);
  });
});

describe("an update", () => {
  const script = (name: string) =>
    app({ ...PRIVILEGED, ...mount() }, { volumes: [{ name: "host", configMap: { name } }] });
  const serving = { ports: [{ containerPort: 80 }] };
  const sysctl = (value: string) => app({}, { securityContext: { sysctls: [{ name: "kernel.msgmax", value }] } });
  const probing = (port: number) => app({ livenessProbe: { httpGet: { host: "db", port } } });
  const hook = (...command: string[]) => app({ ...PRIVILEGED, lifecycle: { postStart: { exec: { command } } } });

  it.each<[string, object, object, object]>([
    ["what a privileged container mounts", script("a"), script("b"), {}],
    ["the order of a hook's words", hook("cp", "a", "b"), hook("cp", "b", "a"), {}],
    ["a path for one that only starts alike", mounting("/var/log"), mounting("/var/logs"), BASELINE],
    ["a server", nfs({}), nfs({ server: "other" }), RESTRICTED],
    ["a protocol", port({}), port({ protocol: "UDP" }), BASELINE],
    ["a sysctl's value", sysctl("1"), sysctl("2"), BASELINE],
    ["the port that a probe reaches", probing(80), probing(22), BASELINE],
    [
      "the role of anonymous users",
      binding("a", { kind: "User", name: "system:anonymous" }),
      binding("b", { kind: "User", name: "system:anonymous" }),
      {},
    ],
    ["what only warned for what denies", mounting("/run"), mounting("/run/docker.sock"), {}],
  ])("cannot change %s", (_name, old, object, settings) => {
    expect([update(old, old, settings).accepted, update(old, object, settings).accepted]).toEqual([true, false]);
  });

  it.each<[string, object, object, object]>([
    ["join rules that grant the same", clusterRole(rule("get", "*"), rule("list", "*")), role("list get", "*"), RBAC],
    ["grant what no rule minds", role("create", "pods/exec"), role("create", "pods/exec events"), RBAC],
    [
      "change a container that lacks the mount",
      withLog(mount(), {}, hostVolume("/")),
      withLog(mount(), { image: "log:2" }, hostVolume("/")),
      BASELINE,
    ],
    ["add a variable where the node is out of reach", app({}), variables("A"), RESTRICTED],
    ["rename a host port", port({ name: "a" }), port({ name: "b", protocol: "TCP" }), BASELINE],
    [
      "reorder containers of which none has a readiness probe",
      withLog(serving, serving),
      deployment({ containers: [container({ ...serving, name: "log" }), container(serving)] }),
      only("readiness-probe-missing"),
    ],
    ["respell an amount", memory("8Gi"), memory("8589934592"), MAX],
  ])("can %s", (_name, old, object, settings) => {
    expect([reply(object, {}, settings).accepted, update(old, object, settings).accepted]).toEqual([false, true]);
  });

  it("can take one rule from a role of thousands", () => {
    const rules = Array.from({ length: 5000 }, (_, index) => rule("*", `things${index}`));
    expect(update(clusterRole(...rules), clusterRole(...rules.slice(1)), RBAC).accepted).toBe(true);
  });
});

describe("an exemption by name", () => {
  const isExempt = (metadata: object, name: string) =>
    reply(privilegedPod({ name: undefined, ...metadata }), {}, { exemptions: [{ names: [name] }] }).accepted;

  it("covers a generateName only if it covers every name that is made from it", () => {
    const patterns = ["agent", "agent?", "*t", "agentx*", "agent*", "agent?????"];
    expect(patterns.filter((name) => isExempt({ generateName: "agent" }, name))).toEqual(["agent*", "agent?????"]);
    expect(isExempt({ name: "agent", generateName: "other-" }, "agent")).toBe(true);
  });
});

describe("a request from a controller", () => {
  const from = (username: string, settings = {}) =>
    reply(privilegedPod(), { userInfo: { username } }, settings).accepted;
  const REPLICA_SETS = "system:serviceaccount:kube-system:replicaset-controller";
  const OPERATOR = "system:serviceaccount:ray-system:kuberay-operator";

  it("is warned about, and not denied", () => {
    expect(reply(privilegedPod(), { userInfo: { username: REPLICA_SETS } })).toMatchObject({
      accepted: true,
      warnings: [expect.stringMatching(/^privileged-container: /)],
    });
    expect(from("system:kube-controller-manager")).toBe(true);
  });

  it("is known by the object's owner to the audit scanner, and to nobody else", () => {
    const SCANNER = { resource: { group: "", version: "v1", resource: "Pod" }, userInfo: {} };
    const passes = (owner: object, request = {}, settings = {}) => {
      const ownerReferences = [{ apiVersion: "apps/v1", kind: "ReplicaSet", controller: true, ...owner }];
      return reply(privilegedPod({ ownerReferences }), { ...SCANNER, ...request }, settings).accepted;
    };
    expect(passes({})).toBe(true);
    expect(passes({ apiVersion: "v1", kind: "ReplicationController" })).toBe(true);
    expect(passes({}, {}, { controllers: [REPLICA_SETS] })).toBe(true);
    expect(passes({ kind: "DaemonSet" }, {}, { controllers: [REPLICA_SETS] })).toBe(false);
    expect(passes({}, {}, { controllers: [] })).toBe(false);
    expect(passes({ controller: false })).toBe(false);
    expect(passes({ apiVersion: "acme.test/v1" })).toBe(false);
    expect(passes({}, { userInfo: { username: "admin" } })).toBe(false);
    expect(passes({}, { resource: { group: "", version: "v1", resource: "pods" } })).toBe(false);
  });

  it("is known by its whole user name only", () => {
    const others = ["", "admin", OPERATOR, "system:serviceaccount:shop:replicaset-controller", `${REPLICA_SETS}2`];
    expect(others.filter((name) => from(name))).toEqual([]);
    const ownerReferences = [{ apiVersion: "apps/v1", kind: "ReplicaSet", name: "web", uid: "1", controller: true }];
    expect(reply(privilegedPod({ ownerReferences }), { userInfo: { username: "admin" } }).accepted).toBe(false);
  });

  it.each([
    [[], [false, false]],
    [[OPERATOR], [false, true]],
    [
      ["system:workload-controllers", "system:serviceaccount:ray-system:*"],
      [true, true],
    ],
  ])("follows controllers: %j", (controllers, verdicts) => {
    expect([from(REPLICA_SETS, { controllers }), from(OPERATOR, { controllers })]).toEqual(verdicts);
  });
});
