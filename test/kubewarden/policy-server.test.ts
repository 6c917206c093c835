import { afterAll, beforeAll, expect, it } from "vitest";
import { createRequest } from "../../host/pack/tester/admission.ts";
import { PolicyModule } from "../../host/runtime/module.ts";
import { moduleFile, startPolicyServer } from "../support/kubewarden.ts";
import { everyRuleAs, validate } from "../support/modules.ts";
import { pod, privilegedPod, rayCluster } from "../support/objects.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";
import { policySamples } from "./samples.ts";

describeUnless([missingPrograms("policy-server")], "the real policy-server", () => {
  const strictSettings = (name: string) => everyRuleAs("error", PolicyModule.load(name));
  let server: Awaited<ReturnType<typeof startPolicyServer>>;

  beforeAll(async () => {
    const policies = policySamples.flatMap(({ name }) => [
      [name, { module: moduleFile(name) }],
      [`${name}-strict`, { module: moduleFile(name), settings: strictSettings(name) }],
    ]);
    server = await startPolicyServer(Object.fromEntries(policies));
  }, 600_000);
  afterAll(() => server?.stop());

  it.each(policySamples)("gives the replies of $name that the Node host gives", async ({ name, samples }) => {
    const module = PolicyModule.load(name);
    const verdicts = new Set();
    for (const { object } of samples) {
      for (const [id, settings] of [
        [name, {}],
        [`${name}-strict`, strictSettings(name)],
      ] as const) {
        const { allowed, status, warnings } = await server.review(id, createRequest(object));
        const own = validate(object, settings, module);
        expect([allowed, status?.message, warnings ?? undefined]).toEqual([own.accepted, own.message, own.warnings]);
        verdicts.add(allowed);
      }
    }
    expect(verdicts).toEqual(new Set([true, false]));
  });

  it("denies a RayCluster whose shared memory exceeds its limit", async () => {
    expect((await server.review("kuberay", createRequest(rayCluster("1Gi")))).allowed).toBe(true);
    expect((await server.review("kuberay", createRequest(rayCluster("2Gi")))).status.message).toBe(
      'ray-shm-exceeds-memory-limit: volume "shm" may hold 2Gi of memory, above the 1Gi limit of container "ray" of the head group; ' +
        "lower sizeLimit or raise the memory limit, since the volume's files count against it",
    );
  });

  it("judges the audit scanner's requests, which put the kind where the resource belongs", async () => {
    const request = { ...createRequest(privilegedPod()), resource: { group: "", version: "v1", resource: "Pod" } };
    expect(await server.review("pod-security", request, "audit")).toMatchObject({ allowed: false });
  });

  it("denies an absurdly nested object without a crash", async () => {
    const nested = JSON.parse(`${"[".repeat(100)}${"]".repeat(100)}`);
    const response = await server.review(
      "all",
      createRequest(pod({ hostPID: nested, containers: privilegedPod().spec.containers })),
    );
    expect(response.status.message).toMatch(/^privileged-container: /);
  });
});
