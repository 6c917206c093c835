/** What a rule's own cases cannot show: which rules a standard turns on, and which of two twins speaks. */
import { describe, expect, it } from "vitest";
import { judgeWith } from "./verdicts.ts";

const container = (securityContext: object = {}) => ({
  name: "app",
  securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] }, ...securityContext },
});
const POD_CONTEXT = { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } };

/** A pod that meets the restricted level, but for `changes`. */
const podWith = (changes: object) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "web", namespace: "shop" },
  spec: { securityContext: POD_CONTEXT, containers: [container()], ...changes },
});

describe("the versions at which a pod is denied", () => {
  const judge = judgeWith("pod-security");
  const minors = Array.from({ length: 39 }, (_, minor) => minor);
  const never = () => false;
  const always = () => true;
  const from = (first: number) => (minor: number) => minor >= first;
  const within = (first: number, last: number) => (minor: number) => minor >= first && minor <= last;

  const sysctl = (name: string) => ({ securityContext: { ...POD_CONTEXT, sysctls: [{ name, value: "1" }] } });
  const withContext = (context: object) => ({ containers: [container(context)] });
  const inUserNamespace = (context: object) => ({ hostUsers: false, ...withContext(context) });
  const probe = { containers: [{ ...container(), livenessProbe: { tcpSocket: { host: "db", port: 80 } } }] };
  const windows = { os: { name: "windows" }, securityContext: { runAsNonRoot: true }, containers: [{ name: "app" }] };

  it.each([
    ["no fault", {}, never, never],
    ["privilege escalation", withContext({ allowPrivilegeEscalation: true }), never, from(8)],
    ["no seccomp profile", { securityContext: { runAsNonRoot: true } }, never, from(19)],
    ["no capability dropped", withContext({ capabilities: {} }), never, from(22)],
    ["user 0", withContext({ runAsUser: 0 }), never, from(23)],
    ["a Windows pod", windows, never, within(8, 24)],
    ["a probe's host", probe, from(34), from(34)],
    ["user 0 in a user namespace", inUserNamespace({ runAsUser: 0 }), never, within(23, 34)],
    ["root allowed in a user namespace", inUserNamespace({ runAsNonRoot: false }), never, within(0, 34)],
    ["/proc unmasked in a user namespace", inUserNamespace({ procMount: "Unmasked" }), within(0, 34), always],
    ["privileged in a user namespace", inUserNamespace({ privileged: true }), always, always],
    ["tcp_notsent_lowat", sysctl("net.ipv4.tcp_notsent_lowat"), within(0, 36), within(0, 36)],
    ["tcp_slow_start_after_idle", sysctl("net.ipv4.tcp_slow_start_after_idle"), within(0, 36), within(0, 36)],
  ])("%s", (_, changes, byBaseline, byRestricted) => {
    const denying = (level: string) =>
      minors.filter((minor) => !judge.admit(podWith(changes), { level, version: `v1.${minor}` }).accepted);
    expect(denying("baseline")).toEqual(minors.filter(byBaseline));
    expect(denying("restricted")).toEqual(minors.filter(byRestricted));
  });
});

describe("one fault gives one finding", () => {
  const judge = judgeWith("all");
  const hostPath = (path: string) => ({
    containers: [{ ...container(), volumeMounts: [{ name: "node", mountPath: "/node" }] }],
    volumes: [{ name: "node", hostPath: { path } }],
  });
  const socket = hostPath("/run/docker.sock");
  const sysAdmin = { containers: [container({ capabilities: { drop: ["ALL"], add: ["SYS_ADMIN"] } })] };
  const unconfined = { securityContext: { ...POD_CONTEXT, seccompProfile: { type: "Unconfined" } } };

  describe.each([
    ["a hostPath", hostPath("/var/cache"), /volume/, "host-path-volume", "host-path-volume", "volume-type-restricted"],
    [
      "a sensitive path",
      hostPath("/etc"),
      /volume/,
      "sensitive-host-path",
      "host-path-volume",
      "volume-type-restricted",
    ],
    ["a runtime's socket", socket, /volume/, "runtime-socket-mount", "runtime-socket-mount", "runtime-socket-mount"],
    ["a capability", sysAdmin, /capabilities/, "capability-added", "capability-added", "capabilities-not-dropped"],
    ["no seccomp", unconfined, /seccompProfile/, "seccomp-unconfined", "seccomp-unconfined", "seccomp-unconfined"],
  ])("%s", (_, changes, place, byDefault, byBaseline, byRestricted) => {
    const rulesUnder = (settings: Record<string, unknown>, others: Record<string, unknown>[] = []) =>
      judge
        .findingsInFile(JSON.stringify(podWith(changes)), settings, others)
        .flatMap(({ rule, path }) => (place.test(path) ? [rule] : []));

    it("with no standard", () => expect(rulesUnder({})).toEqual([byDefault]));

    it.each([
      ["baseline", byBaseline],
      ["restricted", byRestricted],
    ])("at the %s level, by setting or by label", (level, rule) => {
      const labels = { "pod-security.kubernetes.io/enforce": level };
      const namespace = { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop", labels } };
      expect(rulesUnder({ podSecurity: { level } })).toEqual([rule]);
      expect(rulesUnder({}, [namespace])).toEqual([rule]);
    });
  });
});
