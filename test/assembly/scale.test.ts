/** The `scale` subresource, whose object has a name and a count and nothing else of its workload. */
import { expect, it } from "vitest";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import { allModule } from "../support/modules.ts";

const rules = { "too-few-replicas": { min: 3, severity: "error" }, "label-missing": { keys: ["team"] } };

function scaling(from: number, to: number, settings: object = {}, fields: object = {}) {
  const scale = (replicas: number) => ({ metadata: { name: "web" }, spec: replicas > 0 ? { replicas } : {} });
  const request = {
    operation: "UPDATE",
    kind: { group: "autoscaling", version: "v1", kind: "Scale" },
    resource: { group: "apps", version: "v1", resource: "deployments" },
    subResource: "scale",
    namespace: "shop",
    object: scale(to),
    oldObject: scale(from),
    ...fields,
  };
  const payload = JSON.stringify({ request, settings: { rules, ...settings } });
  const { accepted, findings } = JSON.parse(new WapcGuest(allModule).call("validate", payload));
  expect(findings.filter(({ rule }) => rule !== "too-few-replicas")).toEqual([]);
  return accepted ? (findings.length > 0 ? "warned" : "admitted") : "denied";
}

it.each([
  [3, 2, "denied"],
  [2, 1, "denied"],
  [0, 1, "denied"],
  [1, 2, "warned"],
  [2, 2, "warned"],
  [1, 3, "admitted"],
  [3, 0, "admitted"],
])("scaling from %i to %i is %s", (from, to, verdict) => {
  expect(scaling(from, to)).toBe(verdict);
});

it.each([
  [{ kinds: ["apps/Deployment"], names: ["web"], namespaces: ["shop"] }, "admitted"],
  [{ names: ["other"] }, "denied"],
  [{ kinds: ["StatefulSet"] }, "denied"],
  [{ images: ["ghcr.io/acme/*"] }, "admitted"],
  [{ containers: ["app"], namespaces: ["other"] }, "denied"],
])("under the exemption %j it is %s", (exemption, verdict) => {
  expect(scaling(3, 1, { exemptions: [exemption] })).toBe(verdict);
});

it("denies nothing that an annotation may hide, that a controller asks for, or of another kind", () => {
  expect(scaling(3, 1, { allowIgnoreAnnotations: true })).toBe("admitted");
  expect(scaling(3, 1, { controllers: ["keda"] }, { userInfo: { username: "keda" } })).toBe("warned");
  expect(scaling(3, 1, {}, { resource: { group: "apps", version: "v1", resource: "statefulsets" } })).toBe("admitted");
});
