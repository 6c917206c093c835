import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { parseAllDocuments, stringify } from "yaml";
import { COMMAND, folderWith } from "../../support/cli.ts";
import { startFaultProxy } from "../../support/fault-proxy.ts";
import { choosing, foreignPolicy, isAnswered, replying } from "../../support/foreign-policy.ts";
import { CRDS, defineKind, send } from "../../support/live-objects.ts";
import { manifest, namespace } from "../../support/manifests.ts";
import { container, deployment, PRIVILEGED, pod } from "../../support/objects.ts";
import { describeUnless } from "../../support/skip.ts";
import { brief, missingWorld, useWorld } from "./world.ts";

const SECRET = "hunter2hunter2";
const PRIVILEGE = ["--select", "privileged-container"];

function workload(path: string, spec: object, metadata: object = {}) {
  const object = deployment(spec);
  return manifest("apps/v1", "Deployment", path, { metadata, spec: { ...object.spec, replicas: 2 } });
}

function controlledBy({ apiVersion, kind, metadata: { name, uid } }) {
  return { ownerReferences: [{ apiVersion, kind, name, uid, controller: true }] };
}

describeUnless(missingWorld, "audit", () => {
  const world = useWorld();
  const audit = (args: string[], options = {}) => world.run(["audit", "--format", "json", ...args], options);
  const privileged = { containers: [container(PRIVILEGED)] };

  beforeAll(async () => {
    const env = ["password", "missing"].map((key) => ({ name: key, valueFrom: { secretKeyRef: { name: "db", key } } }));
    const applied = { "kubectl.kubernetes.io/last-applied-configuration": SECRET };
    await world.create(
      ...["shop", "refs", "db", "old"].map(namespace),
      workload("shop/web", privileged),
      manifest("v1", "Secret", "refs/db", { metadata: { annotations: applied }, stringData: { password: SECRET } }),
      workload("refs/api", { containers: [container({ env, envFrom: [{ secretRef: { name: "gone" } }] })] }),
      manifest("v1", "Service", "refs/api", {
        metadata: { labels: { tier: "edge" } },
        spec: { selector: { app: "web" }, ports: [{ port: 80 }] },
      }),
      manifest("v1", "Service", "refs/typo", {
        metadata: { labels: { tier: "edge" } },
        spec: { selector: { app: "wbe" }, ports: [{ port: 80 }] },
      }),
    );
    await Promise.all([world.podsOf("shop", 2), world.podsOf("refs", 2)]);
  });

  it("reports a workload's fault once, on it, and says that admission would deny it", async () => {
    const { status, findings, errors, summary } = await audit([]);
    expect([status, errors]).toEqual([1, []]);
    expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([
      {
        rule: "privileged-container",
        file: "shop/Deployment/web",
        object: { kind: "Deployment" },
        deniedAtAdmission: true,
      },
    ]);
    expect(summary.denied).toBe(1);
    // Neither the server's own roles nor what it fills in are faults, and pods add none of their own.
    expect(findings.filter(({ file, foundIn }) => foundIn || !/^(shop|refs)\/(Deployment|Service)/.test(file))).toEqual(
      [],
    );
  });

  it("gives a verdict on each control, and none that rests on what it did not read", async () => {
    const statuses = async (args: string[], options = {}) => {
      const { controls } = await audit(["--select", "cis", ...args], options);
      return Object.fromEntries(controls.map(({ id, status }) => [id, status]));
    };
    // The server's own roles and the objects that it keeps in default fail nothing.
    expect(await statuses(["--read-secrets"])).toMatchObject({
      "5.1.3": "passed",
      "5.1.7": "unknown",
      "5.2.2": "failed",
      "5.2.3": "passed",
      "5.3.2": "failed",
      "5.7.4": "passed",
    });
    const unknown = { "5.1.3": "unknown", "5.3.2": "unknown", "5.7.4": "unknown" };
    const cwd = folderWith({ "wardpack.yaml": "exemptions: [{ names: [web] }]" });
    expect(await statuses(["-n", "shop"], { cwd })).toMatchObject({ ...unknown, "5.2.2": "failed", "5.2.3": "passed" });
    expect(await statuses(["--exclude-kind", "daemonsets"])).toMatchObject({ "5.2.2": "failed", "5.2.3": "unknown" });
  });

  it("finds in the cluster what check finds in the manifest", async () => {
    const files = { "web.yaml": stringify(workload("shop/web", privileged)) };
    const faults = ({ findings }) => findings.map(({ rule, path }) => `${rule} ${path}`).sort();
    const onFiles = await world.run(["check", "DIR", "--format", "json", "--ignore", "image-pull-policy-missing"], {
      files,
    });
    expect(faults(await audit(["-n", "shop"]))).toEqual(faults(onFiles));
  });

  it("finds the owner that a selector leaves out", async () => {
    expect(brief((await audit(["-l", "app=web", "-n", "shop", ...PRIVILEGE])).findings)).toEqual([
      "privileged-container shop/Deployment/web",
    ]);
  });

  it("lets the owner's exemption or annotation cover its pods", async () => {
    const files = { "wardpack.yaml": "exemptions: [{kinds: [Deployment], names: [web]}]\n" };
    expect(await audit(["-n", "shop"], { files })).toMatchObject({ status: 0, findings: [] });

    const annotations = { "wardpack/ignore": "privileged-container -- it is the CNI\nhost-pid -- once" };
    await world.create(namespace("cni"), workload("cni/agent", privileged, { annotations }));
    await world.podsOf("cni", 2);
    expect(await audit(["-n", "cni", "--select", "privileged-container,host-pid"])).toMatchObject({
      status: 0,
      hidden: [{ file: "cni/Deployment/agent", deniedAtAdmission: true }],
      notices: [{ kind: "unused-ignore", file: "cni/Deployment/agent" }],
    });
    expect(brief((await audit(["-n", "cni", "--admission", ...PRIVILEGE])).findings)).toEqual([
      "privileged-container cni/Deployment/agent",
    ]);
  });

  it("reports on an operator's resource what only its products have, and on a pod what a false owner lacks", async () => {
    await defineKind(world.cluster, "acme.test", "Database");
    const [database] = await world.create(manifest("acme.test/v1", "Database", "db/main"));
    const stranger = { ...database, metadata: { name: "main", uid: "none" } };
    await world.create(
      workload("db/main-0", privileged, controlledBy(database)),
      pod(privileged, { namespace: "db", name: "forged", ...controlledBy(stranger) }),
    );
    await world.podsOf("db", 3);
    expect((await audit(["-n", "db", ...PRIVILEGE])).findings).toMatchObject([
      { file: "db/Database/main", foundIn: { kind: "Deployment", name: "main-0" }, deniedAtAdmission: true },
      { file: "db/Pod/forged" },
    ]);
  });

  it("passes over an earlier revision, and only warns admission of what a controller's pod alone has", async () => {
    const paused = workload("old/web", {});
    const [owner] = await world.create({ ...paused, spec: { ...paused.spec, replicas: 0 } });
    const revision = { ...deployment({ hostPID: true }).spec, replicas: 0 };
    await world.create(
      manifest("apps/v1", "ReplicaSet", "old/web-1", {
        metadata: { labels: { app: "web" }, ...controlledBy(owner) },
        spec: revision,
      }),
      pod(privileged, { namespace: "old", name: "injected", ...controlledBy(owner) }),
    );
    const select = ["-n", "old", "--select", "privileged-container,host-pid"];
    const found = { file: "old/Deployment/web", foundIn: { name: "injected" } };
    expect(await audit(select)).toMatchObject({ status: 1, findings: [{ ...found, deniedAtAdmission: false }] });
    expect((await audit([...select, "--admission"])).status).toBe(0);
    const statusWith = async (controllers: string) =>
      (await audit([...select, "--admission"], { files: { "wardpack.yaml": `controllers: [${controllers}]` } })).status;
    expect(await statusWith("")).toBe(1);
    expect(await statusWith("system:serviceaccount:kube-system:job-controller")).toBe(1);
    expect(await statusWith("system:serviceaccount:kube-system:deployment-*")).toBe(0);
  });

  it("lets rules see the objects that a selector leaves out", async () => {
    const { findings } = await audit(["-l", "tier=edge", "--select", "service-selects-nothing"]);
    expect(brief(findings)).toEqual(["service-selects-nothing refs/Service/typo"]);
  });

  it("learns which Secrets exist, and their values only when asked to", async () => {
    const bodies: string[] = [];
    const { env, passages } = await startFaultProxy(world.cluster, ({ request, response }) => {
      request.headers["accept-encoding"] = "identity";
      const end = response.end.bind(response);
      response.end = (body) => bodies.push(String(body)) && end(body);
    });
    const messages = async (...flags: string[]) =>
      (await audit(["--select", "config-reference-missing", ...flags], { env })).findings.map(({ message }) => message);
    const hasSeenValue = () => bodies.some((body) => body.includes(SECRET) || body.includes(btoa(SECRET)));
    expect(await messages()).toEqual([expect.stringContaining('the Secret "gone", which was not found')]);
    expect(hasSeenValue()).toBe(false);
    expect(await messages("--read-secrets")).toContainEqual(expect.stringContaining('the key "missing"'));
    expect(hasSeenValue()).toBe(true);
    expect(new Set(passages.map(({ request }) => request.method))).toEqual(new Set(["GET"]));
  });

  it("names each kind that it could not read, and takes none of those for missing", async () => {
    await world.allow("limited", "refs", ["namespaces", "services"]);
    const { status, errors, findings } = await audit(["--select", "service-selects-nothing"], {
      as: "limited",
      namespace: "refs",
    });
    expect([status, findings]).toEqual([2, []]);
    expect(errors).toContainEqual({
      file: "deployments.apps",
      message: expect.stringContaining("in the namespace refs: forbidden"),
    });
  });

  it("goes on past a listing that is cut, and can leave a kind out", async () => {
    const { env } = await startFaultProxy(
      world.cluster,
      (passage) => passage.isFor("configmaps") && passage.forward({ cut: true }),
    );
    expect(await audit(["-n", "shop", ...PRIVILEGE], { env })).toMatchObject({
      status: 2,
      errors: [{ file: "configmaps" }],
      findings: [{}],
    });
    expect((await audit(["-n", "shop", "--exclude-kind", "configmaps"], { env })).status).toBe(1);
  });

  it("checks the owner that a selector leaves out, and says that it would be denied", async () => {
    const { findings } = await audit(["-l", "app=web", "-n", "shop", ...PRIVILEGE]);
    expect(findings.map(({ foundIn, deniedAtAdmission }) => [foundIn, deniedAtAdmission])).toEqual([[undefined, true]]);
  });

  it("reports once a fault in a spec that an owner hands down under another name", async () => {
    await world.create(namespace("ray"));
    for (const kind of ["RayJob", "RayCluster"]) await defineKind(world.cluster, "ray.io", kind);
    const spec = { workerGroupSpecs: [{ groupName: "g", minReplicas: 3, maxReplicas: 2 }] };
    const [job] = await world.create(manifest("ray.io/v1", "RayJob", "ray/a", { spec: { rayClusterSpec: spec } }));
    await world.create(manifest("ray.io/v1", "RayCluster", "ray/a-1", { metadata: controlledBy(job), spec }));
    expect((await audit(["-n", "ray", "--select", "ray-replica-bounds-invalid"])).findings).toMatchObject([
      { path: "/spec/rayClusterSpec/workerGroupSpecs/0/minReplicas" },
    ]);
  });

  it("keeps apart the different faults of an operator's workloads, and sees through its exemption", async () => {
    await defineKind(world.cluster, "acme.test", "Queue");
    const [, queue] = await world.create(namespace("queue"), manifest("acme.test/v1", "Queue", "queue/main"));
    const running = (image: string) => ({ containers: [container({ image, ...PRIVILEGED })] });
    await world.create(...["a", "b"].map((name) => workload(`queue/${name}`, running(name), controlledBy(queue))));
    const found = async (rule: string) =>
      (await audit(["-n", "queue", "--select", rule])).findings.map(({ foundIn }) => foundIn.name);
    expect(await found("image-tag-latest")).toEqual(["a", "b"]);
    expect(await found("privileged-container")).toEqual(["a"]);

    const files = { "wardpack.yaml": "exemptions: [{kinds: [Queue]}]\n" };
    expect(await audit(["-n", "queue", ...PRIVILEGE], { files })).toMatchObject({
      status: 0,
      hidden: [{ file: "queue/Queue/main", hiddenBy: "owner", deniedAtAdmission: true }],
      summary: { denied: 1 },
    });
  });

  it("does not say that the system's namespaces would be denied", async () => {
    await world.create(pod(privileged, { namespace: "kube-system", name: "proxy" }));
    expect(await audit(["-n", "kube-system", ...PRIVILEGE])).toMatchObject({
      status: 1,
      findings: [{ deniedAtAdmission: false }],
    });
    await send(world.cluster, "DELETE", "/api/v1/namespaces/kube-system/pods/proxy");
  });

  it("passes over what the control plane writes for itself, and a pod on its way out", async () => {
    const [, owner] = await world.create(namespace("own"), manifest("v1", "ConfigMap", "own/kube-root-ca.crt"));
    await world.create(pod({}, { namespace: "own", name: "p", finalizers: ["acme.test/a"], ...controlledBy(owner) }));
    await send(world.cluster, "DELETE", "/api/v1/namespaces/own/pods/p");
    const { findings } = await audit(["--select", "labels-empty"]);
    const kinds = findings.filter(({ object }) => [undefined, "own"].includes(object.namespace));
    expect([...new Set(kinds.map(({ object }) => object.kind))].sort()).toEqual([
      "CustomResourceDefinition",
      "Namespace",
    ]);
  });

  it("minds forbidden Secrets only if a rule asks for one, and says how to go without", async () => {
    await world.allow("viewer", "refs", ["namespaces", "deployments", "replicasets", "pods"]);
    const view = (...args: string[]) => audit(["-n", "refs", ...args], { as: "viewer" });
    const { errors, stderr } = await view();
    expect(errors).toContainEqual({ file: "secrets", message: "cannot read them in the namespace refs: forbidden" });
    const kinds = /the user "viewer" may not read, add --exclude-kind (\S+)/.exec(stderr)[1];
    expect(await view("--exclude-kind", kinds)).toMatchObject({ status: 0, errors: [], stderr: "" });
    expect((await view("--exclude-kind", kinds.replace("secrets,", ""), ...PRIVILEGE)).errors).toEqual([]);
  });

  it("judges a cluster that is too old as the oldest known version", async () => {
    const { env } = await startFaultProxy(
      world.cluster,
      (passage) => passage.isFor("version") && passage.answer(200, { major: "1", minor: "24" }),
    );
    expect(await audit(["-n", "shop"], { env })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("1.24, so it is judged as 1.25"),
    });
    expect((await audit(["--kubernetes-version", "1.24"])).stderr).toContain("the oldest known version is 1.25");
  });

  it("goes on through throttling and an expired list, and names an API that is down", async () => {
    const refusals = [429, 410];
    const { env } = await startFaultProxy(
      world.cluster,
      (passage) => passage.isFor("pods") && refusals.length > 0 && passage.refuse(refusals.shift()),
    );
    expect(await audit(["-n", "shop"], { env })).toMatchObject({ errors: [], summary: { objects: 4 } });
    expect(refusals).toEqual([]);

    const stale = { metadata: { name: "down.test" }, versions: [{ version: "v1", freshness: "Stale" }] };
    const down = await startFaultProxy(
      world.cluster,
      (passage) => passage.isFor("apis") && passage.answer(200, { kind: "APIGroupDiscoveryList", items: [stale] }),
    );
    expect(await audit(["-n", "shop"], { env: down.env })).toMatchObject({
      status: 2,
      errors: [{ file: "down.test/v1", message: expect.stringContaining("--exclude-group down.test") }],
    });
  });

  it("answers a foreign policy from the cluster, and knows that it spares no controller", async () => {
    const ask = (name: string, ...flags: string[]) => {
      const question = { api_version: "v1", kind: "Service", namespace: "refs", name };
      const policy = foreignPolicy({
        validate: (text) =>
          choosing(
            isAnswered(text, "kubernetes/get_resource", question),
            replying(text, { accepted: true }),
            replying(text, { accepted: false, message: "not so" }),
          ),
        metadata: {
          rules: [{ apiGroups: [""], apiVersions: ["v1"], resources: ["pods"], operations: ["CREATE"] }],
          contextAwareResources: [{ apiVersion: "v1", kind: "Service" }],
        },
      });
      return audit(["-n", "shop", "--policy", "DIR/picky.wasm", ...flags], { files: { "picky.wasm": policy } });
    };
    expect(await ask("api")).toMatchObject({ status: 0, findings: [] });
    for (const flags of [[], ["--admission"]])
      expect(await ask("none", ...flags)).toMatchObject({
        status: 1,
        findings: [
          { severity: "error", file: "shop/Deployment/web", foundIn: { kind: "Pod" }, deniedAtAdmission: true },
        ],
      });
  });

  it("runs a user's own module as it runs the pack's", async () => {
    const files = { "own.wasm": readFileSync(join(COMMAND, "../../build/pod-security.wasm")) };
    const { findings } = await audit(["-n", "shop", "--policy", "DIR/own.wasm"], { files });
    expect(findings).toMatchObject([{ rule: "privileged-container", deniedAtAdmission: true }]);
  });

  it("refuses a namespace that does not exist", async () => {
    expect(await audit(["-n", "shpo"])).toMatchObject({
      status: 2,
      stderr: 'error: the cluster has no namespace "shpo"\n',
    });
  });

  it("raises a namespace's Pod Security level, which admission does not", async () => {
    await world.create(namespace("strict"), pod({}, { namespace: "strict" }));
    const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
    await send(world.cluster, "PATCH", "/api/v1/namespaces/strict", { metadata: { labels } });
    const { findings } = await audit(["-n", "strict"]);
    expect(findings).toContainEqual(
      expect.objectContaining({ rule: "seccomp-missing", severity: "error", deniedAtAdmission: false }),
    );
  });

  it("takes its own baseline, and that of the manifests", async () => {
    const folder = folderWith({ "wardpack.yaml": "", "web.yaml": stringify(workload("web", privileged)) });
    await audit(["-n", "shop", "--write-baseline", "DIR/live"], { folder });
    await world.run(["check", "DIR", "--write-baseline", "DIR/files"], { folder });
    for (const name of ["live", "files"])
      expect(await audit(["-n", "shop", "--baseline", `DIR/${name}`], { folder })).toMatchObject({
        status: 0,
        findings: [],
        notices: [],
      });
    expect((await audit(["-n", "refs", "--baseline", "DIR/live"], { folder })).notices).toEqual([]);
  });

  it("says in text what it read and what would be denied", async () => {
    const { stdout } = await world.run(["audit", "-n", "shop", ...PRIVILEGE]);
    expect(stdout).toContain("--> shop/Deployment/web");
    expect(stdout).toContain("Checked 4 objects in the namespace shop of test.\nAdmission would deny 1 of them.");
  });

  it("writes the same as OpenReports", async () => {
    const itemsIn = async (format: string) => {
      const { stdout } = await world.run(["audit", "-n", "shop", ...PRIVILEGE, "--format", format]);
      return JSON.parse(stdout, (key, value) => (key === "timestamp" ? undefined : value)).items;
    };
    const [report] = await itemsIn("policyreport");
    expect(await itemsIn("openreports")).toEqual([
      { ...report, apiVersion: "openreports.io/v1alpha1", kind: "Report" },
    ]);
  });

  it("writes PolicyReports, which a server that has their CRD takes", async (context) => {
    const { items } = JSON.parse(
      (await world.run(["audit", "-n", "shop", ...PRIVILEGE, "--format", "policyreport"])).stdout,
    );
    expect(items).toMatchObject([
      {
        scope: { kind: "Deployment", name: "web" },
        summary: { fail: 1 },
        results: [{ policy: "privileged-container", category: "pod-security", result: "fail" }],
      },
    ]);
    const template = join(process.env.KUBEWARDEN_CRDS ?? "", "../policyreports.yaml");
    context.skip(!existsSync(template), "KUBEWARDEN_CRDS does not name a folder of Kubewarden's CRDs");
    const [definition] = parseAllDocuments(readFileSync(template, "utf8").replace(/^\{\{.*/gm, "")).map((doc) =>
      doc.toJS(),
    );
    await send(world.cluster, "POST", CRDS, definition);
    const path = "/apis/wgpolicyk8s.io/v1alpha2/namespaces/shop/policyreports?fieldValidation=Strict";
    await expect
      .poll(async () => (await world.cluster.request("POST", path, items[0])).status, { timeout: 20_000 })
      .toBe(201);
  });
});
