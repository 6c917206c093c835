/** What KubeRay would create from an object that the API server has stored, as far as it bears on validity. */
import type { Manifest } from "./corpus.ts";

function mountEmptyDir(spec: Manifest, container: Manifest, name: string, mountPath: string): void {
  container.volumeMounts ??= [];
  if (container.volumeMounts.some((mount: Manifest) => mount.mountPath === mountPath)) return;
  container.volumeMounts.push({ name, mountPath });
  addVolume(spec, name);
}

function addVolume(spec: Manifest, name: string): void {
  spec.volumes ??= [];
  if (!spec.volumes.some((volume: Manifest) => volume.name === name)) spec.volumes.push({ name, emptyDir: {} });
}

/** The volumes that come with options. What is in them does not matter here. */
function addOptionalVolumes(spec: Manifest, cluster: Manifest): void {
  const isWanted = {
    "ray-token": cluster.authOptions?.enableK8sTokenAuth,
    "ray-tls": cluster.tlsOptions?.enabled,
    "ray-logs": cluster.historyServerOptions?.collectorOptions,
  };
  for (const [name, wanted] of Object.entries(isWanted)) if (wanted) addVolume(spec, name);
}

function addAutoscaler(spec: Manifest, options: Manifest = {}): void {
  const [ray] = spec.containers;
  const { image = ray.image, imagePullPolicy, env, envFrom, resources, securityContext, volumeMounts } = options;
  const autoscaler = {
    name: "autoscaler",
    image,
    imagePullPolicy,
    env,
    envFrom,
    resources,
    securityContext,
    volumeMounts,
  };
  spec.containers.push(autoscaler);
  for (const container of [ray, autoscaler]) mountEmptyDir(spec, container, "ray-logs", "/tmp/ray");
}

function podOf(cluster: Manifest, group: Manifest, namespace: string): Manifest {
  const isHead = group === cluster.headGroupSpec;
  const { metadata = {}, spec = {} } = group.template ?? {};
  const ray = spec.containers?.[0];
  if (ray) {
    const { image, env, volumeMounts, securityContext } = structuredClone(ray);
    const waiter = { name: "wait-gcs-ready", image, env, volumeMounts, securityContext };
    if (!isHead) spec.initContainers = [...(spec.initContainers ?? []), waiter];
    else if (cluster.enableInTreeAutoscaling) addAutoscaler(spec, cluster.autoscalerOptions);
    ray.ports ??= [];
    if (!ray.ports.some(({ name }: Manifest) => name === "metrics"))
      ray.ports.push({ name: "metrics", containerPort: 8080 });
    mountEmptyDir(spec, ray, "shared-mem", "/dev/shm");
    addOptionalVolumes(spec, cluster);
  }
  const labels = { ...metadata.labels, ...group.labels, "ray.io/group": isHead ? "headgroup" : group.groupName };
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { generateName: "ray-", namespace, labels, annotations: metadata.annotations },
    spec,
  };
}

/** A Pod for each group, and the Job of a submitter. Nothing for another API group. */
export function createdByKubeRay(stored: Manifest): Manifest[] {
  if (!stored.apiVersion.startsWith("ray.io/")) return [];
  const { namespace } = stored.metadata;
  const spec = structuredClone(stored.spec ?? {});
  const job = spec.jobTemplate ?? spec;
  const cluster = stored.kind === "RayCluster" ? spec : (spec.rayClusterConfig ?? job.rayClusterSpec ?? {});
  const groups = [cluster.headGroupSpec, ...(cluster.workerGroupSpecs ?? [])].filter(Boolean);
  const pods = groups.map((group) => podOf(cluster, group, namespace));
  const template = job.submitterPodTemplate;
  if (!template || job.submissionMode !== "K8sJobMode") return pods;
  return [
    ...pods,
    { apiVersion: "batch/v1", kind: "Job", metadata: { name: "submitter", namespace }, spec: { template } },
  ];
}
