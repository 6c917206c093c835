/** With no policy server, a real API server refuses just the requests that it would send to a policy that denies. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { folderWith } from "../support/cli.ts";
import { type Cluster, connectTo, missingCluster, startCluster } from "../support/cluster.ts";
import { CONFIG_MAPS_WITH_KEYS, FULL_CONFIG_MAPS } from "../support/config-maps.ts";
import { enforceInOutage, ensure, PATIENCE, startControllerManager } from "../support/controller.ts";
import { followGuide } from "../support/guide.ts";
import { CRDS } from "../support/live-objects.ts";
import { collectionOf, definitionFor, type Manifest, manifest, namespace } from "../support/manifests.ts";
import { deployment, pod } from "../support/objects.ts";
import { missingPrograms } from "../support/programs.ts";
import { type Scaffolded, scaffolded } from "../support/scaffold.ts";
import { describeUnless } from "../support/skip.ts";

const RBAC = "rbac.authorization.k8s.io/v1";
const PODS = "/api/v1/namespaces/shop/pods";
const HELD = { finalizers: ["example.com/hold", "example.com/other"] };
const CONTROLLERS = "deployment replicaset namespace garbagecollector pvc-protection".split(" ");

let cluster: Cluster;
let manager: ReturnType<typeof startControllerManager>;

const pathOf = (object: Manifest) => `${collectionOf(object)}/${object.metadata.name}`;
const store = (object: Manifest) => ensure(cluster, collectionOf(object), object);
const isGone = async (object: Manifest) => (await cluster.request("GET", pathOf(object))).status === 404;

/** Any other failure, such as a match condition that cannot be evaluated, is given in its own words. */
async function outcome(method: string, path: string, body: object, user?: string) {
  const reply = await (user ? connectTo(cluster.kubeconfig, user) : cluster).request<{ message: string }>(
    method,
    path,
    body,
  );
  if (reply.status < 300) return "admitted";
  return reply.body.message.includes("failed to call webhook") ? "blocked" : reply.body.message;
}

const creating = (object: Manifest, user?: string) =>
  outcome("POST", `${collectionOf(object)}?dryRun=All`, object, user);
const patching = (path: string, patch: object, user?: string) => outcome("PATCH", `${path}?dryRun=All`, patch, user);

function workload(name: string, replicas: number) {
  const made = deployment();
  made.spec.selector.matchLabels.app = name;
  return manifest("apps/v1", "Deployment", `shop/${name}`, { spec: { ...made.spec, replicas } });
}

function claim(path: string) {
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
  return manifest("v1", "PersistentVolumeClaim", path, { spec });
}

async function podsOf(app: string) {
  const { body } = await cluster.request<{ items: Manifest[] }>("GET", `${PODS}?labelSelector=app=${app}`);
  return body.items.map(({ metadata }) => metadata.name);
}

const SERVICE = manifest("v1", "Service", "shop/web", { spec: { ports: [{ port: 80 }] } });
const PLAIN = manifest("v1", "ConfigMap", "shop/plain", { data: { a: "b" } });
const WIDGET = manifest("example.com/v1", "Widget", "shop/held", { metadata: HELD, size: 1, note: null });

function inOutage(flags: string[], config: string) {
  return enforceInOutage(cluster, scaffolded(["--mode=protect", ...flags], config));
}

describeUnless([missingCluster, missingPrograms("kube-controller-manager")], "with no policy server", () => {
  beforeAll(async () => {
    cluster = await startCluster();
    await ensure(cluster, CRDS, definitionFor(WIDGET));
    manager = startControllerManager(cluster, CONTROLLERS);
    for (const name of ["shop", "closing"]) await store(namespace(name));
    for (const object of [workload("web", 1), workload("orphans", 1), claim("shop/data"), claim("closing/data")])
      await store(object);
    for (const app of ["web", "orphans"]) await vi.waitUntil(async () => (await podsOf(app)).length === 1, PATIENCE);
  }, 300_000);
  afterAll(async () => {
    await manager?.stop();
    await cluster?.stop();
  });

  describe("under the default rules, with mutate and context", { timeout: 120_000 }, () => {
    beforeAll(() => inOutage(["--context"], "mutate: unsafe"), 120_000);

    it("a user's Deployment and pod are refused, and a Service and a Role are created", async () => {
      const objects = [workload("new", 1), pod(), SERVICE, manifest(RBAC, "Role", "shop/reader")];
      expect(await Promise.all(objects.map((object) => creating(object)))).toEqual([
        "blocked",
        "blocked",
        "admitted",
        "admitted",
      ]);
    });

    it("a deleted pod is replaced", async () => {
      const [old] = await podsOf("web");
      await cluster.request("DELETE", `${PODS}/${old}`);
      await expect.poll(() => podsOf("web"), PATIENCE).toEqual([expect.not.stringMatching(old)]);
    });

    it("a claim, a namespace and a Deployment that leaves its pods finish deleting", async () => {
      const objects = [claim("shop/data"), namespace("closing"), workload("orphans", 1)];
      for (const object of objects) {
        const options = object.kind === "Deployment" ? { propagationPolicy: "Orphan" } : {};
        const query = new URLSearchParams(options);
        const { body } = await cluster.request<Manifest>("DELETE", `${pathOf(object)}?${query}`);
        expect(body.metadata.deletionTimestamp).toBeDefined();
      }
      await expect.poll(() => Promise.all(objects.map(isGone)), PATIENCE).toEqual([true, true, true]);
    });

    it("a pod's resize is refused, and scaling is not", async () => {
      const [name] = await podsOf("web");
      expect(await patching(`${PODS}/${name}/resize`, {})).toBe("blocked");
      expect(await patching(`${pathOf(workload("web", 1))}/scale`, { spec: { replicas: 2 } })).toBe("admitted");
    });

    it.each(Object.entries({ ...FULL_CONFIG_MAPS, nothing: {} }))(
      "a ConfigMap of %s is stored and updated",
      async (name, fields) => {
        const object = manifest("v1", "ConfigMap", `shop/${name}`, fields);
        await store(object);
        expect(await patching(pathOf(object), { metadata: { labels: { a: "b" } } })).toBe("admitted");
      },
    );

    it.each(Object.entries(CONFIG_MAPS_WITH_KEYS))("a private key %s is refused", async (_, fields) => {
      expect(await creating(manifest("v1", "ConfigMap", "shop/key", fields))).toBe("blocked");
    });
  });

  describe("an object that is being deleted", () => {
    const roleRef = { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: "view" };
    const rules = [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }];
    const metadata = { ...HELD, labels: { team: "a" } };
    const cases: [Manifest, object][] = [
      [pod({}, { ...metadata, name: "held" }), { spec: { activeDeadlineSeconds: 5 } }],
      [manifest("v1", "ConfigMap", "shop/held", { metadata }), { data: { a: "b" } }],
      [manifest(RBAC, "Role", "shop/held", { metadata, rules }), { rules: [{ ...rules[0], verbs: ["*"] }] }],
      [manifest(RBAC, "RoleBinding", "shop/held", { metadata, roleRef }), { subjects: [{ kind: "User", name: "a" }] }],
      [{ ...WIDGET, metadata: { ...WIDGET.metadata, ...metadata } }, { size: null }],
    ];
    beforeAll(async () => {
      for (const [object] of cases) await store(object);
      return inOutage(["--kind=example.com/v1/Widget"], "rules: {label-missing: {keys: [team]}}");
    }, 120_000);

    it.each(cases)("may lose a finalizer, and change in no other way: $kind", async (object, change) => {
      const path = pathOf(object);
      const fewer = { finalizers: HELD.finalizers.slice(1) };
      expect(await patching(path, { metadata: fewer })).toBe("blocked");
      await cluster.request("DELETE", path);
      for (const patch of [
        { ...change, metadata: fewer },
        { metadata: { ...fewer, labels: null } },
        { metadata: { ...fewer, annotations: { a: "b" } } },
      ])
        expect(await patching(path, patch), JSON.stringify(patch)).toBe("blocked");
      expect(await outcome("PATCH", path, { metadata: fewer })).toBe("admitted");
      expect(await outcome("PATCH", path, { metadata: { finalizers: null } })).toBe("admitted");
      expect(await isGone(object)).toBe(true);
    });
  });

  it("the advisory policy is sent just what the one that denies is not, so a warning is given once", async () => {
    const held = manifest("v1", "ConfigMap", "shop/held-key", { ...CONFIG_MAPS_WITH_KEYS["in data"], metadata: HELD });
    await store(held);
    await cluster.request("DELETE", pathOf(held));
    const sentTo = async (policy: Scaffolded) => {
      const undo = await enforceInOutage(cluster, [{ ...policy, spec: { ...policy.spec, failurePolicy: "Fail" } }]);
      const outcomes = Object.entries({
        "a user's pod": await creating(pod()),
        "a controller's pod": await creating(pod(), "system:serviceaccount:kube-system:job-controller"),
        "a Service": await creating(SERVICE),
        "a ConfigMap": await creating(PLAIN),
        "a key": await patching(pathOf(held), { data: { d: "e" } }),
        "a finalizer": await patching(pathOf(held), { metadata: { finalizers: null } }),
        "the control plane": await creating(PLAIN, "system:serviceaccount:kube-system:root-ca-cert-publisher"),
      });
      await undo();
      return outcomes.flatMap(([name, result]) => (result === "admitted" ? [] : result === "blocked" ? name : result));
    };
    const [guard, advisory] = scaffolded(["--mode=protect"], "{}");
    expect(await sentTo(guard)).toEqual(["a user's pod", "a key"]);
    expect(await sentTo(advisory)).toEqual(["a controller's pod", "a Service", "a ConfigMap", "a finalizer"]);
  });

  it("only scaling that a rule could deny is refused", async () => {
    const counts = [0, 1, 2, 5];
    for (const count of counts) await store(workload(`at-${count}`, count));
    onTestFinished(await inOutage([], "rules: {minimum-three-replicas: {min: 3, severity: error}}"));
    const scaling = (from: number, replicas: number, user?: string) =>
      patching(`${pathOf(workload(`at-${from}`, from))}/scale`, { spec: { replicas } }, user);
    const blocked = [];
    for (const from of counts) {
      for (const to of [0, 1, 2, 3, 9]) {
        const result = await scaling(from, to);
        if (result !== "admitted") blocked.push(`${from} to ${to} ${result}`);
      }
    }
    expect(blocked).toEqual(["0 to 1", "0 to 2", "2 to 1", "5 to 1", "5 to 2"].map((step) => `${step} blocked`));
    expect(await scaling(5, 1, "system:serviceaccount:kube-system:horizontal-pod-autoscaler")).toBe("admitted");
  });

  it.each([
    ["[]", {}],
    [
      `["ops.*:a?", "o'n\\\\e", "system:kube-controller-manager"]`,
      { "ops.x:ab": true, "o'n\\e": true, "system:kube-controller-manager": true },
    ],
  ])("with controllers: %s, only those get through", async (controllers, passing) => {
    onTestFinished(await inOutage([], `controllers: ${controllers}`));
    const others = ["opsXx:ab", "ops.x:abc", "a-ops.x:ab", "system:serviceaccount:kube-system:replicaset-controller"];
    for (const user of [...Object.keys(passing), ...others])
      expect(await creating(pod(), user), user).toBe(user in passing ? "admitted" : "blocked");
  });

  it("a module of the first release is sent all that its rules judge", async () => {
    const packed = readFileSync(join(packageRoot, "test/fixtures/format-1/farm.wasm.gz"));
    const module = join(folderWith({ "farm.wasm": gunzipSync(packed) }), "farm.wasm");
    onTestFinished(await inOutage([`--policy=${module}`], "rules: {host-pid: error}"));
    expect([await creating(pod()), await creating(SERVICE)]).toEqual(["blocked", "admitted"]);
  });

  it.each([
    [["--per-rule"], ["blocked", "admitted", "admitted"]],
    [["--namespace=shop"], ["blocked", "admitted", "admitted"]],
    [["--mode=monitor"], ["admitted", "admitted", "admitted"]],
  ])("%j treats a pod, a Service and a ConfigMap as %j", async (flags, expected) => {
    onTestFinished(
      await enforceInOutage(
        cluster,
        scaffolded(flags[0].startsWith("--mode") ? flags : [...flags, "--mode=protect"], "{}"),
      ),
    );
    expect([await creating(pod()), await creating(SERVICE), await creating(PLAIN)]).toEqual(expected);
  });

  describeUnless([missingPrograms("kubectl")], "the guide's way out of a lock-out", () => {
    it("deletes every webhook of ours and no other, and can be run twice", async () => {
      const scopes = [[], ["--namespace=shop"], ["--name=wardpacker", "--namespace=other"]];
      const resources = scopes.flatMap((flags) => scaffolded(["--mode=protect", ...flags], "mutate: unsafe"));
      onTestFinished(await enforceInOutage(cluster, resources));
      expect(await creating(pod())).toBe("blocked");
      const { status, stdout } = followGuide(cluster, "validatingwebhookconfigurations");
      expect([status, stdout.match(/ deleted/g).length]).toEqual([0, 6]);
      expect(stdout).not.toContain("wardpacker");
      await expect.poll(() => creating(pod()), PATIENCE).toBe("admitted");
      expect(followGuide(cluster, "validatingwebhookconfigurations")).toMatchObject({ status: 0, stdout: "" });
    });
  });
});
