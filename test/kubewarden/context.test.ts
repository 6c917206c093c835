/** Rules about other objects, asked three ways: on files, through `run --context`, and by kwctl of a real API server. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { buildModule } from "../../host/pack/compiler/build.ts";
import { readRules } from "../../host/pack/compiler/pack.ts";
import { createRequest } from "../../host/pack/tester/admission.ts";
import { PolicyModule } from "../../host/runtime/module.ts";
import { checkJson, folderWith, wardpack } from "../support/cli.ts";
import { type Cluster, missingCluster, startCluster } from "../support/cluster.ts";
import { kwctl, moduleFile } from "../support/kubewarden.ts";
import {
  collectionOf,
  definitionFor,
  helmRelease,
  type Manifest,
  manifest,
  namespace,
  source,
  stream,
} from "../support/manifests.ts";
import { container, deployment } from "../support/objects.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";

const RBAC = "rbac.authorization.k8s.io";
const podUsing = (path: string, serviceAccountName: string) =>
  manifest("v1", "Pod", path, { spec: { serviceAccountName, containers: [container()] } });
const serviceTo = (path: string, targetPort: string, app = "web") =>
  manifest("v1", "Service", path, { spec: { selector: { app }, ports: [{ port: 80, targetPort }] } });
const ingressTo = (path: string, host: string, name = "web", number = 80) => {
  const paths = [{ path: "/", pathType: "Prefix", backend: { service: { name, port: { number } } } }];
  return manifest("networking.k8s.io/v1", "Ingress", path, { spec: { rules: [{ host, http: { paths } }] } });
};
const application = (project: string, name: string) =>
  manifest("argoproj.io/v1alpha1", "Application", "shop/web", { spec: { project, destination: { name } } });
const clusterSecret = (name: string, type: string) =>
  manifest("v1", "Secret", `flux/${name}`, {
    metadata: { labels: { "argocd.argoproj.io/secret-type": type } },
    stringData: { name },
  });

const CUSTOM = [
  source("HelmRepository", "flux/charts"),
  helmRelease("shop/nats", { name: "charts", namespace: "flux" }),
  manifest("argoproj.io/v1alpha1", "AppProject", "flux/retail", { spec: {} }),
];
const HELD = [
  namespace("shop"),
  namespace("flux"),
  manifest("v1", "ServiceAccount", "shop/web"),
  deployment({ containers: [container({ ports: [{ name: "http", containerPort: 8080 }] })] }),
  serviceTo("shop/web", "http"),
  ingressTo("shop/web", "shop.example"),
  clusterSecret("east", "cluster"),
  clusterSecret("west", "repository"),
  ...CUSTOM,
];

const NEW_ACCOUNT = podUsing("shop/a", "new");
const UNKNOWN_PORT = serviceTo("shop/a", "metrics");
const TAKEN_ROUTE = ingressTo("flux/a", "shop.example");
const fromCharts = { name: "charts", namespace: "flux" };

/** A rule, how it asks, an object that it finds fault with, and one that it does not. */
const CASES: [string, string, Manifest, Manifest][] = [
  ["service-account-missing", "a get by name", podUsing("flux/a", "web"), podUsing("shop/a", "web")],
  ["service-port-unresolved", "lists by namespace", UNKNOWN_PORT, serviceTo("shop/a", "http")],
  ["service-selects-nothing", "lists by namespace", serviceTo("flux/a", "http"), serviceTo("shop/a", "http")],
  ["ingress-backend-missing", "a get by name", ingressTo("flux/a", "a.example"), ingressTo("shop/a", "a.example")],
  [
    "ingress-port-unknown",
    "a stored object's fields",
    ingressTo("shop/a", "a.example", "web", 81),
    ingressTo("shop/a", "a.example"),
  ],
  [
    "ingress-route-duplicate",
    "a list that holds the object itself",
    TAKEN_ROUTE,
    ingressTo("shop/web", "shop.example"),
  ],
  [
    "flux-source-missing",
    "a search of other namespaces",
    helmRelease("shop/a", { name: "charts" }),
    helmRelease("shop/a", fromCharts),
  ],
  [
    "flux-dependency-missing",
    "a get of a custom kind",
    helmRelease("shop/a", fromCharts, { dependsOn: [{ name: "nack" }] }),
    helmRelease("shop/a", fromCharts, { dependsOn: [{ name: "nats" }] }),
  ],
  [
    "argo-project-missing",
    "a list of every namespace",
    application("wholesale", "east"),
    application("retail", "east"),
  ],
  ["argo-cluster-unknown", "a list by label", application("retail", "west"), application("retail", "east")],
];

const NAMESPACE_RULE = `/**
 * Finds pods in a namespace that does not exist.
 *
 * It asks both by name and for a list.
 *
 * @severity warning
 * @reads Namespace
 * @mend Add it.
 * @exempt Never.
 */
import { ANY_NAMESPACE, Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const name = pod.resource.namespace;
  if (report.others.named("Namespace", ANY_NAMESPACE, name).isAbsent()) report.add(pod.spec, "not got").help("add it");
  const listed = report.others.withKey("Namespace", ANY_NAMESPACE, (namespace) => [namespace.name], name);
  if (listed.isAbsent()) report.add(pod.spec, "not listed").help("add it");
}
`;

async function moduleReadingNamespaces() {
  const root = folderWith({
    "package.json": '{"name": "own", "version": "1.0.0"}',
    "assembly/rules/own/namespace-missing.ts": NAMESPACE_RULE,
  });
  cpSync(join(packageRoot, "assembly"), join(root, "assembly"), {
    recursive: true,
    filter: (path) => !path.endsWith("rules"),
  });
  const policy = { name: "own", description: "", rules: readRules(root), settings: {}, apiGroups: [] };
  writeFileSync(join(root, "own.wasm"), await buildModule(root, policy, "draft"));
  return join(root, "own.wasm");
}

describeUnless([missingCluster, missingPrograms("kwctl")], "with a real API server", () => {
  let cluster: Cluster;

  async function create(object: Manifest) {
    const path = collectionOf(object);
    // A CRD is served a moment after it is made.
    const post = async () => expect(await cluster.request("POST", path, object)).toMatchObject({ status: 201 });
    await vi.waitFor(post, { timeout: 30_000, interval: 200 });
  }

  beforeAll(async () => {
    cluster = await startCluster();
    for (const object of [...CUSTOM.map((each) => definitionFor(each)), ...HELD]) await create(object);
  });
  afterAll(() => cluster?.stop());

  /** The kubeconfig of a new account, which may read everything in these namespaces and nothing else. */
  async function userOf(name: string, namespaces: string[]) {
    await create(manifest("v1", "ServiceAccount", `default/${name}`));
    for (const granted of namespaces) {
      const roleRef = { apiGroup: RBAC, kind: "ClusterRole", name: "cluster-admin" };
      const subjects = [{ kind: "ServiceAccount", namespace: "default", name }];
      await create(manifest(`${RBAC}/v1`, "RoleBinding", `${granted}/${name}`, { roleRef, subjects }));
    }
    const path = `/api/v1/namespaces/default/serviceaccounts/${name}/token`;
    const { body } = await cluster.request<{ status: { token: string } }>("POST", path, { spec: {} });
    const config = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
    config.users[0].user.token = body.status.token;
    return join(folderWith({ kubeconfig: JSON.stringify(config) }), "kubeconfig");
  }

  function settingsFor(rule: string, module: string) {
    const { rules } = PolicyModule.load(module).catalogue;
    return { rules: { ...Object.fromEntries(rules.map(({ name }) => [name, "off"])), [rule]: "warning" } };
  }

  function fromKwctl(
    rule: string,
    object: Manifest,
    { module = moduleFile("all"), kubeconfig = cluster.kubeconfig } = {},
  ) {
    const settings = JSON.stringify({ ...settingsFor(rule, module), contextAware: true });
    const args = ["--allow-context-aware", "--settings-json", settings, "-r", "-", module];
    const { status, stdout, stderr } = kwctl("run", args, JSON.stringify(createRequest(object)), kubeconfig);
    expect(status, stderr).toBe(0);
    const { allowed, warnings } = JSON.parse(stdout);
    expect(allowed, stdout).toBe(true);
    return warnings ?? [];
  }

  /** Holds `check` and `run --context` to the same warnings, and gives them. */
  function fromFiles(rule: string, object: Manifest, module = moduleFile("all")) {
    const isReplaced = ({ kind, metadata }: Manifest) =>
      kind === object.kind &&
      metadata.name === object.metadata.name &&
      metadata.namespace === object.metadata.namespace;
    // Beside a custom resource, which may make pods, this rule is milder on files. Admission cannot list every kind.
    const seen = rule === "service-selects-nothing" ? HELD.filter((held) => !CUSTOM.includes(held)) : HELD;
    const cwd = folderWith({
      "wardpack.yaml": JSON.stringify(settingsFor(rule, module)),
      "held.yaml": stream(...HELD),
      "others.yaml": stream(...seen.filter((held) => !isReplaced(held))),
      "new.yaml": stream(object),
    });
    const { findings, errors } = checkJson(["--no-render", "--policy", module, "others.yaml", "new.yaml"], { cwd });
    expect(errors).toEqual([]);
    const warnings = (findings as Record<string, string>[])
      .filter(({ file }) => file === "new.yaml")
      .map(({ message, help }) => `${rule}: ${message}; ${help}`);
    const args = ["run", module, "-r", "-", "--settings", "wardpack.yaml", "--context", "held.yaml"];
    const { stdout } = wardpack(args, { cwd, input: JSON.stringify(createRequest(object)) });
    expect(JSON.parse(stdout).warnings ?? []).toEqual(warnings);
    return warnings;
  }

  it.each(CASES)("%s agrees, by %s", (rule, _, faulty, sound) => {
    const warnings = fromFiles(rule, faulty);
    expect(warnings).toHaveLength(1);
    expect(fromKwctl(rule, faulty)).toEqual(warnings);
    expect([fromFiles(rule, sound), fromKwctl(rule, sound)]).toEqual([[], []]);
  });

  it("a cluster-wide kind is got and listed", async () => {
    const [rule, module] = ["namespace-missing", await moduleReadingNamespaces()];
    const [faulty, sound] = [podUsing("absent/a", "web"), podUsing("shop/a", "web")];
    const warnings = [`${rule}: not got; add it`, `${rule}: not listed; add it`];
    expect([fromFiles(rule, faulty, module), fromKwctl(rule, faulty, { module })]).toEqual([warnings, warnings]);
    expect([fromFiles(rule, sound, module), fromKwctl(rule, sound, { module })]).toEqual([[], []]);
  });

  // The host's error is the same where the server has only another version of the kind.
  it("a kind is unknown until its CRD exists", async () => {
    const rule = "flux-source-missing";
    const release = helmRelease("shop/a", { kind: "GitRepository", name: "charts" });
    expect(fromKwctl(rule, release)).toEqual([]);
    const repository = source("GitRepository", "shop/unrelated");
    for (const object of [definitionFor(repository), repository]) await create(object);
    expect(fromFiles(rule, release)).toHaveLength(1);
    await expect.poll(() => fromKwctl(rule, release), { timeout: 30_000 }).toEqual(fromFiles(rule, release));
  });

  it("a user without RBAC gets no finding, and no hang", { timeout: 600_000 }, async () => {
    const kubeconfig = await userOf("nobody", []);
    for (const [rule, , faulty] of CASES) expect(fromKwctl(rule, faulty, { kubeconfig }), rule).toEqual([]);
  });

  it("a user with some namespaces reads those, and does not hang on a list of all", async () => {
    const kubeconfig = await userOf("tenant", ["default", "shop"]);
    expect(fromKwctl("service-account-missing", NEW_ACCOUNT, { kubeconfig })).toHaveLength(1);
    expect(fromKwctl("service-port-unresolved", UNKNOWN_PORT, { kubeconfig })).toHaveLength(1);
    expect(fromKwctl("ingress-route-duplicate", TAKEN_ROUTE, { kubeconfig })).toEqual([]);
  });
});
