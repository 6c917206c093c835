/** Who and what is let through although it has a denying finding. */
import { describe, expect, it } from "vitest";
import { createRequest } from "../../host/pack/tester/admission.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import { allModule } from "../support/modules.ts";
import { container, deployment, PRIVILEGED, pod, privilegedPod } from "../support/objects.ts";

function reply(object: object, fields: object, settings: object = {}) {
  const request = { ...createRequest({ ...object }), ...fields };
  return JSON.parse(new WapcGuest(allModule).call("validate", JSON.stringify({ request, settings })));
}

const update = (oldObject: object, object: object, settings = {}) =>
  reply(object, { operation: "UPDATE", oldObject }, settings);
const agent = (fields: object = {}) => container({ name: "agent", ...PRIVILEGED, ...fields });
const BASELINE = { podSecurity: { level: "baseline" } };

describe("an old violator", () => {
  const old = deployment({ containers: [agent(), container()] });
  const withContainers = (...containers: object[]) => deployment({ containers });

  it.each([
    ["scaled", { ...old, spec: { ...old.spec, replicas: 5 } }],
    ["relabelled", { ...old, metadata: { ...old.metadata, labels: { team: "a" }, finalizers: [] } }],
    ["reordered", withContainers(container(), agent())],
    ["given another variable", withContainers(agent({ env: [{ name: "A", value: "b" }] }), container())],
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
