import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cyclesOf, layersOf } from "../../../../host/deploy/order/graph.ts";
import { folderWith, wardpack } from "../../../support/cli.ts";
import {
  definitionFor,
  helmRelease,
  kustomization,
  manifest,
  namespace,
  source,
  stream,
} from "../../../support/manifests.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";
import { valuesOf } from "../../../support/yaml-readers.ts";

function order(objects: object[], ...args: string[]) {
  return wardpack(["order", "-", ...args], { input: stream(...objects) });
}

/** The names of each wave's objects. */
function namesIn({ stdout, stderr }: { stdout: string; stderr: string }): string[] {
  if (stdout === "") throw new Error(stderr);
  return JSON.parse(stdout).waves.map((wave: { name: string }[]) => wave.map(({ name }) => name).join(" "));
}

const waves = (objects: object[], ...args: string[]) => namesIn(order(objects, "--format", "json", ...args));
const failure = (words: string) => ({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
const needing = (...names: string[]) => ({ dependsOn: names.map((name) => ({ name })) });
const configMap = (path: string, data?: object) => manifest("v1", "ConfigMap", path, { data });

const repository = source("HelmRepository", "flux/charts");
const fromCharts = { name: "charts", namespace: "flux" };
const stack = [
  helmRelease("bus/nack", fromCharts, needing("nats")),
  helmRelease("bus/nats", fromCharts),
  repository,
  namespace("flux"),
  definitionFor(repository),
];
const CRD = "helmrepositories.source.toolkit.fluxcd.io";

describe("waves", () => {
  it("put namespaces and CRDs, then sources, then each release after those that it depends on", () => {
    expect(waves(stack)).toEqual([`flux ${CRD}`, "charts", "nats", "nack"]);
    const { stdout, stderr } = order(stack);
    expect(valuesOf(stdout)).toEqual([3, 4, 2, 1, 0].map((index) => stack[index]));
    expect(stderr).toContain("use --waves");
  });

  it("are destroyed in reverse, CRDs only on request", () => {
    const outcome = order(stack, "--destroy", "--format", "json");
    expect(namesIn(outcome)).toEqual(["nack", "nats", "charts", "flux"]);
    expect(JSON.parse(outcome.stdout).leftOut).toMatchObject([{ name: CRD, file: "<stdin>", line: 10 }]);
    expect(outcome.stderr).toMatch(/^note: left out 1 CRD,.*--include-crds/);
    expect(waves(stack, "--destroy", "--include-crds")).toEqual(["nack", "nats", "charts", `${CRD} flux`]);
    expect(order(stack, "--include-crds")).toMatchObject(failure("without --destroy"));
  });

  it("are sorted by group, kind, namespace and name, and a plain reference orders nothing", () => {
    const deployment = manifest("apps/v1", "Deployment", "a/a", {
      spec: { template: { spec: { serviceAccountName: "b" } } },
    });
    const objects = [
      deployment,
      manifest("v1", "ServiceAccount", "a/b"),
      configMap("b/c"),
      configMap("a/e"),
      configMap("a/d"),
    ];
    expect(waves(objects)).toEqual(["d e c b a"]);
  });

  const controller = (path: string, serviceAccountName: string) =>
    manifest("apps/v1", "Deployment", path, { spec: { template: { spec: { serviceAccountName } } } });
  const database = manifest("example.com/v1", "Database", "ops/db");

  it("put a webhook after what serves it, and before the custom resources that it admits", () => {
    const service = { namespace: "ops", name: "hooks" };
    const objects = [
      database,
      manifest("other.example/v1", "Queue", "ops/queue"),
      manifest("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "guard", {
        webhooks: [{ clientConfig: { service }, rules: [{ apiGroups: ["apps", "example.com"] }] }],
      }),
      manifest("apiregistration.k8s.io/v1", "APIService", "metrics", { spec: { service } }),
      manifest("v1", "Service", "ops/hooks"),
      controller("ops/server", "default"),
      namespace("ops"),
    ];
    expect(waves(objects)).toEqual(["ops", "hooks server queue", "guard metrics", "db"]);
  });

  it("keep an operator and its rights until its custom resources are gone", () => {
    const withRights = (verbs: string[], apiGroups: string[]) => [
      database,
      controller("ops/operator", "account"),
      manifest("v1", "ServiceAccount", "ops/account"),
      manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "role", { rules: [{ verbs, apiGroups }] }),
      manifest("rbac.authorization.k8s.io/v1", "RoleBinding", "ops/binding", {
        roleRef: { kind: "ClusterRole", name: "role" },
        subjects: [{ kind: "ServiceAccount", name: "account" }],
      }),
    ];
    expect(waves(withRights(["patch"], ["example.com"]), "--destroy")).toEqual(["db", "binding role operator account"]);
    expect(waves(withRights(["list"], ["example.com"]), "--destroy")).toHaveLength(1);
    expect(waves(withRights(["*"], ["other.example"]), "--destroy")).toHaveLength(1);
  });

  const chart = manifest("source.toolkit.fluxcd.io/v1", "HelmChart", "flux/chart", {
    spec: { sourceRef: { kind: "HelmRepository", name: "charts" } },
  });
  it.each<[string, object[], string[]]>([
    ["a source in another namespace", [helmRelease("bus/a", { name: "charts" }), repository], ["a charts"]],
    [
      "a source of another kind",
      [helmRelease("flux/a", { name: "charts" }), source("Bucket", "flux/charts")],
      ["a charts"],
    ],
    [
      "a source with no namespace",
      [helmRelease("bus/a", fromCharts), source("HelmRepository", "charts")],
      ["charts", "a"],
    ],
    ["a release with no namespace", [helmRelease("a", { name: "charts" }), repository], ["charts", "a"]],
    [
      "a chartRef",
      [helmRelease("flux/a", {}, { chartRef: { kind: "HelmChart", name: "chart" } }), chart, repository],
      ["charts", "chart", "a"],
    ],
    [
      "a Kustomization's source",
      [kustomization("f/a", { sourceRef: { kind: "GitRepository", name: "git" } }), source("GitRepository", "f/git")],
      ["git", "a"],
    ],
    ["dependsOn, within one kind", [kustomization("f/a", needing("b")), helmRelease("f/b", {}, needing("a"))], ["b a"]],
    ["a namesake elsewhere", [kustomization("a", { dependsOn: [{ name: "a", namespace: "other" }] })], ["a"]],
    ["a Namespace that is put in itself", [manifest("v1", "Namespace", "a/a"), configMap("a/b")], ["a", "b"]],
    [
      "a bare Pod's account",
      [manifest("v1", "Pod", "n/a", { spec: { serviceAccountName: "b" } }), manifest("v1", "ServiceAccount", "n/b")],
      ["b", "a"],
    ],
    [
      "references of the wrong type",
      [kustomization("a", { dependsOn: [null, 1], sourceRef: [] }), kustomization("b", { dependsOn: "a" })],
      ["a b"],
    ],
  ])("take account of %s", (_, objects, expected) => {
    expect(waves(objects)).toEqual(expected);
  });

  it("hold an object that is written twice alike once, and every nameless one", () => {
    const job = manifest("batch/v1", "Job", "", { metadata: { name: undefined, generateName: "j-" } });
    const objects = [configMap("a", { x: "1", y: "2" }), configMap("a", { y: "2", x: "1" }), job, job];
    expect(waves(objects)).toEqual(["a j- j-"]);
    expect(order(objects).stderr).toContain("<stdin>:6: this Job has no name");
    expect(waves(objects, "--destroy")).toEqual(["a"]);
  });

  it("keep a name from acting on a terminal or a CI job through the JSON", () => {
    const name = "##[error]\u202e";
    const result = order([namespace(name)], "--format", "json");
    expect(result.stdout).not.toMatch(/##\[|\u202e/);
    expect(namesIn(result)).toEqual([name]);
  });

  it("follow a chain of 20,000, and name a ring as long", () => {
    const chain = Array.from({ length: 20_000 }, (_, index) => kustomization(`f/k${index}`, needing(`k${index + 1}`)));
    expect(waves(chain)).toEqual(chain.map(({ metadata }) => metadata.name).reverse());
    const { status, stderr } = order([...chain, kustomization("f/k20000", needing("k0"))]);
    expect([status, stderr.match(/ needs /g)?.length]).toEqual([2, 20_001]);
  });

  it("and cycles agree with plain reachability on any graph", () => {
    const needsOfEach = fc.array(fc.array(fc.nat(7), { maxLength: 2 }), { minLength: 8, maxLength: 8 });
    const property = fc.property(needsOfEach, (needs) => {
      const graph = new Map(needs.entries());
      const reaches = (from: number, to: number) => {
        const reached = new Set(needs[from]);
        for (const node of reached) for (const need of needs[node] ?? []) reached.add(need);
        return reached.has(to);
      };
      const [cycles, layers, nodes] = [cyclesOf(graph), layersOf(graph), [...graph.keys()]];
      const layerOf = (node: number) => layers.findIndex((layer) => layer.includes(node));
      for (const node of nodes) {
        const cycle = cycles.find((members) => members.includes(node)) ?? [];
        expect(cycle.toSorted()).toEqual(nodes.filter((other) => reaches(node, other) && reaches(other, node)));
        const isBlocked = cycles.flat().some((member) => reaches(node, member));
        expect(layerOf(node)).toBe(isBlocked ? -1 : Math.max(-1, ...(needs[node] ?? []).map(layerOf)) + 1);
      }
    });
    fc.assert(property, { numRuns: 500 });
  });
});

describe("nothing is printed for", () => {
  it("a cycle, whose members alone are named", () => {
    const objects = Object.entries({ a: "b", b: "a", behind: "a", self: "self" }).map(([name, need]) =>
      kustomization(`f/${name}`, needing(need)),
    );
    const heading = "error: a dependency cycle leaves no order; remove one of these dependencies";
    expect(order(objects)).toEqual({
      status: 2,
      stdout: "",
      stderr: `${heading}
  <stdin>:2: Kustomization f/a needs Kustomization f/b
  <stdin>:4: Kustomization f/b needs Kustomization f/a
${heading}
  <stdin>:8: Kustomization f/self needs Kustomization f/self
`,
    });
  });

  it.each([
    ["a file that does not parse", "apiVersion: v1\nkind: [Pod\n", "error: b.yaml:"],
    ["half a manifest", "kind: Pod\nmetadata: {name: a}\n", "has no apiVersion"],
    ["another version of an object", stream(configMap("a", { x: "1" })), "ConfigMap a: a.yaml:2 and b.yaml:2"],
  ])("%s beside a good one", (_, text, words) => {
    const cwd = folderWith({ "a.yaml": stream(configMap("a")), "b.yaml": text });
    expect(wardpack(["order"], { cwd })).toMatchObject(failure(words));
    expect(wardpack(["order", "--exclude", "b.yaml"], { cwd }).status).toBe(0);
  });

  it("versions that differ only in a long integer", () => {
    const input = ["2", "3"].map(
      (last) => `---\n{apiVersion: a/v1, kind: A, metadata: {name: a}, size: 900719925474099${last}}\n`,
    );
    expect(wardpack(["order", "-"], { input: input.join("") })).toMatchObject(failure("different versions"));
  });

  it("input with no object", () => {
    const cwd = folderWith({ "ci.yaml": "jobs: {}\n" });
    expect(wardpack(["order"], { cwd })).toMatchObject(failure("found no Kubernetes object"));
    expect(wardpack(["order", "absent"], { cwd })).toMatchObject(failure("absent: cannot read it"));
  });
});

describe("--waves", () => {
  const chainOf = (length: number) =>
    stream(...Array.from({ length }, (_, index) => kustomization(`k${index}`, needing(`k${index - 1}`))));

  it("writes files that sort, and replaces them without reading them", () => {
    const cwd = folderWith({ "a.yaml": chainOf(101), "out/README": "mine" });
    expect(wardpack(["order", "--waves", "out"], { cwd }).stdout).toMatch(/^out\/wave-001\.yaml {2}1 object\n/);
    const written = readdirSync(join(cwd, "out")).sort().slice(1);
    expect(written.flatMap((name) => valuesOf(readFileSync(join(cwd, "out", name), "utf8")))).toEqual(
      valuesOf(chainOf(101)),
    );

    writeFileSync(join(cwd, "a.yaml"), chainOf(2));
    const { files } = JSON.parse(wardpack(["order", "--waves", "out", "--format", "json"], { cwd }).stdout);
    expect(files).toEqual(["out/wave-01.yaml", "out/wave-02.yaml"]);
    expect(readdirSync(join(cwd, "out")).sort()).toEqual(["README", "wave-01.yaml", "wave-02.yaml"]);
  });

  it("leaves somebody else's file alone", () => {
    const cwd = folderWith({ "a.yaml": chainOf(1), "out/wave-01.yaml": "mine" });
    expect(wardpack(["order", "a.yaml", "--waves", "out"], { cwd })).toMatchObject(
      failure("out/wave-01.yaml was not written by"),
    );
    expect(readFileSync(join(cwd, "out/wave-01.yaml"), "utf8")).toBe("mine");
    expect(wardpack(["order", "a.yaml", "--waves", "a.yaml"], { cwd })).toMatchObject(failure("it is not a folder"));
  });
});

describeUnless([missingPrograms("helm", "kustomize")], "rendered input", () => {
  const overlay = (name: string) => ({
    [`${name}/kustomization.yaml`]: "resources: [../base]\npatches: [{path: patch.yaml}]\n",
    [`${name}/patch.yaml`]: stream(configMap("a", { stage: name })),
  });
  const overlays = {
    "base/kustomization.yaml": "resources: [a.yaml]\n",
    "base/a.yaml": stream(configMap("a", { kept: "yes" })),
    ...overlay("dev"),
    ...overlay("prod"),
  };

  it("has patches applied, not printed", () => {
    const { stdout } = wardpack(["order", "prod"], { cwd: folderWith(overlays) });
    expect(valuesOf(stdout)).toEqual([configMap("a", { kept: "yes", stage: "prod" })]);
  });

  it("is refused where overlays are alternatives", () => {
    expect(wardpack(["order"], { cwd: folderWith(overlays) })).toMatchObject(
      failure("ConfigMap a: base/a.yaml (rendered from dev) and base/a.yaml (rendered from prod)"),
    );
  });

  it("takes a chart's values, and only the hooks of an install", () => {
    const hook = (events: string) =>
      manifest("batch/v1", "Job", events, { metadata: { annotations: { "helm.sh/hook": events } } });
    const cwd = folderWith({
      "Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n",
      "templates/a.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Values.name }}\n",
      "templates/hooks.yaml": stream(hook("pre-install"), hook("pre-delete"), hook("test")),
    });
    const outcome = wardpack(["order", "--set", "name=mine", "--format", "json"], { cwd });
    expect(namesIn(outcome)).toEqual(["mine pre-install"]);
    expect(outcome.stderr).toContain("left out 2 Helm hooks");
  });
});
