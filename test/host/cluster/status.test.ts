import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTcpServer } from "node:net";
import { dirname } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { COMMAND, folderWith } from "../../support/cli.ts";
import { type Cluster, missingCluster, startCluster } from "../../support/cluster.ts";
import { startFaultProxy } from "../../support/fault-proxy.ts";
import { CRDS, defineKind, send } from "../../support/live-objects.ts";
import { kubeconfig, listen } from "../../support/loopback.ts";
import { missingPrograms } from "../../support/programs.ts";
import { runProgram, sealedEnv } from "../../support/sealed.ts";
import { freePorts, LOOPBACK, startProgram } from "../../support/servers.ts";
import { describeUnless } from "../../support/skip.ts";

const PATIENCE = { timeout: 60_000, interval: 500 };
const CORE = "/api/v1/namespaces/default";
const APPS = "/apis/apps/v1/namespaces/default";
const WIDGETS = "/apis/acme.test/v1/namespaces/default/widgets";
const RBAC = "/apis/rbac.authorization.k8s.io/v1";

const envWith = (config) => sealedEnv(folderWith({ config }));
const run = (line, env) => runProgram(process.execPath, [COMMAND, "status", ...line.split(" ").filter(Boolean)], env);
const named = (app, name = app) => ({ name, labels: { app } });
const ready = (status, message) => ({ conditions: [{ type: "Ready", status, message }] });
const widget = (metadata, status) => ({ apiVersion: "acme.test/v1", kind: "Widget", metadata, status });
const workload = (app) => ({
  metadata: named(app),
  spec: {
    replicas: 2,
    selector: { matchLabels: { app } },
    template: { metadata: { labels: { app } }, spec: { containers: [{ name: "app", image: "app:1" }] } },
  },
});

async function report(line, env) {
  const { status, stdout } = await run(`${line} --format json`, env);
  const json = JSON.parse(stdout);
  return {
    ...json,
    ...{ objects: json.stacks[0].objects, unread: json.stacks[0].unread },
    words: `${status} ${json.presence} ${json.health} ${json.ready}/${json.total}`,
  };
}

describe("without a cluster", () => {
  it.each([
    ["", "name the stack by its labels"],
    ["--selector=", "--selector needs a value"],
    ["-l app=a,", "a label's key is missing at the end"],
    ["-l app:a", '"app:a" is not a label\'s key'],
    ["-l app in (a)", '"in" belongs to no flag'],
    ["-l a -n ../x", "--namespace takes one name"],
    ["-l a --timeout 5s", "no use without --wait"],
    ["-l a --wait --timeout soon", "--timeout takes a duration"],
    ["-l a --request-timeout 9999h", "up to 24h"],
  ])("%j is wrong usage", async (line, message) => {
    expect(await run(line, envWith(""))).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });

  it("no configuration is unknown, and is not waited for", async () => {
    const { words, unread, timedOut } = await report("-l a --wait", envWith(""));
    expect([words, timedOut]).toEqual(["3 unknown null 0/0", false]);
    expect(unread).toEqual([{ reason: "kubeconfig", message: expect.stringContaining("no cluster is configured") }]);
  });

  it("an unreachable server is unknown", async () => {
    const host = `${LOOPBACK}:${await freePorts(1)}`;
    expect(await run("-l a", envWith(kubeconfig({ server: `https://me:hunter2@${host}` })))).toEqual({
      status: 3,
      stdout: `a: unknown\n  could not read the cluster: cannot reach ${host}: the connection was refused\n`,
      stderr: "",
    });
  });

  it.each(["http", "socks5"])("a silent %s proxy does not keep the command from ending", async (scheme) => {
    const port = await listen(createTcpServer());
    const config = kubeconfig({
      server: `https://${LOOPBACK}:${port}`,
      "proxy-url": `${scheme}://${LOOPBACK}:${port}`,
    });
    expect((await report("-l a --request-timeout 200ms", envWith(config))).words).toBe("3 unknown null 0/0");
  });

  it("--timeout ends a request that hangs", async () => {
    const config = kubeconfig({ server: `http://${LOOPBACK}:${await listen(createServer())}` });
    const { words, timedOut } = await report("-l a --wait --timeout 300ms --request-timeout 0", envWith(config));
    expect([words, timedOut]).toEqual(["3 unknown null 0/0", true]);
  });
});

describeUnless([missingCluster], "status", () => {
  let cluster: Cluster;
  const admin = (user = {}, context = {}) => {
    const { clusters, users } = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
    return envWith(kubeconfig(clusters[0].cluster, { ...users[0].user, ...user }, context));
  };
  const wordsOf = async (line, env = admin()) => (await report(line, env)).words;
  const post = (path, object) => send(cluster, "POST", path, object);

  beforeAll(async () => {
    cluster = await startCluster();
    await defineKind(cluster, "acme.test", "Unserved", { served: false, labels: { app: "unserved" } });
    await defineKind(cluster, "acme.test", "Widget", { labels: { app: "crds" }, versions: ["v1", "v1beta1"] });
    await post(WIDGETS, widget(named("custom"), ready("True")));
    await post(`${APPS}/deployments`, workload("web"));
    await post(`${CORE}/secrets`, {
      metadata: { ...named("data"), annotations: { copy: "hunter2" } },
      stringData: { a: "hunter2" },
    });
    await post(`${CORE}/configmaps`, { metadata: named("data") });
    await post(`${CORE}/events`, { metadata: named("none"), involvedObject: { namespace: "default" } });
    for (let index = 0; index < 501; index++)
      await post(`${CORE}/serviceaccounts`, { metadata: named("many", `a${index}`) });
  });
  afterAll(() => cluster?.stop());

  it("does not call a stack healthy while a status is missing or not understood, and waits for it", async () => {
    await defineKind(cluster, "quiet.test", "Gadget", { hasStatus: true });
    const path = "/apis/quiet.test/v1/namespaces/default/gadgets";
    await post(path, { apiVersion: "quiet.test/v1", kind: "Gadget", metadata: named("quiet") });
    await post(WIDGETS, widget(named("quiet"), undefined));
    expect(await run("-l app=quiet", admin())).toMatchObject({
      status: 3,
      stdout: `app=quiet: present, health unknown, 0/0 ready (2 objects)
  Unknown      Gadget default/quiet: it has no status yet
  help: check that the operator runs; if it reports no health, add --exclude-kind Gadget.quiet.test
`,
    });
    expect(await wordsOf("-l app=quiet --exclude-kind Gadget.quiet.test")).toBe("0 present healthy 0/0");
    const phases = ["Purple", "Ready"];
    const write = () => send(cluster, "PATCH", `${path}/quiet/status`, { status: { phase: phases.shift() } });
    const { env } = await startFaultProxy(cluster, async (passage) => void (passage.isFor("apis") && (await write())));
    expect(await run("-l app=quiet --wait", env)).toEqual({
      status: 0,
      stdout: "app=quiet: present, healthy, 1/1 ready (2 objects)\n",
      stderr: "note: waiting: present, health unknown, 0/0 ready\n",
    });
  });

  it("judges the objects of an owner that has only a phase", async () => {
    const { metadata } = await post(WIDGETS, widget(named("owner"), { phase: "Running" }));
    const owned = workload("owner");
    const ownerReferences = [
      { apiVersion: "acme.test/v1", kind: "Widget", name: "owner", uid: metadata.uid, controller: true },
    ];
    await post(`${APPS}/deployments`, { ...owned, metadata: { ...owned.metadata, ownerReferences } });
    expect(await wordsOf("-l app=owner")).toBe("1 present progressing 1/2");
    await send(cluster, "PATCH", `${WIDGETS}/owner`, { status: ready("True") });
    expect(await wordsOf("-l app=owner")).toBe("0 present healthy 1/1");
  });

  it("finds a stack of only custom resources, once", async () => {
    const { stdout } = await run("-l app=custom --format json", admin());
    const summary = { presence: "present", health: "healthy", ready: 1, total: 1 };
    const object = { apiVersion: "acme.test/v1", kind: "Widget", namespace: "default", name: "custom" };
    expect(JSON.parse(stdout)).toEqual({
      version: 1,
      ...summary,
      timedOut: false,
      context: "test",
      server: expect.stringMatching(/^https:\/\/127.0.0.1:\d+$/),
      scope: { namespacedOnly: false, excludedGroups: [], excludedKinds: [] },
      stacks: [
        { selector: "app=custom", ...summary, objects: [{ ...object, status: "Current", counted: true }], unread: [] },
      ],
    });
  });

  it.each([
    ["only CRDs", "-l app=crds", "0 present healthy 1/1"],
    ["a CRD that serves no version", "-l app=unserved", "0 present healthy 1/1"],
    ["nothing but an Event", "-l app=none", "1 absent null 0/0"],
    ["a Deployment without pods", "-l app=web", "1 present progressing 0/1"],
    ["another namespace", "-l app=custom -n kube-system", "1 absent null 0/0"],
    ["-A over -n", "-l app=custom -n kube-system -A", "0 present healthy 1/1"],
    ["CRDs, whatever the namespace", "-l app=crds -n kube-system", "0 present healthy 1/1"],
    ["no cluster-scoped kinds", "-l app=crds --namespaced-only", "1 absent null 0/0"],
    ["an excluded group", "-l app=data --exclude-group core", "1 absent null 0/0"],
    ["excluded kinds", "-l app=web -l app=custom --exclude-kind Deployment.apps,widgets", "1 absent null 0/0"],
    ["two healthy stacks", "-l app=crds -l app=custom", "0 present healthy 2/2"],
    ["one of two absent", "-l app=crds -l app=none", "1 absent null 1/1"],
  ])("%s", async (_name, line, expected) => {
    expect(await wordsOf(line, admin({}, { namespace: "kube-public" }))).toBe(expected);
  });

  it("does not say absent when every kind is excluded", async () => {
    const { body } = await cluster.request("GET", "/apis");
    expect(await wordsOf(`-l a --exclude-group core,${body.groups.map(({ name }) => name)}`)).toBe(
      "3 unknown null 0/0",
    );
  });

  it("prints what is not ready, as text", async () => {
    await post(WIDGETS, widget(named("odd"), ready("False", "a\n\u001b[2Jb")));
    expect(await run("-l app=web -l app=odd -l app=data -l app=none --exclude-kind secrts", admin())).toEqual({
      status: 1,
      stderr: 'note: --exclude-kind secrts matches nothing that the cluster serves; did you mean "secrets"?\n',
      stdout: `app=web: present, progressing, 0/1 ready (1 object)
  InProgress   Deployment default/web: 0 of 2 replicas created
app=odd: present, progressing, 0/1 ready (1 object)
  InProgress   Widget default/odd: a\\n\\u001b[2Jb
app=data: present, healthy, 0/0 ready (2 objects)
app=none: absent

1 of 4 stacks is healthy.
`,
    });
  });

  it("calls a CRD whose names are taken unhealthy", async () => {
    const { spec } = await send(cluster, "GET", `${CRDS}/widgets.acme.test`);
    await post(CRDS, {
      metadata: named("clash", "clashes.acme.test"),
      spec: { ...spec, names: { kind: "Widget", plural: "clashes" } },
    });
    await vi.waitFor(async () => expect(await wordsOf("-l app=clash")).toBe("1 present unhealthy 0/1"), PATIENCE);
  });

  it("gives a user who may list only some kinds unknown, never absent", async () => {
    const grant = async (name, scope, kind, rule) => {
      await post(`${RBAC}${scope}/${kind.toLowerCase()}s`, {
        metadata: { name },
        rules: [{ verbs: ["list"], ...rule }],
      });
      await post(`${RBAC}${scope}/${kind.toLowerCase()}bindings`, {
        metadata: { name },
        roleRef: { kind, name },
        subjects: [{ kind: "User", name }],
      });
    };
    await grant("some", "", "ClusterRole", { apiGroups: ["acme.test", ""], resources: ["widgets", "pods"] });
    await grant("tenant", "/namespaces/default", "Role", { apiGroups: ["*"], resources: ["*"] });
    const [some, tenant] = [admin({ as: "some" }), admin({ as: "tenant" })];
    await vi.waitFor(
      async () => expect(await wordsOf("-l app=none -n default --namespaced-only", tenant)).toBe("1 absent null 0/0"),
      PATIENCE,
    );
    expect(await wordsOf("-l app=none -n default", tenant)).toBe("3 unknown null 0/0");
    expect(await wordsOf("-l app=none", some)).toBe("3 unknown null 0/0");
    const { stdout } = await run("-l app=custom", some);
    expect(stdout).toMatch(
      /^app=custom: present, health unknown, 1\/1 ready.*\n {2}could not read \d+ kinds: forbidden\n/,
    );
    expect(stdout).toContain(" deployments.apps,");
    expect(stdout).not.toContain(" pods,");
  });

  it("gives unknown for credentials that the server refuses", async () => {
    const { words, unread } = await report("-l a", admin({ token: "hunter2" }));
    expect(words).toBe("3 unknown null 0/0");
    expect(unread).toEqual([{ reason: "unauthorized", message: "the server does not accept the credentials" }]);
  });

  it("asks for whole objects only of kinds that matched, and never of Secrets or ConfigMaps", async () => {
    const { env, passages } = await startFaultProxy(cluster);
    const { stdout } = await run("-l app=data -l app=custom --format json", env);
    const whole = passages.filter((passage) => !passage.isMetadataOnly).map(({ url }) => url.pathname);
    expect(whole.sort()).toEqual(["/api", "/apis", "/apis/acme.test/v1/widgets"]);
    expect(stdout).toContain('"Secret"');
    expect(stdout).not.toContain("hunter2");
  });

  const laterPage = (passage) => passage.url.searchParams.has("continue");

  it.each([
    ["410", (passage) => passage.refuse(410)],
    ["429", (passage) => passage.refuse(429, { "retry-after": "1" })],
    ["a cut connection", (passage) => passage.forward({ cut: true })],
  ])("reads every page despite %s, and says unknown if it lasts", async (_name, spoil) => {
    let left = 1;
    const { env } = await startFaultProxy(cluster, (passage) => laterPage(passage) && left-- > 0 && spoil(passage));
    const passing = await report("-l app=many", env);
    expect([passing.words, passing.objects.length, left < 0]).toEqual(["0 present healthy 0/0", 501, true]);
    left = 99;
    const lasting = await report("-l app=many", env);
    expect([lasting.words, lasting.objects.length]).toEqual(["3 present unknown 0/0", 500]);
    expect(lasting.unread).toMatchObject([{ apiVersion: "v1", kind: "ServiceAccount" }]);
  });

  it("does not judge what it has only the metadata of", async () => {
    const { env } = await startFaultProxy(
      cluster,
      (passage) => passage.isFor("deployments") && !passage.isMetadataOnly && passage.refuse(500),
    );
    const { words, objects } = await report("-l app=web", env);
    expect([words, objects[0].status]).toEqual(["3 present unknown 0/0", "Unknown"]);
  });

  it("gives unknown if the named groups cannot be listed", async () => {
    const { env } = await startFaultProxy(cluster, (passage) => passage.isFor("apis") && passage.refuse(500));
    expect(await wordsOf("-l app=custom", env)).toBe("3 unknown null 0/0");
  });

  it("gives unknown while an aggregated API fails, unless it is excluded", async () => {
    // Its Service does not exist, so the API server has no address to try.
    const services = "/apis/apiregistration.k8s.io/v1/apiservices";
    const spec = {
      group: "broken.test",
      version: "v1",
      groupPriorityMinimum: 100,
      versionPriority: 1,
      insecureSkipTLSVerify: true,
    };
    await post(services, {
      metadata: { name: "v1.broken.test" },
      spec: { ...spec, service: { namespace: "default", name: "none" } },
    });
    onTestFinished(async () => {
      await send(cluster, "DELETE", `${services}/v1.broken.test`);
      await vi.waitFor(async () => expect(await wordsOf("-l app=none")).toBe("1 absent null 0/0"), PATIENCE);
    });
    await vi.waitFor(async () => expect(await wordsOf("-l app=none")).toBe("3 unknown null 0/0"), PATIENCE);
    expect(await wordsOf("-l app=custom")).toBe("3 present unknown 1/1");
    expect(await wordsOf("-l app=none --exclude-group broken.test")).toBe("1 absent null 0/0");
    const legacy = await startFaultProxy(
      cluster,
      ({ request, isMetadataOnly }) => isMetadataOnly || delete request.headers.accept,
    );
    expect((await report("-l app=none", legacy.env)).unread).toMatchObject([
      { apiVersion: "broken.test/v1", reason: "unavailable" },
    ]);
  });

  it("waits for a kind that is not defined yet, and then for its object", async () => {
    const path = "/apis/late.test/v1/namespaces/default/lates";
    const steps = [
      () => {},
      async () => {
        await defineKind(cluster, "late.test", "Late");
        await post(path, { apiVersion: "late.test/v1", kind: "Late", metadata: named("late"), status: ready("False") });
      },
      () => send(cluster, "PATCH", `${path}/late`, { status: ready("True") }),
    ];
    const { env } = await startFaultProxy(cluster, (passage) => passage.isFor("apis") && steps.shift()?.());
    expect(await run("-l app=late --wait", env)).toEqual({
      status: 0,
      stdout: "app=late: present, healthy, 1/1 ready (1 object)\n",
      stderr: "note: waiting: absent\nnote: waiting: present, progressing, 0/1 ready\n",
    });
  });

  it("reports the last whole sweep when the time runs out", async () => {
    let sweeps = 0;
    const { env } = await startFaultProxy(
      cluster,
      (passage) => passage.isFor("apis") && sweeps++ > 0 && new Promise(() => {}),
    );
    const { words, timedOut, unread } = await report("-l app=web --wait --timeout 10s", env);
    expect([words, timedOut, unread]).toEqual(["1 present progressing 0/1", true, []]);
  });

  describeUnless([missingPrograms("kube-controller-manager")], "with Kubernetes' controllers", () => {
    it("counts a workload once, whatever is made for it, and follows its pods", async () => {
      const flags = [
        `--kubeconfig=${cluster.kubeconfig}`,
        "--secure-port=0",
        "--leader-elect=false",
        "--controllers=deployment,replicaset,statefulset,endpoint,endpointslice",
      ];
      const controllers = startProgram(dirname(cluster.kubeconfig), "kube-controller-manager", flags, admin());
      onTestFinished(() => controllers.stop());
      const { metadata, spec } = workload("shop");
      await post(`${APPS}/deployments`, { metadata, spec });
      await post(`${APPS}/statefulsets`, { metadata, spec: { ...spec, podManagementPolicy: "Parallel" } });
      await post(`${CORE}/services`, { metadata, spec: { selector: { app: "shop" }, ports: [{ port: 80 }] } });
      const made =
        "ControllerRevision Deployment EndpointSlice Endpoints Pod Pod Pod Pod ReplicaSet Service StatefulSet";
      const { objects, words } = await vi.waitFor(async () => {
        const found = await report("-l app=shop", admin());
        expect(found.objects.map(({ kind }) => kind).join(" ")).toBe(made);
        return found;
      }, PATIENCE);
      expect(words).toBe("1 present progressing 0/2");

      for (const { name } of objects.filter(({ kind }) => kind === "Pod"))
        await send(cluster, "PATCH", `${CORE}/pods/${name}/status`, { status: { phase: "Running", ...ready("True") } });
      expect(await wordsOf("-l app=shop --wait --timeout 1m")).toBe("0 present healthy 2/2");

      const { stdout } = await run("-l endpointslice.kubernetes.io/managed-by", admin());
      expect(stdout).toContain("note: only what Kubernetes makes for a Service or a workload matched");
    });
  });
});
