/** Small manifests that have no finding above info until a test gives them one. */

export function container(fields: object = {}) {
  const resources = { requests: { cpu: "100m" }, limits: { memory: "1Gi" } };
  return { name: "app", image: "ghcr.io/acme/app:1.0", resources, ...fields };
}

export const PRIVILEGED = { securityContext: { privileged: true } };

export function pod(spec: object = {}, metadata: object = {}) {
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "web", namespace: "shop", ...metadata },
    spec: { containers: [container()], ...spec },
  };
}

export function privilegedPod(metadata: object = {}) {
  return pod({ containers: [container(PRIVILEGED)] }, metadata);
}

export function deployment(spec: object = {}) {
  const labels = { app: "web" };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "web", namespace: "shop" },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod(spec).spec } },
  };
}

/** Its head may use 1Gi of memory. */
export function rayCluster(sharedMemory: string) {
  const ray = container({
    name: "ray",
    image: "rayproject/ray:2.52.0",
    volumeMounts: [{ name: "shm", mountPath: "/dev/shm" }],
  });
  const volumes = [{ name: "shm", emptyDir: { medium: "Memory", sizeLimit: sharedMemory } }];
  return {
    apiVersion: "ray.io/v1",
    kind: "RayCluster",
    metadata: { name: "train", namespace: "shop" },
    spec: { rayVersion: "2.52.0", headGroupSpec: { template: { spec: { containers: [ray], volumes } } } },
  };
}
