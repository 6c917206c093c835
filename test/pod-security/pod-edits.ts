/** Changes to a pod, each touching one thing that Pod Security reads, with allowed and forbidden values alike. */

export type Fields = Record<string, unknown>;

export interface Draft {
  annotations: Fields;
  spec: Fields;
  /** The container to change. */
  container: Fields;
  pick<T>(choices: readonly T[]): T;
}

export interface Edit {
  /** The minor versions at which the verdict on it may change. */
  turnsAt?: number[];
  apply(draft: Draft): void;
}

/** Sets a dotted path, making the maps on the way. */
function set(target: Fields, path: string, value: unknown) {
  const keys = path.split(".");
  const last = keys.pop() as string;
  let map = target;
  for (const key of keys) {
    map[key] ??= {};
    map = map[key] as Fields;
  }
  map[last] = structuredClone(value);
}

function field(owners: ("spec" | "container")[], path: string, values: unknown[], turnsAt?: number[]): Edit {
  return { turnsAt, apply: (draft) => set(draft[draft.pick(owners)], path, draft.pick(values)) };
}

const ofPod = field.bind(null, ["spec"]);
const ofContainer = field.bind(null, ["container"]);
const ofEither = field.bind(null, ["spec", "container"]);

const words = (text: string) => text.trim().split(/\s+/);

function sysctls(names: string, turnsAt?: number[]) {
  const lists = words(names).map((name) => [{ name, value: "1" }]);
  return ofPod("securityContext.sysctls", lists, turnsAt);
}

function addedCapabilities(names: string) {
  const lists = words(names).flatMap((name) => [[name], ["NET_BIND_SERVICE", name]]);
  return ofContainer("securityContext.capabilities.add", lists, [22]);
}

function volumes(sources: Fields) {
  const lists = Object.entries(sources).map(([type, source]) => [{ name: "first" }, { name: "data", [type]: source }]);
  return ofPod("volumes", lists);
}

function annotation(keyFor: (container: string) => string, values: string[], turnsAt?: number[]): Edit {
  return {
    turnsAt,
    apply({ annotations, container, pick }) {
      annotations[keyFor(container.name as string)] = pick(values);
    },
  };
}

const BOOLEANS = [true, true, false, null];
const PROFILES = [
  { type: "Unconfined" },
  { type: "Unconfined" },
  { type: "RuntimeDefault" },
  { type: "Localhost", localhostProfile: "web" },
  null,
];
const SECCOMP_ANNOTATIONS = ["unconfined", "unconfined", "runtime/default", "docker/default", "localhost/web"];
const HANDLERS = ["db.example.com", "localhost", "", undefined].flatMap((host) => [
  { httpGet: { host, port: 80 } },
  { tcpSocket: { host, port: 80 } },
]);

const ALLOWED_SOURCES = {
  configMap: { name: "a" },
  csi: { driver: "disk.example.com" },
  downwardAPI: { items: [{ path: "name", fieldRef: { fieldPath: "metadata.name" } }] },
  emptyDir: {},
  ephemeral: {
    volumeClaimTemplate: { spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } } },
  },
  image: { reference: "models:1" },
  persistentVolumeClaim: { claimName: "a" },
  projected: { sources: [] },
  secret: { secretName: "a" },
  hostPath: null,
  noSuchSource: {},
};

const OTHER_SOURCES = {
  awsElasticBlockStore: { volumeID: "a" },
  azureDisk: { diskName: "a", diskURI: "https://example.com/a.vhd" },
  azureFile: { secretName: "a", shareName: "a" },
  cephfs: { monitors: ["a"] },
  cinder: { volumeID: "a" },
  fc: { wwids: ["a"] },
  flexVolume: { driver: "acme/disk" },
  flocker: { datasetName: "a" },
  gcePersistentDisk: { pdName: "a" },
  gitRepo: { repository: "a" },
  glusterfs: { endpoints: "a", path: "a" },
  iscsi: { targetPortal: "a", iqn: "iqn.2020-01.com.example:disk", lun: 0 },
  nfs: { server: "a", path: "/a" },
  photonPersistentDisk: { pdID: "a" },
  portworxVolume: { volumeID: "a" },
  quobyte: { registry: "a:1", volume: "a" },
  rbd: { monitors: ["a"], image: "a" },
  scaleIO: { gateway: "a", system: "a", volumeName: "a", secretRef: { name: "a" } },
  storageos: { volumeName: "a" },
  vsphereVolume: { volumePath: "a" },
};

/** Those that the API server accepts in a Windows pod too. */
export const PORTABLE_EDITS: Edit[] = [
  ofPod("hostNetwork", BOOLEANS),
  ofContainer(
    "ports",
    [8080, 8080, 0, undefined].map((hostPort) => [{ containerPort: 8080, hostPort }]),
  ),
  {
    apply({ spec, container }) {
      spec.hostNetwork = true;
      container.ports = [{ containerPort: 9100 }];
    },
  },
  {
    apply({ spec, pick }) {
      spec.hostNetwork = true;
      set(spec, "securityContext.windowsOptions.hostProcess", pick(BOOLEANS));
    },
  },
  {
    apply({ spec, container, pick }) {
      // The server wants every container of a pod to agree.
      Object.assign(spec, { hostNetwork: true, containers: [container], initContainers: [] });
      set(container, "securityContext.windowsOptions.hostProcess", pick(BOOLEANS));
      delete container.restartPolicy;
    },
  },
  {
    turnsAt: [34],
    apply({ container, pick }) {
      const handler = pick(words("livenessProbe readinessProbe startupProbe lifecycle.postStart lifecycle.preStop"));
      set(container, handler, pick(HANDLERS));
    },
  },
  volumes({ hostPath: { path: "/var/cache" } }),
  volumes(ALLOWED_SOURCES),
  volumes(OTHER_SOURCES),
  volumes(OTHER_SOURCES),
  ofEither("securityContext.runAsNonRoot", [false, true, null, undefined]),
  ofEither("securityContext", [{}, null], [8, 19, 22]),
];

export const LINUX_EDITS: Edit[] = [
  ...PORTABLE_EDITS,
  ofPod("hostPID", BOOLEANS),
  ofPod("hostIPC", BOOLEANS),
  ofPod("hostUsers", [false, true]),
  {
    apply({ container, pick }) {
      set(container, "securityContext.privileged", pick(BOOLEANS));
      set(container, "securityContext.allowPrivilegeEscalation", undefined);
    },
  },
  {
    apply({ spec, container, pick }) {
      spec.hostUsers = false;
      set(container, "securityContext.procMount", pick(["Unmasked", "Unmasked", "Default"]));
    },
  },
  ofContainer("securityContext.allowPrivilegeEscalation", [true, false, null, undefined], [8]),
  ofEither("securityContext.runAsUser", [0, 0, 1, 65532], [23]),
  addedCapabilities(`AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE
    SETFCAP SETGID SETPCAP SETUID SYS_CHROOT`),
  addedCapabilities("ALL SYS_ADMIN NET_ADMIN NET_RAW SYS_PTRACE IPC_LOCK chown CAP_CHOWN SET"),
  ofContainer("securityContext.capabilities.add", [[], [""], [null], ["CHOWN KILL"]]),
  ofContainer("securityContext.capabilities.drop", [["ALL"], ["KILL", "ALL"], ["all"], ["NET_RAW"], [], null], [22]),
  ofEither("securityContext.seccompProfile", PROFILES, [19]),
  ofEither("securityContext.seccompProfile", [undefined], [19]),
  ofEither("securityContext.appArmorProfile", PROFILES),
  annotation(() => "seccomp.security.alpha.kubernetes.io/pod", SECCOMP_ANNOTATIONS, [19]),
  annotation((name) => `container.seccomp.security.alpha.kubernetes.io/${name}`, SECCOMP_ANNOTATIONS, [19]),
  annotation(() => "container.seccomp.security.alpha.kubernetes.io/gone", ["unconfined"], [19]),
  annotation(
    (name) => `container.apparmor.security.beta.kubernetes.io/${name}`,
    ["unconfined", "unconfined", "runtime/default", "localhost/web", ""],
  ),
  ofEither("securityContext.seLinuxOptions.type", ["", ...words("container_t container_init_t container_kvm_t spc_t")]),
  ofEither("securityContext.seLinuxOptions.type", ["container_engine_t"], [31]),
  ofEither("securityContext.seLinuxOptions", [
    { user: "system_u" },
    { role: "system_r" },
    { level: "s0" },
    { user: "" },
  ]),
  sysctls(`kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.ip_unprivileged_port_start
    net.ipv4.ping_group_range net.ipv4.tcp_syncookies`),
  sysctls("net.ipv4.ip_local_reserved_ports", [27]),
  sysctls(
    "net.ipv4.tcp_fin_timeout net.ipv4.tcp_keepalive_intvl net.ipv4.tcp_keepalive_probes net.ipv4.tcp_keepalive_time",
    [29],
  ),
  sysctls("net.ipv4.tcp_rmem net.ipv4.tcp_wmem", [32]),
  sysctls(`net.core.somaxconn kernel.msgmax net/ipv4/tcp_syncookies net.ipv4.tcp_notsent_lowat
    net.ipv4.tcp_slow_start_after_idle`),
];
