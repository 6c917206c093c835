import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ClusterError } from "../../../host/cluster/client/failure.ts";
import { judge } from "../../../host/cluster/status/health.ts";
import { HEALTH_CHECKS } from "../../../host/cluster/status/kinds.ts";
import { statusAsJson } from "../../../host/cluster/status/report.ts";
import { overallSummary, stackOf } from "../../../host/cluster/status/stack.ts";

const NOW = Date.parse("2026-01-01T00:01:00Z");
const TYPES = {
  Deployment: "apps/v1",
  StatefulSet: "apps/v1",
  DaemonSet: "apps/v1",
  Job: "batch/v1",
  CronJob: "batch/v1",
  CustomResourceDefinition: "apiextensions.k8s.io/v1",
  RayCluster: "ray.io/v1",
  RayJob: "ray.io/v1",
  Widget: "acme.test/v1",
};

/** Each is `Type=Status` or `Type=Status:Reason`. */
const is = (...texts) => ({
  conditions: texts.map((text) => text.split(/[=:]/)).map(([type, status, reason]) => ({ type, status, reason })),
});
const all = (count) => ({ replicas: count, updatedReplicas: count, readyReplicas: count, availableReplicas: count });
const waiting = (reason) => [{ name: "app", state: { waiting: { reason } } }];
const two = { spec: { replicas: 2 } };
const strategy = (updateStrategy) => ({ spec: { replicas: 2, updateStrategy } });
const born = (second) => ({ metadata: { creationTimestamp: `2026-01-01T00:00:${second}Z` } });
const daemons = { observedGeneration: 2, desiredNumberScheduled: 2, updatedNumberScheduled: 2, numberReady: 2 };

it.each([
  [
    "Widget",
    is("Ready=True"),
    { metadata: { deletionTimestamp: "x", finalizers: ["a/b"] } },
    "Terminating: it is being deleted, and waits for a/b",
  ],
  [
    "Widget",
    { observedGeneration: 1, ...is("Stalled=True") },
    {},
    "InProgress: its controller has not seen generation 2 yet",
  ],
  ["Widget", { observedGeneration: "2", ...is("Ready=True") }, {}, "Current"],
  ["Widget", is("Stalled=True", "Reconciling=True:Busy"), {}, "InProgress: Busy"],
  ["Widget", is("Ready=True", "Stalled=True"), {}, "Failed: it is stalled"],
  ["Widget", { ...all(2), ...is("Ready=Unknown") }, two, "InProgress: Ready is not True"],
  ["Widget", { replicas: 0 }, two, "InProgress: 0 of 2 replicas ready"],
  ["Widget", { replicas: 3, readyReplicas: 2 }, two, "Current"],
  ["Widget", { replicas: 3, readyReplicas: 2 }, {}, "InProgress: 2 of 3 replicas ready"],
  ["Widget", { observedGeneration: 2, replicas: "3" }, {}, undefined],
  ["Deployment", {}, {}, "InProgress: 0 of 1 replicas created"],
  ["Deployment", { ...all(2), ...is("Available=True") }, two, "Current"],
  ["Deployment", is("Available=True"), { spec: { replicas: 0 } }, "Current"],
  ["Deployment", all(2), two, "InProgress: Available is not True"],
  ["Deployment", { ...all(2), availableReplicas: 1 }, two, "InProgress: 1 of 2 replicas available"],
  [
    "Deployment",
    { ...all(2), replicas: 3, ...is("Available=True") },
    two,
    "InProgress: 1 of 3 replicas still to be removed",
  ],
  ["Deployment", is("ReplicaFailure=True:FailedCreate"), two, "InProgress: 0 of 2 replicas created; FailedCreate"],
  ["Deployment", is("Progressing=False:ProgressDeadlineExceeded"), two, "Failed: ProgressDeadlineExceeded"],
  ["Deployment", is("Ready=True"), { apiVersion: "acme.test/v1" }, "Current"],
  ["StatefulSet", { ...all(2), currentRevision: "a", updateRevision: "a" }, two, "Current"],
  [
    "StatefulSet",
    { ...all(2), currentRevision: "a", updateRevision: "b" },
    two,
    "InProgress: its new revision is not rolled out yet",
  ],
  ["StatefulSet", { ...all(2), updateRevision: "b" }, strategy({ type: "OnDelete" }), "Current"],
  ["StatefulSet", { replicas: 2 }, strategy({ type: "OnDelete" }), "InProgress: 0 of 2 replicas ready"],
  [
    "StatefulSet",
    { ...all(2), updatedReplicas: 1, updateRevision: "b" },
    strategy({ rollingUpdate: { partition: 1 } }),
    "Current",
  ],
  [
    "StatefulSet",
    { ...all(2), updatedReplicas: 1 },
    strategy({ rollingUpdate: { partition: 0 } }),
    "InProgress: 1 of 2 replicas updated",
  ],
  ["DaemonSet", { desiredNumberScheduled: 0 }, {}, "InProgress: its controller has not seen it yet"],
  ["DaemonSet", daemons, {}, "InProgress: 0 of 2 replicas available"],
  ["DaemonSet", { ...daemons, numberAvailable: 2 }, {}, "Current"],
  ["Job", { active: 1 }, {}, "InProgress: it has not completed"],
  ["Job", is("Complete=True"), {}, "Current"],
  ["Job", is("Suspended=True"), {}, "Current"],
  ["Job", is("Suspended=False", "Failed=True:BackoffLimitExceeded"), {}, "Failed: BackoffLimitExceeded"],
  ["Pod", is("Ready=True"), {}, "Current"],
  ["Pod", { phase: "Succeeded", ...is("Ready=False") }, {}, "Current"],
  ["Pod", { phase: "Failed", reason: "Evicted", message: "no room" }, {}, "Failed: Evicted: no room"],
  ["Pod", { containerStatuses: waiting("ImagePullBackOff") }, {}, 'InProgress: container "app" is in ImagePullBackOff'],
  ["Pod", { initContainerStatuses: waiting("CrashLoopBackOff") }, {}, 'Failed: container "app" is in CrashLoopBackOff'],
  ["Pod", is("PodScheduled=False:Unschedulable"), born(46), "InProgress: Unschedulable"],
  ["Pod", is("PodScheduled=False:Unschedulable"), born(44), "Failed: Unschedulable"],
  ["Pod", is("PodScheduled=False:SchedulingGated"), born(10), "InProgress: SchedulingGated"],
  ["PersistentVolumeClaim", { phase: "Bound" }, {}, "Current"],
  ["PersistentVolumeClaim", { phase: "Lost" }, {}, "InProgress: it is Lost, not Bound"],
  ["Service", {}, {}, undefined],
  [
    "Service",
    { loadBalancer: {} },
    { spec: { type: "LoadBalancer" } },
    "InProgress: its load balancer has no address yet",
  ],
  ["Service", { loadBalancer: { ingress: [{}] } }, { spec: { type: "LoadBalancer" } }, "Current"],
  ["CustomResourceDefinition", is("Established=True"), {}, "Current"],
  ["CustomResourceDefinition", is("Established=False:Installing"), {}, "InProgress: Installing"],
  ["CustomResourceDefinition", is("NamesAccepted=False:KindConflict"), {}, "Failed: KindConflict"],
  ["RayCluster", is("HeadPodReady=True", "RayClusterProvisioned=True"), {}, "Current"],
  ["RayCluster", is("HeadPodReady=True"), {}, "InProgress: RayClusterProvisioned is not True"],
  ["RayCluster", {}, { spec: { suspend: true } }, "Current"],
  ["RayCluster", is("ReplicaFailure=True"), {}, "Failed: ReplicaFailure is True"],
  ["RayJob", { jobDeploymentStatus: "Running" }, {}, "InProgress: it is Running"],
  ["RayJob", { jobDeploymentStatus: "Complete" }, {}, "Current"],
  ["RayJob", { jobDeploymentStatus: "ValidationFailed" }, {}, "Failed: ValidationFailed"],
])("%s with %j and %j", (kind, status, rest, expected) => {
  const verdict = judge({ apiVersion: TYPES[kind] ?? "v1", kind, metadata: { generation: 2 }, status, ...rest }, NOW);
  expect(verdict && Object.values(verdict).join(": ")).toBe(expected);
});

it("never calls a workload with a nonsensical status healthy, and never throws", () => {
  const keys = fc.constantFrom("conditions", "phase", "replicas", "observedGeneration", "containerStatuses", "reason");
  const kinds = [...HEALTH_CHECKS.keys()].filter((name) => /Deployment|Job|Pod|Claim|Ray|Definition/.test(name));
  const holds = (type, status) => {
    const [kind, group] = type.split("/").reverse();
    const object = { apiVersion: group ? `${group}/v1` : "v1", kind, metadata: { generation: 1 }, status };
    return judge(object, NOW)?.status === "InProgress";
  };
  fc.assert(fc.property(fc.constantFrom(...kinds), fc.dictionary(keys, fc.jsonValue()), holds), {
    seed: 1,
    numRuns: 500,
  });
});

describe("a stack", () => {
  const UNREAD = [{ error: new ClusterError("forbidden", "forbidden") }];
  const object = (kind, status, ownerUid) => ({
    apiVersion: TYPES[kind] ?? "v1",
    kind,
    name: "a",
    uid: kind,
    ownerUid,
    verdict: status && { status },
  });
  const words = ({ presence, health, ready, total }) => `${presence} ${health} ${ready}/${total}`;

  it.each([
    [[], [], "absent null 0/0"],
    [[], UNREAD, "unknown null 0/0"],
    [[object("ConfigMap")], [], "present healthy 0/0"],
    [[object("Endpoints")], [], "absent null 0/0"],
    [[object("Endpoints")], UNREAD, "unknown null 0/0"],
    [[object("Endpoints"), object("Service")], [], "present healthy 0/0"],
    [[object("Pod", "Current"), object("Pod", "Current")], UNREAD, "present unknown 1/1"],
    [[object("Pod", "Terminating")], UNREAD, "present progressing 0/1"],
    [[object("Pod", "InProgress"), object("Job", "Failed")], UNREAD, "present unhealthy 0/2"],
    [[object("Job", "Current"), object("Pod", "Failed", "Job")], [], "present healthy 1/1"],
    [[object("Pod", "Failed", "Job")], [], "present unhealthy 0/1"],
    [[object("Widget"), object("Pod", "Failed", "Widget")], [], "present unhealthy 0/1"],
    [
      [object("CronJob"), object("Job", "Failed", "CronJob"), object("Pod", "Failed", "Job")],
      [],
      "present healthy 0/0",
    ],
    [[object("Job", "Failed", "Pod"), object("Pod", "Failed", "Job")], [], "present unhealthy 0/2"],
  ])("of %j with %j is %s", (matches, unread, expected) => {
    expect(words(stackOf("a", matches, unread))).toBe(expected);
  });

  it("is healthy with others only if each is", () => {
    const healthy = stackOf("a", [object("Pod", "Current")], []);
    const failing = stackOf("b", [object("Job", "Failed")], []);
    const [absent, unknown] = [stackOf("c", [], []), stackOf("d", [], UNREAD)];
    expect(words(overallSummary([healthy, healthy]))).toBe("present healthy 1/1");
    expect(words(overallSummary([healthy, failing]))).toBe("present unhealthy 1/2");
    expect(words(overallSummary([healthy, unknown]))).toBe("unknown null 1/1");
    expect(words(overallSummary([healthy, unknown, absent]))).toBe("absent null 1/1");
    expect(words(overallSummary([failing, unknown]))).toBe("unknown unhealthy 0/1");
  });
});

it("keeps an object's reason from acting on a terminal or a CI job through the JSON", () => {
  const verdict = { status: "Failed", reason: "##[error]\u009b2J\u202e" } as const;
  const stack = stackOf("app=shop", [{ apiVersion: "v1", kind: "Pod", name: "web", uid: "1", verdict }], []);
  const scope = { namespacedOnly: false, excludedGroups: [], excludedKinds: [] };
  const json = statusAsJson({ stacks: [stack], timedOut: false }, scope);
  expect(json).not.toMatch(/##\[|[\u009b\u202e]/);
  expect(JSON.parse(json).stacks[0].objects).toMatchObject([verdict]);
});
