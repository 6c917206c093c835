import { describe, expect, it } from "vitest";
import { createRequest, validatePayload } from "../../host/pack/tester/admission.ts";
import { PolicyModule } from "../../host/runtime/module.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import { allModule, validate } from "../support/modules.ts";
import { container, deployment, PRIVILEGED, pod, privilegedPod } from "../support/objects.ts";

const guest = new WapcGuest(allModule);
const reply = (payload: unknown) =>
  JSON.parse(guest.call("validate", typeof payload === "string" ? payload : JSON.stringify(payload)));
const manyContainers = (fields: object) =>
  Array.from({ length: 100 }, (_, index) => container({ name: `c${index}`, ...fields }));

describe("waPC", () => {
  it("speaks version 1", () => {
    expect(guest.call("protocol_version")).toBe('"v1"');
  });

  it("reports an unknown operation as an error", () => {
    expect(() => guest.call("mutate")).toThrow('unknown operation "mutate"');
  });

  it.each([
    [
      {
        containers: Array.from({ length: 201 }, (_, i) => container({ name: `c${i}`, image: "nginx", ...PRIVILEGED })),
      },
      0,
    ],
    [{ volumes: Array.from({ length: 1200 }, (_, i) => ({ name: `v${i}`, nfs: { server: "a", path: "/" } })) }, 1000],
  ])(
    "lists all that denies or warns of a huge object, and says that info findings are left out: %#",
    (spec, listed) => {
      const replyAt = (failOn: string) => reply(validatePayload(pod({ hostPID: true, ...spec }), { failOn }));
      const [short, whole] = [replyAt("error"), replyAt("info")];
      const loud = ({ findings }) => findings.filter(({ severity }) => severity !== "info");
      expect([short.infoOmitted, whole.infoOmitted]).toEqual([true, undefined]);
      expect(loud(short)).toEqual(loud(whole));
      expect(short.findings.length).toBe(loud(whole).length + listed);
      expect(whole.findings.length).toBeGreaterThan(loud(whole).length + 1000);
    },
  );

  it("denies 7,000 containers in one message, in memory that grows in step with them", () => {
    const own = new WapcGuest(allModule);
    const containers = Array.from({ length: 7000 }, (_, index) => container({ name: `c${index}`, ...PRIVILEGED }));
    const { message } = JSON.parse(own.call("validate", validatePayload(pod({ containers }), {})));
    expect(message.match(/sets privileged: true/g)).toHaveLength(7000);
    expect(own.exports.memory.buffer.byteLength).toBeLessThan(256 * 2 ** 20);
  });

  it("uses no more memory after 100,000 calls", () => {
    const payloads = [privilegedPod(), deployment()].map((object) => validatePayload(object, { failOn: "error" }));
    const calls = [...payloads, "{", "[".repeat(300)].map((payload) => Buffer.from(payload));
    const first = calls.map((payload) => guest.call("validate", payload));
    const size = guest.exports.memory.buffer.byteLength;
    for (let call = 0; call < 100_000; call++) guest.call("validate", calls[call % calls.length]);
    expect(guest.exports.memory.buffer.byteLength).toBe(size);
    expect(calls.map((payload) => guest.call("validate", payload))).toEqual(first);
  });
});

describe("a verdict", () => {
  it("accepts a sound object without a word", () => {
    expect(validate(pod())).toEqual({ accepted: true, findings: expect.any(Array) });
  });

  it("denies an error, with its remedy", () => {
    const { accepted, message, code, findings } = validate(privilegedPod());
    expect({ accepted, code }).toEqual({ accepted: false, code: undefined });
    expect(message).toBe(
      'privileged-container: container "app" sets privileged: true; set it to false and add only the capabilities needed',
    );
    expect(findings).toContainEqual(
      expect.objectContaining({
        rule: "privileged-container",
        severity: "error",
        path: "/spec/containers/0/securityContext/privileged",
      }),
    );
  });

  it("names each of a hundred findings, and their remedy once", () => {
    const { message } = validate(pod({ containers: manyContainers(PRIVILEGED) }));
    expect(message.split("\n").slice(0, 3)).toEqual([
      "100 findings:",
      "- privileged-container: 100 times; set it to false and add only the capabilities needed",
      '    container "c0" sets privileged: true',
    ]);
    expect(new Set(message.match(/"c\d+" sets privileged/g)).size).toBe(100);
  });

  it("follows failOn", () => {
    const warned = pod({ hostPID: true });
    expect(validate(warned)).toMatchObject({ accepted: true, warnings: [expect.stringMatching(/^host-pid: /)] });
    expect(validate(warned, { failOn: "warning" }).accepted).toBe(false);
    expect(validate(privilegedPod(), { failOn: "never" })).toMatchObject({
      accepted: true,
      warnings: [expect.stringMatching(/^privileged/)],
    });
  });

  it("keeps warnings within what the API server passes on, and counts the rest", () => {
    const containers = manyContainers({ image: "nginx" }).map((item) => ({
      ...item,
      name: `${item.name}\n${"é😀".repeat(80)}`,
    }));
    const { warnings } = validate(pod({ containers }));
    expect(Math.max(...warnings.map((warning) => Buffer.byteLength(warning)))).toBeLessThanOrEqual(256);
    expect(Buffer.byteLength(warnings.join(""))).toBeLessThanOrEqual(4096);
    expect(warnings.join("")).not.toMatch(/[\n\ufffd]/);
    expect(warnings.at(-1)).toBe(`and ${101 - warnings.length} more; run wardpack check`);
  });

  it("accepts DELETE, CONNECT and unknown kinds", () => {
    const { object, ...request } = createRequest(privilegedPod());
    expect(reply({ request: { ...request, operation: "DELETE", oldObject: object } }).accepted).toBe(true);
    expect(reply({ request: { ...request, operation: "CONNECT" } }).accepted).toBe(true);
    expect(
      validate({ apiVersion: "example.com/v1", kind: "Pod", spec: { hostPID: true } }, { failOn: "info" }).accepted,
    ).toBe(true);
  });

  it("goes by the request's kind, which the object cannot change", () => {
    const request = { ...createRequest(privilegedPod()), object: { ...privilegedPod(), kind: "ConfigMap" } };
    expect(reply({ request }).accepted).toBe(false);
  });

  it("takes the namespace from the request where the object has none", () => {
    const settings = { exemptions: [{ namespaces: ["kube-system"] }] };
    const request = createRequest(privilegedPod({ namespace: undefined }));
    expect(reply({ request, settings }).accepted).toBe(false);
    expect(reply({ request: { ...request, namespace: "kube-system" }, settings }).accepted).toBe(true);
  });

  it("enforces baseline in pod-security with no settings", () => {
    const podSecurity = PolicyModule.load("pod-security");
    expect(validate(pod(), {}, podSecurity)).toEqual({ accepted: true, findings: [] });
    expect(validate(pod({ hostPID: true }), {}, podSecurity).accepted).toBe(false);
  });
});

describe("a request that cannot be judged", () => {
  const request = createRequest(pod());

  it("is denied wherever it is cut off", () => {
    const payload = validatePayload(deployment(), {});
    for (let length = 0; length < payload.length; length++) {
      expect(reply(payload.slice(0, length))).toEqual({
        accepted: false,
        code: 400,
        message: expect.stringContaining("not valid JSON"),
      });
    }
  });

  it.each([
    ["[]", "request is missing"],
    [{ request: 7 }, "request is 7, not an object"],
    [{ request: { ...request, operation: "create" } }, 'request.operation is "create", not CREATE'],
    [{ request: { ...request, object: undefined } }, "request.object is missing"],
    [{ request: { ...request, object: [] } }, "request.object is a list, not an object"],
    [
      { request: { ...request, object: '{"data":{"password":"hunter2"}}' } },
      "request.object is a string, not an object",
    ],
    [{ request: { ...request, kind: "Pod" } }, "request.kind.kind is missing"],
    [{ request: { ...request, kind: { kind: "Pod", group: 1 } } }, "request.kind.group is 1, not a string"],
    [
      { request, settings: { failon: "never" } },
      'the settings are invalid: failon: unknown key "failon"; did you mean "failOn"?',
    ],
  ])("is denied with the cause: %#", (payload, cause) => {
    expect(reply(payload)).toEqual({ accepted: false, code: 400, message: expect.stringContaining(cause) });
  });

  it.each(["[", '{"a":'])("is denied for 100,000 levels of %s", (level) => {
    expect(reply(`{"request":{"object":${level.repeat(100_000)}`).message).toContain("limit of 256 levels");
  });
});
