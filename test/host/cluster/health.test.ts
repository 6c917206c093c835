import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ClusterError } from "../../../host/cluster/client/failure.ts";
import { judge } from "../../../host/cluster/status/health.ts";
import { HEALTH_CHECKS } from "../../../host/cluster/status/kinds.ts";
import { statusAsJson } from "../../../host/cluster/status/report.ts";
import { overallSummary, stackOf } from "../../../host/cluster/status/stack.ts";

const NOW = { now: Date.parse("2026-01-01T00:01:00Z"), hasStatus: true };
const TYPES = {
  Deployment: "apps/v1",
  StatefulSet: "apps/v1",
  DaemonSet: "apps/v1",
  Job: "batch/v1",
  CronJob: "batch/v1",
  CustomResourceDefinition: "apiextensions.k8s.io/v1",
  RayCluster: "ray.io/v1",
  RayJob: "ray.io/v1",
  Ingress: "networking.k8s.io/v1",
  HorizontalPodAutoscaler: "autoscaling/v2",
  PodDisruptionBudget: "policy/v1",
  ServiceMonitor: "monitoring.coreos.com/v1",
  HelmRepository: "source.toolkit.fluxcd.io/v1",
  Application: "argoproj.io/v1alpha1",
  Workflow: "argoproj.io/v1alpha1",
  Widget: "acme.test/v1",
};

/** Each is `Type=Status` or `Type=Status:Reason`. */
const is = (...texts) => ({
  conditions: texts.map((text) => text.split(/[=:]/)).map(([type, status, reason]) => ({ type, status, reason })),
});
const seenAt = (observedGeneration, text) => ({ conditions: [{ ...is(text).conditions[0], observedGeneration }] });
const budget = (currentHealthy) => ({
  expectedPods: 2,
  desiredHealthy: 2,
  currentHealthy,
  ...is("DisruptionAllowed=False"),
});
const argo = (health, sync) => ({ health: { status: health }, sync: { status: sync } });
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
  ["Widget", { replicas: 2, availableReplicas: 2, ...is("Available=True", "Reconciled=True") }, two, "Current"],
  ["Widget", { replicas: 2, availableReplicas: 1, ...is("Available=True") }, two, "InProgress: 1 of 2 replicas ready"],
  ["Widget", { ...all(2), updatedReplicas: 1 }, two, "InProgress: 1 of 2 replicas updated"],
  ["Widget", { ...all(2), updatedReplicas: 1 }, strategy({ partition: 1 }), "Current"],
  ["Widget", { replicas: 0, ...is("Available=False") }, { spec: { replicas: 0 } }, "Current"],
  ["Widget", is("Available=False", "Reconciled=True"), { spec: { replicas: 0 } }, "Current"],
  ["Widget", { phase: "Running", members: [{ health: "Unknown" }] }, {}, "InProgress: its health is Unknown"],
  ["Widget", { replicas: 0 }, {}, "Unknown: its status is not understood"],
  ["Widget", { replicas: 1, updateStatus: "operational" }, {}, "Current"],
  ["Widget", { availableNodes: 1, expectedNodes: 3 }, {}, "InProgress: 1 of 3 nodes ready"],
  ["Widget", { state: "Created", tasksReady: "0/1" }, {}, "InProgress: 0 of 1 tasks ready"],
  ["Widget", { racks: { a: { members: 3, readyMembers: 3 } } }, {}, "Current"],
  ["Widget", is("Accepted=False:NoController", "Programmed=True"), {}, "InProgress: NoController"],
  ["Widget", is("Ready=True", "Synced=False:ReconcileError"), {}, "InProgress: ReconcileError"],
  ["Widget", is("Ready=True", "Degraded=True"), {}, "Failed: Degraded is True"],
  ["Widget", is("Ready=True", "Warning=True", "NoErrors=True", "CacheAvailable=False"), {}, "Current"],
  ["Widget", is("Ready=False", "Ready=True"), {}, "Current"],
  ["Widget", is("NotReady=True"), {}, "InProgress: NotReady is True"],
  ["Widget", is("Provisioning=True", "Scheduled=True"), {}, "InProgress: Provisioning is True"],
  ["Widget", is("Succeeded=Unknown:Running"), {}, "InProgress: Running"],
  ["Widget", is("Succeeded=False:Timeout"), {}, "Failed: Timeout"],
  ["Widget", is("Complete=True:JobFailed"), {}, "Failed: JobFailed"],
  ["Widget", is("acme.test/app-ready=True", "ResourcesUpToDate=True"), {}, "Current"],
  ["Widget", is("ResourcesApplied=False"), {}, "InProgress: ResourcesApplied is not True"],
  ["Widget", is("Available=True", "Progressing=True:NewReplicaSetAvailable"), {}, "Current"],
  ["Widget", is("Available=True", "Progressing=True:Rolling"), {}, "InProgress: Rolling"],
  ["Widget", { ...all(2), ...is("Progressing=False:RolloutAborted") }, two, "Failed: RolloutAborted"],
  ["Widget", seenAt(1, "Ready=True"), {}, "InProgress: its controller has not seen generation 2 yet"],
  ["Widget", { parents: [is("Accepted=True"), is("ResolvedRefs=False:NoBackend")] }, {}, "InProgress: NoBackend"],
  ["Widget", { parents: [seenAt(1, "Accepted=False"), seenAt(2, "Accepted=True")] }, {}, "Current"],
  ["Widget", { phase: "Running", history: [is("Failed=True")] }, {}, "Current"],
  ["Widget", { phase: "Running" }, { kind: "TrainingJob" }, "InProgress: its phase is Running"],
  ["Widget", { phase: "Provisioning" }, {}, "InProgress: its phase is Provisioning"],
  ["Widget", { phase: "UnableToSync" }, {}, "InProgress: its phase is UnableToSync"],
  ["Widget", { phase: "CannotBeApplied" }, {}, "InProgress: its phase is CannotBeApplied"],
  ["Widget", { phase: "SyncRequired" }, {}, "InProgress: its phase is SyncRequired"],
  ["Widget", { phase: "ReadyToDeploy" }, {}, 'Unknown: its phase "ReadyToDeploy" is not understood'],
  ["Widget", { phase: "UpToDate" }, {}, "Current"],
  ["Widget", { state: "NOT_READY" }, {}, "InProgress: its state is NOT_READY"],
  [
    "Widget",
    { state: "CompletedWithErrors", message: "2 left" },
    {},
    "Failed: its state is CompletedWithErrors: 2 left",
  ],
  ["Widget", { health: { status: "Degraded" } }, {}, "Failed: its status is Degraded"],
  ["Widget", { ...is("Ready=True"), store: { health: "HEALTH_WARN" } }, {}, "InProgress: its health is HEALTH_WARN"],
  ["Widget", { healthy: false }, {}, "InProgress: healthy is false"],
  ["Widget", { readyToUse: false, error: { message: "no room" } }, {}, "Failed: no room"],
  ["Widget", { readyToUse: true, error: "" }, {}, "Current"],
  ["Widget", { phase: "Paused" }, {}, "InProgress: its phase is Paused"],
  ["Widget", { phase: "Paused", ...is("Ready=False") }, { spec: { paused: true } }, "Current"],
  ["Widget", is("Ready=False:BuildFailed"), { spec: { suspend: true } }, "InProgress: BuildFailed"],
  ["Widget", { phase: "Purple", ...is("ConfigValid=True") }, {}, 'Unknown: its phase "Purple" is not understood'],
  ["Widget", { phase: "Purple", ...is("Ready=True") }, {}, "Current"],
  ["Widget", { observedGeneration: 2, replicas: "3" }, {}, "Unknown: its status is not understood"],
  ["Widget", { observedGeneration: 2 }, {}, "Current"],
  ["Widget", undefined, {}, "Unknown: it has no status yet"],
  ["Widget", { conditions: [] }, {}, "Unknown: it has no status yet"],
  ["ServiceMonitor", undefined, {}, undefined],
  ["ServiceMonitor", { bindings: [is("Accepted=False:Invalid")] }, {}, "InProgress: Invalid"],
  ["HelmRepository", { observedGeneration: -1 }, { spec: { type: "oci" } }, undefined],
  ["HelmRepository", { observedGeneration: -1 }, {}, "InProgress: its controller has not seen generation 2 yet"],
  ["CronJob", { lastScheduleTime: "x" }, {}, undefined],
  ["ResourceQuota", undefined, {}, undefined],
  ["Ingress", { loadBalancer: {} }, {}, "InProgress: its load balancer has no address yet"],
  ["HorizontalPodAutoscaler", is("AbleToScale=True", "ScalingActive=False:NoMetrics"), {}, "InProgress: NoMetrics"],
  ["HorizontalPodAutoscaler", is("AbleToScale=True", "ScalingActive=False:ScalingDisabled"), {}, "Current"],
  ["PodDisruptionBudget", budget(1), {}, "InProgress: 1 of 2 pods healthy"],
  ["PodDisruptionBudget", budget(2), {}, undefined],
  ["Application", undefined, {}, "InProgress: its controller has not seen it yet"],
  ["Application", argo("Healthy", "Synced"), {}, "Current"],
  ["Application", argo("Degraded", "Synced"), {}, "Failed: its health is Degraded"],
  ["Application", argo("Missing", "OutOfSync"), {}, "InProgress: its health is Missing"],
  ["Application", argo("Healthy", "OutOfSync"), {}, "InProgress: it is not synced"],
  [
    "Application",
    { ...argo("Healthy", "OutOfSync"), operationState: { phase: "Failed" } },
    {},
    "Failed: its sync failed",
  ],
  ["Application", { ...argo("Healthy", "Unknown"), ...is("ComparisonError=:NoPath") }, {}, "Failed: NoPath"],
  ["Workflow", { phase: "Running" }, {}, "InProgress: it is Running"],
  ["Workflow", { phase: "Error" }, {}, "Failed: Error"],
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
  [
    "DaemonSet",
    { ...daemons, numberAvailable: 2, updatedNumberScheduled: 0 },
    strategy({ type: "OnDelete" }),
    "Current",
  ],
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
  const kinds = [...HEALTH_CHECKS.keys()].filter((name) => /Deployment|Job|^Pod$|Claim|Ray|Definition/.test(name));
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

it("gives a custom resource a verdict whatever its status holds", () => {
  const keys = fc.constantFrom(
    "conditions",
    "phase",
    "health",
    "error",
    "replicas",
    "ready",
    "parents",
    "updateStatus",
  );
  const hasVerdict = (status) =>
    judge({ apiVersion: "acme.test/v1", kind: "Widget", metadata: {}, spec: status, status }, NOW) !== undefined;
  fc.assert(fc.property(fc.oneof(fc.jsonValue(), fc.dictionary(keys, fc.jsonValue())), hasVerdict), {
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
    [[object("Widget", "Unknown"), object("Pod", "Current", "Widget")], [], "present unknown 1/1"],
    [[object("Job", "Current"), object("Widget", "Unknown", "Job")], [], "present healthy 1/1"],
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
