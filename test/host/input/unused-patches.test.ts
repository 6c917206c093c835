import { expect, it } from "vitest";
import { configMap, listing, manifest } from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { checkIn, type Files } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

/** Nothing in this object shows that it is a patch, and its version is long gone. */
const OLD = manifest("admissionregistration.k8s.io/v1beta1", "MutatingWebhookConfiguration", "hook", {});
const SOFTENED = ["warning api-removed", "warning file-not-deployed"];

function findingsIn(file: string, more: string, files: Files = {}) {
  const app = { "app/kustomization.yaml": listing("a.yaml") + more, "app/a.yaml": configMap("a", {}) };
  const { findings, errors } = checkIn({ ...app, [file]: OLD, ...files });
  expect(errors).toEqual([]);
  return findings.flatMap((each) => (each.file === file ? `${each.severity} ${each.rule}` : [])).sort();
}

describeUnless([missingPrograms("kustomize")], "a patch that no kustomization uses", () => {
  it.each([
    ["app/ca.yaml", "#patchesStrategicMerge:\n#- ca.yaml\n"],
    ["app/extra/ca.yaml", '# patches:\r\n#   - path: "./extra/ca.yaml" # for TLS\r\n'],
    ["shared/ca.yaml", "patches: []\n# - path: ../shared/ca.yaml\n"],
    ["app/patches/old/ca.yaml", ""],
    ["app/ca_patch.yaml", ""],
  ])("gives no error at %s", (file, more) => {
    expect(findingsIn(file, more)).toEqual(SOFTENED);
  });

  it("is known by the patches beside it", () => {
    const used = { "shared/used.yaml": configMap("a", { a: "b" }) };
    expect(findingsIn("shared/ca.yaml", "patches: [path: ../shared/used.yaml]\n", used)).toEqual(SOFTENED);
  });

  it.each([
    ["app/manual/ca.yaml", "# Apply manual/ca.yaml first.\n"],
    ["app/manual/dispatch.yaml", ""],
    ["patches/ca.yaml", ""],
  ])("is not what lies at %s", (file, more) => {
    expect(findingsIn(file, more)).toEqual(["error api-removed"]);
  });

  it("is not a resource that is commented out, which is spared only what Kustomize may fill in", () => {
    const more = "# - extra/b.yaml\n";
    expect(findingsIn("app/extra/b.yaml", more)).toEqual(["error api-removed", "warning file-not-deployed"]);
    const binding = manifest("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "b", {
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: "b" },
      subjects: [{ kind: "ServiceAccount", name: "b" }],
    });
    expect(findingsIn("app/extra/b.yaml", more, { "app/extra/b.yaml": binding })).toContain("warning rbac-invalid");
  });
});
