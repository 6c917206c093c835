/** Small Flux and Argo CD repositories, and a short form of what `check` says of them. */
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { checkJson, folderWith, wardpack } from "./cli.ts";
import { chartFile, deployment, type Files } from "./rendering.ts";

export const OWN_SOURCE = { kind: "GitRepository", name: "flux-system", namespace: "flux-system" };
export const SHOP_URL = "https://git.example/team/shop";

export function manifest(apiVersion: string, kind: string, name: string, body: object) {
  const [own, namespace] = name.split("/").reverse();
  const { metadata, ...rest } = body as { metadata?: object };
  const object = { apiVersion, kind, metadata: { name: own, namespace, ...metadata }, ...rest };
  return `---\n${stringify(object, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 })}`;
}

export function fluxKustomization(name: string, path: string, spec: object = {}) {
  return manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", `flux-system/${name}`, {
    spec: { interval: "10m", prune: true, path, sourceRef: OWN_SOURCE, ...spec },
  });
}

export function fluxSource(kind: string, name: string, spec: object) {
  return manifest("source.toolkit.fluxcd.io/v1", kind, `flux-system/${name}`, { spec: { interval: "10m", ...spec } });
}

export function helmRelease(name: string, spec: object = {}, chartSpec: object = {}) {
  const chart = { spec: { chart: "./charts/web", sourceRef: OWN_SOURCE, ...chartSpec } };
  return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, { spec: { interval: "10m", chart, ...spec } });
}

export function application(name: string, source: object | object[], spec: object = {}) {
  const complete = (each: object) => ({ repoURL: SHOP_URL, targetRevision: "HEAD", ...each });
  const sources = Array.isArray(source) ? { sources: source.map(complete) } : { source: complete(source) };
  const destination = { server: "https://kubernetes.default.svc", namespace: "shop" };
  return manifest("argoproj.io/v1alpha1", "Application", `argocd/${name}`, {
    spec: { project: "default", destination, ...sources, ...spec },
  });
}

export function configMap(name: string, data: object) {
  return manifest("v1", "ConfigMap", name, { data });
}

export function claim(name: string, size: string) {
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: size } } };
  return manifest("v1", "PersistentVolumeClaim", name, { spec });
}

export function listing(...resources: string[]) {
  return stringify({ resources });
}

/** A chart with a Deployment that `privileged` and `memory` shape, and a ConfigMap that shows all of `given`. */
export const WEB_CHART: Files = {
  "charts/web/Chart.yaml": chartFile("web"),
  "charts/web/values.yaml": "privileged: false\nmemory: 64Mi\ngiven: {}\n",
  "charts/web/templates/web.yaml": deployment(
    "NAME",
    "securityContext:\n  privileged: {{ .Values.privileged }}\nresources:\n  requests: {cpu: 1}\n  limits:\n    memory: {{ .Values.memory }}\n",
  ).replaceAll("NAME", '"{{ .Release.Name }}"'),
  "charts/web/templates/given.yaml": configMap("NAME", { given: "GIVEN" })
    .replace("NAME", "{{ .Release.Name }}")
    .replace("GIVEN", "{{ toJson .Values.given | quote }}"),
};

export function checkoutWith(files: Files, url = SHOP_URL) {
  const folder = folderWith(files);
  execFileSync("git", ["init", "--quiet", "--initial-branch=main", folder]);
  execFileSync("git", ["-C", folder, "remote", "add", "origin", url]);
  return folder;
}

function folderOf(files: Files | string) {
  return typeof files === "string" ? files : folderWith(files);
}

/** Each finding and omission comes with the text of the line that it points at. The rules on resources are left out. */
export function verdictOn(files: Files | string, args: string[] = [], env?: NodeJS.ProcessEnv) {
  const cwd = folderOf(files);
  const report = checkJson(["--ignore", "request-missing,memory-limit-missing", ...args], { cwd, env });
  const linesOf = (file: string) =>
    existsSync(join(cwd, file)) ? readFileSync(join(cwd, file), "utf8").split("\n") : [];
  const at = ({ file, line = 1 }) => `${file}: ${linesOf(file)[line - 1]?.trim()}`;
  const listed = report.findings.filter(({ severity }) => severity !== "info");
  return {
    report,
    status: report.status,
    findings: listed.map((finding) => `${finding.rule} ${at(finding)}`),
    unrendered: report.unrendered.map(at),
    reasons: report.unrendered.map(({ reason }) => reason).join("\n"),
  };
}

/** Gives what `render` prints, by `Kind namespace/name`. */
export function renderedFrom(files: Files | string, args: string[] = []) {
  const { stdout, stderr } = wardpack(["render", "--format", "json", ...args], { cwd: folderOf(files) });
  if (stdout === "") throw new Error(stderr);
  const labelOf = ({ kind, metadata }) =>
    `${kind} ${metadata.namespace ? `${metadata.namespace}/` : ""}${metadata.name}`;
  return Object.fromEntries(JSON.parse(stdout).items.map((object) => [labelOf(object), object]));
}
