import { describe, expect, it } from "vitest";
import { checkObjects } from "../support/modules.ts";
import { container, PRIVILEGED, rayCluster } from "../support/objects.ts";

const podSpec = { containers: [container(PRIVILEGED)] };
const custom = (spec: object, more: object = {}) => ({
  apiVersion: "example.com/v1",
  kind: "Widget",
  metadata: { name: "a" },
  spec,
  ...more,
});

function podSpecsIn(object: object, settings = {}) {
  return checkObjects([object], settings, { select: ["privileged-container"] }).map(({ path }) =>
    path.replace(/\/\w*[cC]ontainers\/.*/, ""),
  );
}

function rulesFiring(object: object) {
  return [...new Set(checkObjects([object]).map(({ rule }) => rule))].sort();
}

describe("in a custom resource that is not known", () => {
  it("pod specs are found by their shape, at any depth", () => {
    const spec = {
      template: { spec: podSpec },
      roles: [{ pod: podSpec }],
      byName: { a: { podTemplate: { spec: podSpec } } },
    };
    expect(podSpecsIn(custom(spec))).toEqual([
      "/spec/byName/a/podTemplate/spec",
      "/spec/roles/0/pod",
      "/spec/template/spec",
    ]);
  });

  it("messages tell several apart", () => {
    const findings = checkObjects(
      [custom({ leader: { spec: podSpec }, workers: [{ spec: podSpec }] })],
      {},
      { select: ["privileged-container"] },
    );
    expect(findings.map(({ message }) => message)).toEqual([
      'container "app" of spec.leader sets privileged: true',
      'container "app" of spec.workers[0] sets privileged: true',
    ]);
  });

  it.each([
    ["Helm values", custom({ values: podSpec, source: { helm: { valuesObject: podSpec } } })],
    [
      "patches and patterns",
      custom({ patches: [{ spec: podSpec }], rules: [{ validate: { pattern: { spec: podSpec } } }] }),
    ],
    ["the status", custom({}, { status: { template: { spec: podSpec } } })],
    ["containers of another sort", custom({ containers: [{ name: "blobs", access: "private" }] })],
    [
      "a CRD's schema and defaults",
      {
        ...custom({ versions: [{ schema: { default: podSpec } }], example: podSpec }),
        apiVersion: "apiextensions.k8s.io/v1",
        kind: "CustomResourceDefinition",
      },
    ],
  ])("%s are not taken for one", (_name, object) => {
    expect(podSpecsIn(object)).toEqual([]);
    expect(rulesFiring(object)).not.toContain("memory-limit-missing");
  });

  it("a whole template is judged like any other", () => {
    expect(rulesFiring(custom({ template: { spec: { containers: [{ name: "app", image: "a:1" }] } } }))).toContain(
      "memory-limit-missing",
    );
  });

  it.each([
    ["has no image", { template: { spec: { containers: [{ name: "db", ...PRIVILEGED }] } } }],
    ["is not in a template", { containers: [{ name: "db", image: "a:1", ...PRIVILEGED }] }],
  ])("a container that %s is an overlay, in which only what is written counts", (_name, spec) => {
    expect(rulesFiring(custom(spec))).toEqual(["privileged-container"]);
  });

  it("a setting adds and excludes paths", () => {
    const object = custom({ values: { runners: [podSpec] }, examples: { first: { spec: podSpec } } });
    const podSpecs = (kinds: string[]) => [{ kinds, add: ["spec.values.runners[]"], exclude: ["spec.examples"] }];
    expect(podSpecsIn(object, { podSpecs: podSpecs(["example.com/Widget"]) })).toEqual(["/spec/values/runners/0"]);
    expect(podSpecsIn(object, { podSpecs: podSpecs(["Gadget"]) })).toEqual(["/spec/examples/first/spec"]);
  });
});

describe("in known kinds", () => {
  it("a SidecarSet's containers count, but not what the pod will supply", () => {
    const sidecars = {
      ...custom({ containers: [{ name: "log", image: "a:1", ...PRIVILEGED }] }),
      apiVersion: "apps.kruise.io/v1alpha1",
      kind: "SidecarSet",
    };
    expect(rulesFiring(sidecars)).toEqual(["privileged-container"]);
  });

  it("a leader's template and a job's submitter count", () => {
    const set = {
      ...custom({ leaderWorkerTemplate: { leaderTemplate: { spec: podSpec } } }),
      apiVersion: "leaderworkerset.x-k8s.io/v1",
      kind: "LeaderWorkerSet",
    };
    expect(podSpecsIn(set)).toEqual(["/spec/leaderWorkerTemplate/leaderTemplate/spec"]);
    const job = {
      ...custom({ jobTemplate: { submitterPodTemplate: { spec: podSpec } } }),
      apiVersion: "ray.io/v1",
      kind: "RayCronJob",
    };
    expect(podSpecsIn(job)).toEqual(["/spec/jobTemplate/submitterPodTemplate/spec"]);
  });

  it("Ray's autoscaler is a container for the fields that it sets", () => {
    const onAutoscaler = (autoscalerOptions: object) => {
      const cluster = rayCluster("1Gi");
      const findings = checkObjects([
        { ...cluster, spec: { ...cluster.spec, enableInTreeAutoscaling: true, autoscalerOptions } },
      ]);
      return findings.filter(({ path }) => path.includes("autoscalerOptions")).map(({ rule }) => rule);
    };
    expect(onAutoscaler({ upscalingMode: "Default" })).toEqual([]);
    expect(onAutoscaler({ image: "rayproject/ray" })).toEqual(["image-tag-latest"]);
    expect(onAutoscaler({ resources: { requests: { cpu: 1, memory: "1Gi" } } })).toEqual(["memory-limit-missing"]);
    expect(onAutoscaler(PRIVILEGED)).toContain("privileged-container");
  });
});
