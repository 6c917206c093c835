/** The table's verdicts, from wardpack always, and from a real API server where there is one. */
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { missingCluster, startCluster } from "../../../support/cluster.ts";
import { missingShared } from "../../../support/shared.ts";
import { describeUnless } from "../../../support/skip.ts";
import { CHECKS } from "../../../validity/checks.ts";
import { MANIFEST_FOLDER, samplesIn } from "../../../validity/corpus.ts";
import { CONTEXT, FEATURES } from "./table.ts";
import { bindingOf, ourVerdict, PolicyServer, policyOf, rulesFor } from "./verdicts.ts";

describe.each(FEATURES)("$name", ({ policies, samples }) => {
  it.each(samples)("$written", ({ object, old, ours }) => {
    const { verdict, ...why } = ourVerdict(object, [...CONTEXT, ...policies], { old, options: { admission: true } });
    expect(verdict, JSON.stringify(why)).toBe(ours);
  });
});

const KNOWN_DIFFERENCES = [
  // The server drops these fields while their feature gates are off.
  /hostnameOverride|stopSignal|"tolerance"|maxUnavailable|"reference"|dataSourceRef.*namespace|"restartPolicy":"(Never|always)"/,
  // These are slips that the server takes, and stores in a form of its own.
  /"path":""|"reclaimPolicy":""|"persistentVolumeClaim":\{\}|"dataSource":\{"kind":"VolumeSnapshot"/,
];

/** Gives expressions that hold only for this very value. A field that is not known makes one skip, and not fail. */
function descriptionOf(value: unknown, path: string): string[] {
  if (typeof value !== "object" || value === null) return [`${path} == ${JSON.stringify(value)}`];
  if (Array.isArray(value))
    return [
      `size(${path}) == ${value.length}`,
      ...value.flatMap((item, index) => descriptionOf(item, `${path}[${index}]`)),
    ];
  const known = Object.entries(value).filter(([key]) => !["managedFields", "openAPIV3Schema"].includes(key));
  return [
    `${path}.all(key, key in ${JSON.stringify(Object.keys(value))} || !(key in ${path}))`,
    ...known.flatMap(([key, field]) => descriptionOf(field, `${path}[${JSON.stringify(key)}]`)),
  ];
}

describeUnless([missingCluster], "a real API server", () => {
  let server: PolicyServer;
  beforeAll(async () => {
    server = new PolicyServer(await startCluster());
    const olds = FEATURES.flatMap(({ samples }) => samples.flatMap(({ old }) => old ?? []));
    for (const object of [...CONTEXT, ...olds]) await server.store(object);
  }, 240_000);
  afterAll(() => server?.cluster.stop());

  /** Gives the origins of the samples that a policy sees otherwise than the server's reply to a dry run has them. */
  async function differingAmong(samples) {
    const differing: string[] = [];
    let compared = 0;
    for (const { origin, object: written } of samples) {
      const object = { ...written, metadata: { ...written.metadata, name: "compared", namespace: "default" } };
      // The test cluster has no plugin that would fill this in.
      if (object.kind === "Pod") object.spec = { serviceAccountName: "default", ...object.spec };
      const { status, body } = await server.apply(object, true);
      if (status !== 201 || object.kind.includes("AdmissionPolicy")) continue;
      compared++;
      const validations = descriptionOf(body, "object").map((expression) => ({ expression }));
      const policies = [policyOf("same", { matchConstraints: rulesFor(["*"]), validations }), bindingOf("same")];
      const { verdict } = ourVerdict(object, policies, { delivery: { isFinal: true }, options: { admission: true } });
      if (verdict === "deny") differing.push(origin);
    }
    expect(compared).toBeGreaterThan(100);
    return differing;
  }

  it("shows a policy the same built-in objects", async () => {
    const differing = await differingAmong(CHECKS.filter(({ verdict }) => verdict !== "rejected"));
    expect(differing.filter((origin) => !KNOWN_DIFFERENCES.some((known) => known.test(origin)))).toEqual([]);
  }, 240_000);

  describeUnless([missingShared], "with the corpus", () => {
    it("shows a policy the same objects", async () => {
      expect(await differingAmong(samplesIn(MANIFEST_FOLDER))).toEqual([]);
    }, 240_000);
  });

  it.each(FEATURES)("agrees on $name", { timeout: 60_000 }, async ({ policies, samples }) => {
    for (const object of policies) await server.store(object);
    await server.settle();
    for (const { written, object, theirs } of samples) {
      const { verdict, message } = await server.verdictOn(object);
      expect.soft(verdict, `${written}: ${message}`).toBe(theirs);
    }
    for (const object of policies) await server.remove(object);
  });
});
