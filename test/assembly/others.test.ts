/** What rule cases cannot show of the questions about other objects. */
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { validatePayload } from "../../host/pack/tester/admission.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { hostCallOver, type StoredObject } from "../../host/runtime/context.ts";
import { type HostCall, WapcGuest } from "../../host/runtime/wapc.ts";
import { bruteForce, objectFrom, RULES, sketch } from "../support/linked-world.ts";
import { allModule, checkObjects, everyRuleAs } from "../support/modules.ts";
import { container, deployment, pod } from "../support/objects.ts";

const checker = new Checker(allModule);

/** For each object, the rules that fire. */
function checkSets(sets: object[][], select: string[], settings: object = {}) {
  expect(checker.begin(JSON.stringify(settings), JSON.stringify({ select })).problems).toEqual([]);
  const fired: string[][] = [];
  for (const set of sets) {
    checker.nextSet();
    for (const object of set) checker.add(fired.push([]) - 1, Buffer.from(JSON.stringify(object)));
  }
  let batches = 0;
  for (let batch = checker.results(false); batch; batch = checker.results(false), batches++) {
    for (const { source, findings } of batch) fired[source] = findings.map(({ rule }) => rule).sort();
  }
  return { fired, batches };
}

function named(kind: string, name: string, fields: object = {}, apiVersion = "v1") {
  return { apiVersion, kind, metadata: { name, namespace: "shop" }, ...fields };
}

const account = named("ServiceAccount", "web");
const user = pod({ serviceAccountName: "web" });
const service = named("Service", "web", { spec: { selector: { app: "web" }, ports: [{ port: 80 }] } });
const ACCOUNT_MISSING = ["service-account-missing"];

describe("on files", () => {
  it.each([
    ["small sets", fc.array(fc.array(sketch, { maxLength: 12 }), { maxLength: 4 }), 400],
    [
      "sets large enough to share searches",
      fc.array(fc.array(sketch, { minLength: 150, maxLength: 300 }), { maxLength: 2 }),
      15,
    ],
  ])("answers as a search through every pair does, for %s", (_title, worlds, numRuns) => {
    const property = fc.property(worlds, (sets) => {
      const objects = sets.map((set) => set.map(objectFrom));
      expect(checkSets(objects, RULES).fired).toEqual(bruteForce(sets));
    });
    fc.assert(property, { seed: 1, numRuns });
  });

  it("keeps its indexes and searches from one batch to the next", () => {
    // Sorted by kind, so that indexes are first needed in different batches.
    const sketches = fc.sample(sketch, { seed: 2, numRuns: 4000 }).sort((a, b) => a.kind.localeCompare(b.kind));
    const { fired, batches } = checkSets([sketches.map(objectFrom)], RULES);
    expect(batches).toBeGreaterThan(3);
    expect(fired).toEqual(bruteForce([sketches]));
  });

  it("forgets the objects of the previous run", () => {
    checkSets([[user, account]], ACCOUNT_MISSING);
    expect(checkSets([[user]], ACCOUNT_MISSING).fired[0]).toEqual(ACCOUNT_MISSING);
  });

  it("draws no conclusion from some of very many objects with one name", () => {
    const selects = (count: number) =>
      checkSets([[user, ...Array(count).fill(account)]], ["token-automounted"]).fired[0];
    expect(selects(3)).toEqual(["token-automounted"]);
    expect(selects(100)).toEqual([]);
  });
});

describe("sets", () => {
  it("finds an object in a set that is applied beside this one, before or after it", () => {
    expect(checkSets([[user], [account]], ACCOUNT_MISSING).fired.flat()).toEqual([]);
    expect(checkSets([[account], [user]], ACCOUNT_MISSING).fired.flat()).toEqual([]);
  });

  it("does not let one overlay supply what another lacks", () => {
    const { fired } = checkSets(
      [
        [user, service],
        [user, service, account],
      ],
      ACCOUNT_MISSING,
    );
    expect(fired).toEqual([ACCOUNT_MISSING, [], [], [], []]);
  });

  it("does not take two overlays' Ingresses for rivals", () => {
    const spec = { rules: [{ host: "example.com", http: { paths: [{ path: "/" }] } }] };
    const [first, second] = ["a", "b"].map((name) => named("Ingress", name, { spec }, "networking.k8s.io/v1"));
    const rule = ["ingress-route-duplicate"];
    expect(checkSets([[first, second]], rule).fired).toEqual([rule, rule]);
    expect(
      checkSets(
        [
          [first, user, service],
          [second, user, service],
        ],
        rule,
      ).fired.flat(),
    ).toEqual([]);
  });

  it("takes defaults from a LimitRange that is applied beside the pod, but not from an alternative's", () => {
    const range = named("LimitRange", "defaults", { spec: { limits: [{ type: "Container", default: { cpu: 1 } }] } });
    const rule = ["cpu-limit-missing"];
    expect(checkSets([[user], [range]], rule).fired[0]).toEqual([]);
    expect(checkSets([[user], [user, range]], rule).fired).toEqual([rule, [], []]);
  });
});

describe("elsewhere", () => {
  it.each([
    [{ kinds: ["ServiceAccount"] }, []],
    [{ kinds: ["Service*"], namespaces: ["sh*"], names: ["w*"] }, []],
    [{ namespaces: ["shop"] }, []],
    [{ kinds: ["Secret"] }, ACCOUNT_MISSING],
    [{ kinds: ["ServiceAccount"], namespaces: ["blog"] }, ACCOUNT_MISSING],
    [{ kinds: ["ServiceAccount"], names: ["api"] }, ACCOUNT_MISSING],
  ])("%j, asked by name", (entry, expected) => {
    expect(checkSets([[user]], ACCOUNT_MISSING, { elsewhere: [entry] }).fired[0]).toEqual(expected);
  });

  it.each([
    [{ kinds: ["Deployment"], names: ["any-name"] }, 0],
    [{ kinds: ["apps/StatefulSet"] }, 0],
    [{ kinds: ["Deploy*"] }, 0],
    [{ kinds: ["ray.io/*"] }, 0],
    [{ kinds: ["RayCluster"] }, 0],
    [{ kinds: ["ConfigMap"] }, 1],
    [{ kinds: ["Deployment"], namespaces: ["blog"] }, 1],
  ])("%j, asked for pods", (entry, count) => {
    expect(checkSets([[service]], ["service-selects-nothing"], { elsewhere: [entry] }).fired[0]).toHaveLength(count);
  });
});

describe("complete", () => {
  const severities = (object: object, rule: string, settings: object) =>
    checkObjects([object], settings, { select: [rule] }).map(({ severity }) => severity);

  it("makes an error of what is not found, for the rules that wait for it", () => {
    const application = named("Application", "web", { spec: { project: "shop" } }, "argoproj.io/v1alpha1");
    expect(severities(application, "argo-project-missing", {})).toEqual(["warning"]);
    expect(severities(application, "argo-project-missing", { complete: true })).toEqual(["error"]);
  });

  it("raises no other rule, and leaves elsewhere in force", () => {
    expect(severities(user, "service-account-missing", { complete: true })).toEqual(["warning"]);
    expect(severities(user, "service-account-missing", { complete: true, elsewhere: [{ names: ["web"] }] })).toEqual(
      [],
    );
  });
});

describe("at admission", () => {
  const holding = (...objects: object[]) => hostCallOver(objects as StoredObject[]);
  const failing = (message: string) => () => {
    throw new Error(message);
  };

  /** With the given rules as errors, and no other. */
  function admit(object: object, rules: string[], cluster: HostCall, contextAware = true) {
    const calls: string[] = [];
    const guest = new WapcGuest(allModule, (namespace, operation, payload) => {
      const { kind, name } = JSON.parse(payload);
      calls.push([operation, kind, name].join(" ").trim());
      return cluster(namespace, operation, payload);
    });
    const severities = { ...everyRuleAs("off").rules, ...Object.fromEntries(rules.map((rule) => [rule, "error"])) };
    const reply = JSON.parse(
      guest.call("validate", validatePayload({ ...object }, { rules: severities, contextAware })),
    );
    return { ...reply, calls };
  }

  it("makes no host call without contextAware", () => {
    const everyRule = Object.keys(everyRuleAs("error").rules);
    for (const object of [user, service, deployment()])
      expect(admit(object, everyRule, holding(), false).calls).toEqual([]);
    expect(admit(user, ACCOUNT_MISSING, holding(), false)).toEqual({ accepted: true, findings: [], calls: [] });
  });

  it("gets a named object, once, without listing", () => {
    const { calls } = admit(user, [...ACCOUNT_MISSING, "token-automounted"], holding(account));
    expect(calls).toEqual(["get_resource ServiceAccount web"]);
  });

  it("probes each kind before it lists it", () => {
    const { calls } = admit(service, ["service-selects-nothing"], holding(deployment()));
    const lists = calls.filter((call: string) => call.startsWith("list"));
    expect(lists).toContain("list_resources_by_namespace Deployment");
    expect(calls).toEqual(lists.flatMap((list: string) => [`get_resource ${list.split(" ")[1]} wardpack-probe`, list]));
  });

  it("lists nothing when the probe is refused", () => {
    const { calls, findings } = admit(service, ["service-selects-nothing"], failing("403 Forbidden"));
    expect(calls.filter((call: string) => !call.startsWith("get_resource"))).toEqual([]);
    expect(findings).toEqual([]);
  });

  it.each<[string, HostCall]>([
    ["is refused", failing("Policy has not been granted access to Kubernetes v1/ServiceAccount resources")],
    ["fails without a word", failing("")],
    ["gives no JSON", () => "<html>"],
    ["gives no object", () => "null"],
  ])("skips the rule when the call %s", (_title, cluster) => {
    for (const [object, rule] of [
      [user, "service-account-missing"],
      [service, "service-selects-nothing"],
    ] as const) {
      expect(admit(object, [rule], cluster)).toMatchObject({ accepted: true, findings: [], skipped: [{ rule }] });
    }
  });

  it("takes pods for unknown if one kind of workload cannot be listed", () => {
    const cluster: HostCall = (namespace, operation, payload) =>
      operation.startsWith("list") && payload.includes('"Job"')
        ? failing("timed out")()
        : holding()(namespace, operation, payload);
    expect(admit(service, ["service-selects-nothing"], cluster)).toMatchObject({
      findings: [],
      skipped: [{ reason: "Job: timed out" }],
    });
  });

  it("warns, and never denies, for what rests on other objects", () => {
    const spec = { minAvailable: 1, selector: {} };
    const budget = named("PodDisruptionBudget", "web", { spec }, "policy/v1");
    const replies = [
      admit(user, ACCOUNT_MISSING, holding()),
      admit(budget, ["pdb-blocks-eviction"], holding(deployment())),
      admit(deployment(), ["readiness-probe-missing"], holding(service)),
    ];
    for (const reply of replies) {
      expect(reply).toMatchObject({
        accepted: true,
        warnings: [expect.any(String)],
        findings: [{ severity: "warning" }],
      });
    }
  });

  it("still denies for what the object shows alone, when the others are unknown", () => {
    expect(admit(user, ["cpu-limit-missing"], failing("403 Forbidden")).accepted).toBe(false);
  });

  it("reads a Secret only for one of its keys", () => {
    const callsFor = (fields: object) =>
      admit(pod({ containers: [container(fields)] }), ["config-reference-missing"], holding()).calls;
    const withKey = (name: string) => ({ env: [{ name: "A", valueFrom: { secretKeyRef: { name, key: "a" } } }] });
    expect(callsFor({ envFrom: [{ secretRef: { name: "login" } }] })).toEqual([]);
    expect(callsFor(withKey("login"))).toEqual(["get_resource Secret login"]);
    for (const name of ["../login", "..", "."]) expect(callsFor(withKey(name))).toEqual([]);

    const spec = { scaleTargetRef: { apiVersion: "v1", kind: "Secret", name: "login" } };
    const autoscaler = named("HorizontalPodAutoscaler", "web", { spec }, "autoscaling/v2");
    expect(admit(autoscaler, ["hpa-target-missing"], holding()).calls).toEqual([]);
  });
});
