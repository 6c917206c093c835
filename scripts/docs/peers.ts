/** This adds what aliases cannot say about other tools' checks. */
import { LEFT_OUT, PARAMETERS } from "../../host/init/kube-linter/checks.ts";
import * as notes from "./notes.ts";
import type { Peer } from "./peer.ts";
import { CHECKOV } from "./scanners/checkov.ts";
import { KUBESCAPE } from "./scanners/kubescape.ts";
import { TRIVY } from "./scanners/trivy.ts";

export const KUBE_LINTER: Peer = {
  title: "kube-linter",
  prefix: "kube-linter",
  basis:
    "Compared at commit 35de568. A test runs both tools on kube-linter's own sample files and compares the objects that they " +
    "flag, except for `schema-validation`, which needs the network. Other differences are from its source. " +
    "wardpack looks for other objects in the whole input, not in one folder, and allows for those that an operator may create.",
  leftOut: LEFT_OUT,
  differences: {
    "access-to-create-pods": notes.ON_THE_ROLE,
    "access-to-secrets": `The finding is on the role, not its bindings. ${notes.READING_VERBS}`,
    "cluster-admin-role-binding": `Any role that grants everything counts. ${notes.ROLE_BINDINGS}`,
    "dangling-service":
      "A Service without a selector passes, since its endpoints are made in another way. The finding is only info if a custom resource may create the pods.",
    "dangling-networkpolicy dangling-networkpolicypeer-podselector":
      "Empty selectors and peers with a `namespaceSelector` are skipped.",
    "default-service-account": "A pod that mounts no token is flagged too.",
    "docker-sock": "The sockets of containerd and CRI-O are flagged too.",
    "drop-net-raw-capability": `${notes.ALL_IN_CAPITALS} A container with no \`capabilities\` fails, since it has \`NET_RAW\`.`,
    "env-value-from": "Volumes and `envFrom` are checked too. List Secrets that are kept out of Git under `elsewhere`.",
    "env-var-secret": notes.SECRET_NAME,
    "job-ttl-seconds-after-finished": "A CronJob may set a TTL, which only shortens its history.",
    "liveness-port readiness-port startup-port":
      "Only an undeclared port name is flagged, since an undeclared number works. Protocols are not compared.",
    "minimum-three-replicas": `Only Deployments and DeploymentConfigs are checked. ${notes.AUTOSCALER_MINIMUM} ${notes.ZERO_REPLICAS}`,
    "mismatching-selector": "A DeploymentConfig without a selector passes, since it gets its template's labels.",
    "no-anti-affinity": notes.SPREAD,
    "no-extensions-v1beta": `${notes.BY_TARGET} Custom groups with \`extensions\` in their names pass.`,
    "no-liveness-probe": notes.LIVENESS,
    "no-readiness-probe": `${notes.READINESS} ${notes.LIVENESS}`,
    "no-rolling-update-strategy": `${notes.RECREATE} ${notes.WITH_CLAIM} \`OnDelete\` passes, and an unknown type is a \`schema-violation\`.`,
    "non-isolated-pod": notes.EACH_DIRECTION,
    "pdb-min-available":
      "The rule adds up the pods of all workloads with matching labels, as Kubernetes does. A budget without a selector passes.",
    "privilege-escalation-container": "An unset `allowPrivilegeEscalation` fails too, since it allows escalation.",
    "run-as-non-root": notes.RUN_AS_NON_ROOT,
    "schema-validation": "The rule needs no network, and checks [custom resources](validity.md#custom-resources) too.",
    "sensitive-host-mounts": notes.RUN_FOLDERS,
    "unsafe-sysctls": "Only Pod Security's safe list passes, which includes some `net.*` sysctls.",
    "unset-cpu-requirements": `${notes.BOTH_REQUESTS} ${notes.LIMIT_AS_REQUEST}`,
    "unset-memory-requirements": "The pod's own `resources` and a LimitRange count.",
    "use-namespace": `${notes.EVERY_KIND} ${notes.UNSET_NAMESPACE}`,
    "wildcard-in-rules": notes.OWN_API_GROUP,
  },
  settings: PARAMETERS,
};

const KUBE_SCORE: Peer = {
  title: "kube-score",
  prefix: "kube-score",
  basis: "Compared at commit 06dedc9. The differences are from reading its source, not from running it.",
  leftOut: {},
  differences: {
    "container-ephemeral-storage-request-and-limit": "A limit is enough, since it becomes the request.",
    "container-ports-check": "A repeated port name is a `duplicate-name`.",
    "container-resources": "A limit counts as the request. The pod's own `resources` and a LimitRange count.",
    "deployment-has-host-podantiaffinity statefulset-has-host-podantiaffinity": notes.SPREAD,
    "deployment-replicas": `${notes.ZERO_REPLICAS} A Deployment without a Service is checked too. \`min\` replaces \`--min-replicas-deployment\`.`,
    "deployment-strategy": notes.WITH_CLAIM,
    "horizontalpodautoscaler-replicas": "`min` replaces `--min-replicas-hpa`.",
    "pod-probes":
      "A pod with a port and no Service is checked too. For liveness probes, turn on `liveness-probe-missing`.",
    "pod-probes-identical": "A liveness probe passes if it gives up later than the readiness probe.",
    "stable-version": "`kubernetesVersion` replaces `--kubernetes-version`, and a removed version is an error.",
  },
  settings: {
    "container-cpu-requests-equal-limits": { "request-below-limit": { resources: ["cpu"] } },
    "container-ephemeral-storage-request-equals-limit": { "request-below-limit": { resources: ["ephemeral-storage"] } },
    "container-memory-requests-equal-limits": { "request-below-limit": { resources: ["memory"] } },
    "container-resource-requests-equal-limits": { "request-below-limit": { resources: ["cpu", "memory"] } },
    "service-type": { "service-exposed": { types: ["NodePort"] } },
  },
};

const POLARIS: Peer = {
  title: "Polaris",
  prefix: "polaris",
  basis:
    "Compared at commit c0e23a23. The differences are from reading its source, not from running it. " +
    "Custom checks in JSON Schema are not read.",
  leftOut: {
    metadataAndInstanceMismatched: "`app.kubernetes.io/instance` names a release, so it need not be the object's name.",
  },
  differences: {
    "clusterrolebindingPodExecAttach rolebindingClusterRolePodExecAttach rolebindingRolePodExecAttach":
      "The finding is on the role, so the role must be in the input.",
    "cpuRequestsMissing memoryRequestsMissing": notes.LIMIT_AS_REQUEST,
    dangerousCapabilities: notes.ANY_CAPABILITY,
    deploymentMissingReplicas: `${notes.AUTOSCALER_MINIMUM} ${notes.ZERO_REPLICAS}`,
    insecureCapabilities: `${notes.ALL_IN_CAPITALS} ${notes.ONE_BY_ONE}`,
    linuxHardening: `${notes.SECCOMP_ONLY} \`Unconfined\` is a \`seccomp-unconfined\`.`,
    missingNetworkPolicy: `${notes.WHOLE_SELECTOR} A policy that denies everything counts.`,
    missingPodDisruptionBudget: `Only workloads with several replicas are checked, including StatefulSets. ${notes.WHOLE_SELECTOR}`,
    pullPolicyNotAlways: "An unset policy passes where it defaults to `Always`.",
    readinessProbeMissing: notes.READINESS,
    runAsRootAllowed: notes.RUN_AS_NON_ROOT,
    "sensitiveConfigmapContent sensitiveContainerEnvVar": `${notes.SECRET_NAME} Switches, paths and placeholders pass.`,
    tlsSettingsMissing: "Each host must be covered. A certificate in a load balancer's annotation counts.",
    topologySpreadConstraint:
      "Only workloads with several replicas are checked. The constraint must select their own pods, and anti-affinity counts too.",
  },
  settings: { priorityClassNotSet: { "class-not-allowed": { required: ["priority"] } } },
};

const CHANT: Peer = {
  title: "chant",
  prefix: "chant",
  basis:
    "Compared at commit f348a0c. The differences are from reading its source, not from running it. " +
    "wardpack reads the YAML that chant writes, not your TypeScript, and also checks ephemeral containers and custom resources.",
  leftOut: {},
  differences: {
    ARGO001: "`prod` must be a whole word, so `product` passes. Use an exemption in place of chant's annotation.",
    ARGO003:
      "The cluster's name comes from the Secret's decoded `data`, not from the Secret's own name, as in Argo CD.",
    ARGO005: "Only the checkouts under `repositories` are searched. `sources` is read too.",
    FLUX001: "An empty `ref` fails too.",
    "FLUX002 FLUX003": "Namespaces must match, and HelmReleases are checked too. A cycle is a `flux-dependency-cycle`.",
    WK8001: "Every namespace that is set is flagged, since YAML has only literals.",
    WK8003: notes.BOTH_REQUESTS,
    WK8005: notes.SECRET_NAME,
    WK8041: "Stripe's public `pk_` keys pass.",
    WK8042: "`binaryData` and PGP keys are checked too.",
    WK8101: "Other workloads and `matchExpressions` are checked too.",
    WK8204: "A container's `runAsNonRoot: false` overrides the pod's `true`. `runAsUser` is not required.",
    WK8205: notes.ALL_IN_CAPITALS,
    WK8301: "Plain init containers are skipped. Only pods with a port or a Service need a readiness probe.",
    WK8302: notes.AUTOSCALER_MINIMUM,
    WK8303: "A budget must match the template's labels, in the same namespace.",
    WK8304: "The redirect's port is compared with the listeners. `certificate-arn` is not required.",
    WK8305: "Port names and `defaultBackend` are checked too.",
    WK8401: "Each container that mounts the volume is checked, in every kind of pod.",
    WK8402: "RayJobs, RayServices and RayCronJobs are checked too.",
    WK8403: "Workers are checked too. Only a Ray image's tag counts as a version.",
  },
};

const KUBEWARDEN: Peer = {
  title: "Kubewarden",
  prefix: "kubewarden",
  basis:
    "From kubewarden/policies at commit 6a01a242a, without the suffix `-policy`, and mapped by purpose. " +
    "Their settings do not carry over, so use exemptions in place of the `-psp` policies' allow lists. " +
    "Policy engines, demos, mutators and niche policies are not listed. Any policy can [run beside wardpack](policies.md#kubewarden-policies).",
  leftOut: {
    "deprecated-api-versions": "`api-removed` finds these in files. It does not run at admission.",
    "high-risk-service-account": "It needs the cluster's authoriser.",
    "image-cve verify-image-signatures": "These need a scanner or a registry.",
    "pod-ndots share-pid-namespace unique-service-selector volumeMounts": "These forbid ordinary patterns.",
  },
  differences: {},
  settings: {
    "disallow-service-loadbalancer": { "service-exposed": { types: ["LoadBalancer"] } },
    "disallow-service-nodeport": { "service-exposed": { types: ["NodePort"] } },
  },
};

export const SCANNERS = [TRIVY, CHECKOV, KUBESCAPE];

export const PEERS = [KUBE_LINTER, KUBE_SCORE, POLARIS, CHANT, ...SCANNERS, KUBEWARDEN];
