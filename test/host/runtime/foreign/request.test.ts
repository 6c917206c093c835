import { describe, expect, it } from "vitest";
import { covers, creationOf, Resources } from "../../../../host/foreign/request.ts";
import { jsonForPolicy } from "../../../../host/foreign/stored-form.ts";
import { echoing } from "../../../support/foreign-policy.ts";
import { manifest, stream } from "../../../support/manifests.ts";
import { brief, configMap, PICKY, withPolicy } from "./folder.ts";

function sent(apiVersion: string, kind: string, json: string, namespace = "") {
  const name = { apiVersion, kind, namespace, name: "a" };
  return jsonForPolicy(creationOf(name, json, new Resources().of(name)));
}

describe("the request", () => {
  it("reaches the policy with its settings", () => {
    const { findings } = withPolicy(
      { validate: echoing },
      { "a.yaml": stream(configMap("a")), "wardpack.yaml": "policies: [{module: picky.wasm, settings: {a: 1}}]" },
    ).json();
    const [kind, resource] = [{ kind: "ConfigMap" }, { resource: "configmaps" }].map((rest) => ({
      group: "",
      version: "v1",
      ...rest,
    }));
    expect(JSON.parse(Buffer.from(findings[0].message, "hex").toString())).toEqual({
      settings: { a: 1 },
      request: {
        uid: expect.stringMatching(/^[\da-f-]{36}$/),
        kind,
        resource,
        requestKind: kind,
        requestResource: resource,
        name: "a",
        namespace: "default",
        operation: "CREATE",
        userInfo: { username: "wardpack", groups: ["system:authenticated"] },
        object: configMap("default/a"),
        dryRun: false,
        options: { apiVersion: "meta.k8s.io/v1", kind: "CreateOptions" },
      },
    });
  });

  it.each([
    ["networking.k8s.io/v1", "Ingress", "ingresses", "shop"],
    ["networking.k8s.io/v1", "NetworkPolicy", "networkpolicies", "shop"],
    ["v1", "Endpoints", "endpoints", "shop"],
    ["v1", "Namespace", "namespaces", "a"],
    ["rbac.authorization.k8s.io/v1", "ClusterRole", "clusterroles", undefined],
  ])("for %s %s names %s in %s", (apiVersion, kind, resource, namespace) => {
    const request = JSON.parse(sent(apiVersion, kind, "{}", "shop"));
    expect([request.resource.resource, request.namespace]).toEqual([resource, namespace]);
  });

  it("holds a built-in object as the API server writes it, and a custom one as it is", () => {
    const json = '{"spec":{"limits":{"cpu":1},"nodeSelector":{"a":null},"nothing":null,"user":9223372036854775807}}';
    expect(sent("v1", "Pod", json)).toContain(
      '"spec":{"limits":{"cpu":"1"},"nodeSelector":{"a":""},"user":9223372036854775807}',
    );
    expect(sent("example.com/v1", "Pod", json)).toContain(json.slice(1, -1));
    expect(sent("v1", "Secret", '{"stringData":{"a":"b"}}')).toContain('"data":{"a":"Yg=="},"kind"');
  });
});

describe("the rules in the metadata", () => {
  const rule = { apiGroups: [""], apiVersions: ["v1"], resources: ["pods"], operations: ["CREATE"] };

  it.each([
    [{}, true],
    [{ apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: ["*"] }, true],
    [{ resources: ["*/*"] }, true],
    [{ resources: ["pods/exec"] }, false],
    [{ operations: ["UPDATE"] }, false],
    [{ apiGroups: ["apps"] }, false],
    [{ apiVersions: ["v2"] }, false],
    [{ scope: "Cluster" }, false],
  ])("with %j cover a Pod: %s", (change, expected) => {
    expect(covers([{ ...rule, ...change }], { group: "", version: "v1", resource: "pods", isNamespaced: true })).toBe(
      expected,
    );
  });

  it("get a note if they cover nothing", () => {
    const outcome = withPolicy(
      { ...PICKY, metadata: { rules: [rule] } },
      { "a.yaml": stream(configMap("bad")) },
    ).text();
    expect(outcome).toMatchObject({ status: 0, stderr: expect.stringContaining("the policy picky saw no object") });
  });

  it("meet the plural that a CRD gives", () => {
    const spec = { group: "example.com", names: { kind: "Mouse", plural: "mice" }, scope: "Cluster" };
    const { json } = withPolicy(
      { ...PICKY, metadata: { rules: [{ ...rule, apiGroups: ["example.com"], resources: ["mice"] }] } },
      {
        "a.yaml": stream(manifest("example.com/v1", "Mouse", "bad")),
        "crd.yaml": stream(
          manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "mice.example.com", { spec }),
        ),
      },
    );
    expect(brief(json())).toEqual(["error picky bad"]);
    expect(brief(json("a.yaml", "--crd", "crd.yaml"))).toEqual(["error picky bad"]);
  });
});
