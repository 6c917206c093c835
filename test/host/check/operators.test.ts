/** The operators' rules, where they need more of the host than their cases give. */
import { expect, it } from "vitest";
import { stringify } from "yaml";
import type { Finding } from "../../../host/model/results.ts";
import { checkIn } from "../../support/rendering.ts";

const argo = (kind: string, spec: object) =>
  stringify({ apiVersion: "argoproj.io/v1alpha1", kind, metadata: { name: "shop", namespace: "argocd" }, spec });

function findingsIn(files: Record<string, string>, select: string) {
  const { findings, errors } = checkIn(files, ["--select", select]);
  expect(errors).toEqual([]);
  return findings.map(({ rule, file, line, severity }: Finding) => `${file}:${line} ${severity} ${rule}`);
}

it("holds what an Application deploys to its project", () => {
  const destination = { server: "https://kubernetes.default.svc", namespace: "shop" };
  const repoURL = "https://git.example/shop";
  const files = {
    "wardpack.yaml": stringify({ complete: true, repositories: { [repoURL]: "." } }),
    "argo/project.yaml": argo("AppProject", { sourceRepos: [repoURL], destinations: [destination] }),
    "argo/app.yaml": argo("Application", { project: "shop", source: { repoURL, path: "web" }, destination }),
    "web/own.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: own}\n",
    "web/role.yaml": "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {name: reader}\n",
    "web/stray.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: stray, namespace: kube-system}\n",
  };
  expect(findingsIn(files, "argo-cd")).toEqual([
    "web/role.yaml:2 error argo-kind-not-allowed",
    "web/stray.yaml:3 error argo-namespace-not-allowed",
  ]);
});

it("takes the Secrets that cert-manager and External Secrets will make for there", () => {
  const names = ["account", "web", "any-name", "absent"];
  const envFrom = names.map((name) => ({ secretRef: { name } }));
  const objects = [
    { apiVersion: "v1", kind: "Pod", spec: { containers: [{ name: "app", envFrom }] } },
    { apiVersion: "cert-manager.io/v1", kind: "Issuer", spec: { acme: { privateKeySecretRef: { name: "account" } } } },
    { apiVersion: "external-secrets.io/v1", kind: "ExternalSecret", spec: { target: { name: "" } } },
  ];
  const missingBeside = (...more: object[]) => {
    const text = [...objects, ...more]
      .map((object) => JSON.stringify({ metadata: { name: "web" }, ...object }))
      .join("\n");
    const { findings } = checkIn({ "all.json": text }, ["--select", "config-reference-missing"]);
    return findings.map(({ message }: Finding) => /Secret "(.*)"/.exec(message)?.[1]);
  };
  expect(missingBeside()).toEqual(["any-name", "absent"]);
  const open = { apiVersion: "cert-manager.io/v1", kind: "Certificate", spec: { secretName: `\${NAME}` } };
  expect(missingBeside(open)).toEqual([]);
});
