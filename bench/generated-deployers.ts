/** Writes a Git repository whose charts are installed by HelmReleases and by Applications, half by each. */
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";

const URL = "https://git.example/platform.git";
const CHARTS = 10;
const TEAM_SIZE = 25;
export const OBJECTS_OF_A_CHART = 3;

const TEMPLATE = `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data: {{- toYaml .Values.settings | nindent 2 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    app: {{ .Release.Name }}
  ports:
    - port: 80
      targetPort: http
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      app: {{ .Release.Name }}
  template:
    metadata:
      labels:
        app: {{ .Release.Name }}
    spec:
      containers:
        - name: app
          image: {{ .Values.image }}
          ports:
            - name: http
              containerPort: 8080
          envFrom:
            - configMapRef:
                name: {{ .Release.Name }}
          resources: {{- toYaml .Values.resources | nindent 12 }}
`;

interface Installation {
  name: string;
  namespace: string;
  chart: string;
  values: object;
}

function helmRelease({ name, namespace, chart, values }: Installation): object {
  const sourceRef = { kind: "GitRepository", name: "flux-system", namespace: "flux-system" };
  const spec = { interval: "1h", chart: { spec: { chart, sourceRef } }, values };
  return { apiVersion: "helm.toolkit.fluxcd.io/v2", kind: "HelmRelease", metadata: { name, namespace }, spec };
}

function application(name: string, namespace: string, source: object): object {
  const destination = { server: "https://kubernetes.default.svc", namespace };
  const spec = { project: "default", source: { repoURL: URL, targetRevision: "main", ...source }, destination };
  return { apiVersion: "argoproj.io/v1alpha1", kind: "Application", metadata: { name, namespace: "argocd" }, spec };
}

function kustomization(name: string, path: string): object {
  const spec = { interval: "1h", prune: true, path, sourceRef: { kind: "GitRepository", name: "flux-system" } };
  const metadata = { name, namespace: "flux-system" };
  return { apiVersion: "kustomize.toolkit.fluxcd.io/v1", kind: "Kustomization", metadata, spec };
}

/** Each team has a folder, which a Kustomization or an Application of Applications deploys. */
export function writeDeployers(root: string, count: number): void {
  const write = (file: string, content: string | object): void => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), typeof content === "string" ? content : stringify(content));
  };
  for (let index = 0; index < CHARTS; index++) {
    const name = `chart-${index}`;
    write(`charts/${name}/Chart.yaml`, { apiVersion: "v2", name, version: "1.0.0" });
    write(`charts/${name}/values.yaml`, { replicas: 1, image: "", settings: {}, resources: {} });
    write(`charts/${name}/templates/app.yaml`, TEMPLATE);
  }
  write("cluster/source.yaml", {
    apiVersion: "source.toolkit.fluxcd.io/v1",
    kind: "GitRepository",
    metadata: { name: "flux-system", namespace: "flux-system" },
    spec: { interval: "1h", url: URL, ref: { branch: "main" } },
  });
  for (let index = 0; index < count; index++) {
    const team = Math.floor(index / TEAM_SIZE);
    const [name, namespace, chart] = [`app-${index}`, `team-${team}`, `charts/chart-${index % CHARTS}`];
    const [folder, isFlux] = [`teams/${namespace}`, team % 2 === 0];
    const resources = { requests: { cpu: "100m", memory: "64Mi" }, limits: { memory: "64Mi" } };
    const values = { replicas: 2, image: `registry.example/${name}:1.0.${index}`, settings: { NAME: name }, resources };
    const deployer = isFlux
      ? helmRelease({ name, namespace, chart, values })
      : application(name, namespace, { path: chart, helm: { valuesObject: values } });
    write(`${folder}/${name}.yaml`, deployer);
    if (index % TEAM_SIZE > 0) continue;
    const parent = isFlux ? kustomization(namespace, folder) : application(namespace, "argocd", { path: folder });
    write(`cluster/${namespace}.yaml`, parent);
  }
  for (const command of ["init --quiet --initial-branch=main", `remote add origin ${URL}`, "add ."])
    execFileSync("git", command.split(" "), { cwd: root });
}
