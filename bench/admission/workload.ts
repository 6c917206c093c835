/** The requests of the load benchmark. Each verdict follows from how the object is made, not from a run of the module. */
import { container, deployment, PRIVILEGED, pod, privilegedPod, rayCluster } from "../../test/support/objects.ts";

export interface Sample {
  name: string;
  policy: "all" | "pod-security" | "kuberay";
  /** The rule that must deny it, if any. */
  deniedBy?: string;
  /** The JSON of the request's fields after `uid`, with the closing brace. */
  fields: Buffer;
}

interface Manifest {
  apiVersion: string;
  kind: string;
}

const MIB = 2 ** 20;

function sample(name: string, policy: Sample["policy"], object: Manifest, deniedBy?: string, old?: Manifest): Sample {
  const [version, group = ""] = object.apiVersion.split("/").reverse();
  const request = {
    kind: { group, version, kind: object.kind },
    resource: { group, version, resource: `${object.kind.toLowerCase()}s` },
    operation: old ? "UPDATE" : "CREATE",
    userInfo: { username: "developer" },
    namespace: "shop",
    object,
    oldObject: old,
  };
  return { name, policy, deniedBy, fields: Buffer.from(JSON.stringify(request).slice(1)) };
}

/** As many items as fill `size` bytes of JSON. */
function filling<Item>(size: number, itemAt: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let used = 0; used < size; used += JSON.stringify(items.at(-1)).length + 1) items.push(itemAt(items.length));
  return items;
}

function containers(fields: object = {}, size = MIB): object[] {
  return filling(size, (index) => container({ name: `app-${index}`, ...fields }));
}

function configMap(data: Record<string, string>): Manifest & Record<string, unknown> {
  return { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "settings", namespace: "shop" }, data };
}

const PRIVILEGE = "privileged-container";

export const SMALL: Sample[] = [
  sample("Pod", "all", pod()),
  sample("privileged Pod", "all", privilegedPod(), PRIVILEGE),
  sample("Deployment", "all", deployment()),
  sample("privileged Deployment", "all", deployment({ containers: [container(PRIVILEGED)] }), PRIVILEGE),
  sample("relabelled old violator", "all", privilegedPod({ labels: { a: "b" } }), undefined, privilegedPod()),
  sample("ConfigMap", "all", configMap({ mode: "fast" })),
  sample("baseline Pod", "pod-security", pod()),
  sample("Pod on the host's network", "pod-security", pod({ hostNetwork: true }), "host-network"),
  sample("RayCluster", "kuberay", rayCluster("512Mi")),
  sample("RayCluster with too much shared memory", "kuberay", rayCluster("2Gi"), "ray-shm-exceeds-memory-limit"),
];

const env = filling(MIB, (index) => ({ name: `SETTING_${index}`, value: `value-${index}` }));
// These shrink a little as they become a map and one string.
const entries = filling(MIB * 1.08, (index) => [`key-${index}`, `value ${index}`]);
const properties = filling(MIB * 1.06, (index) => `service.${index}.url = https://service-${index}.example.com/path\n`);
// An UPDATE carries the object twice, and the server takes no body over 2 MiB.
const oldViolator = deployment({ containers: containers(PRIVILEGED, MIB - 4096) });
const scaled = { ...oldViolator, spec: { ...oldViolator.spec, replicas: 3 } };

export const LARGE: Sample[] = [
  sample("Containers", "all", pod({ containers: containers() })),
  sample(
    "Containers, the last privileged",
    "all",
    deployment({ containers: [...containers(), container(PRIVILEGED)] }),
    PRIVILEGE,
  ),
  sample("Containers, all privileged", "all", pod({ containers: containers(PRIVILEGED) }), PRIVILEGE),
  sample("UPDATE of an old violator", "all", scaled, undefined, oldViolator),
  sample("Environment variables", "all", pod({ containers: [container({ env })] })),
  sample("ConfigMap, many keys", "all", configMap(Object.fromEntries(entries))),
  sample("ConfigMap, one value", "all", configMap({ "app.properties": properties.join("") })),
];
