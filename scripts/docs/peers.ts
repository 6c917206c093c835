/** This adds what aliases cannot say about other tools' checks. */
import { LEFT_OUT, PARAMETERS } from "../../host/init/kube-linter/checks.ts";
import type { Peer } from "./peer.ts";
import { CHECKOV } from "./scanners/checkov.ts";
import { KUBESCAPE } from "./scanners/kubescape.ts";
import { TRIVY } from "./scanners/trivy.ts";

export const KUBE_LINTER: Peer = {
  title: "kube-linter",
  prefix: "kube-linter",
  basis:
    "At commit 35de568. A test runs both tools on kube-linter's own sample files and compares the objects that they " +
    "flag, except for `schema-validation`, which needs the network. Other differences are from its source. " +
    "kube-linter looks for other objects in one folder; wardpack looks in all the input, and reports none as missing that an operator may make.",
  leftOut: LEFT_OUT,
  differences: {
    "access-to-create-pods":
      "Reports the role, bound or not, rather than its bindings, since the role is what you edit.",
    "access-to-secrets":
      "Reports the role rather than its bindings, since the role is what you edit. Only `get`, `list` and `watch` count, and `resourceNames` passes.",
    "cluster-admin-role-binding": "Also RoleBindings, and any role that grants everything.",
    "dangling-service":
      "A Service without a selector passes: its endpoints are made in another way. Only info where the input has a custom resource that may make the pods.",
    "dangling-networkpolicy dangling-networkpolicypeer-podselector":
      "Skips empty selectors, and peers with a `namespaceSelector`.",
    "default-service-account": "Also where the pod mounts no token.",
    "docker-sock": "Also the sockets of containerd and CRI-O.",
    "drop-net-raw-capability":
      "Wants `drop: [ALL]`, as Pod Security does. kube-linter passes a container with no `capabilities`, which has `NET_RAW`.",
    "env-value-from": "Also volumes and `envFrom`. Declare Secrets that are kept out of Git under `elsewhere`.",
    "env-var-secret":
      "The name must end in a word such as `SECRET`, `PASSWORD` or `TOKEN`, since `SECRET_NAME` holds no secret.",
    "job-ttl-seconds-after-finished": "A CronJob may set a TTL: it only shortens the history that is kept.",
    "liveness-port readiness-port startup-port":
      "Only a name that the container does not declare. An undeclared number works. The port's protocol is not compared.",
    "minimum-three-replicas":
      "Only Deployments and DeploymentConfigs. An autoscaler's minimum counts in place of `replicas`. Zero passes.",
    "mismatching-selector": "A DeploymentConfig without a selector passes, since it gets its template's labels.",
    "no-anti-affinity": "A spread constraint or a host port counts too, and so does any topology key.",
    "no-extensions-v1beta":
      "Every version that the [target](validity.md) has removed or deprecated. Custom groups whose names hold `extensions` pass.",
    "no-liveness-probe": "Skips pods that run to completion, and ReplicaSets and ReplicationControllers.",
    "no-readiness-probe":
      "Only a pod that declares a port or is behind a Service, since no other gets traffic. One container's probe is enough. Skips what `no-liveness-probe` skips.",
    "no-rolling-update-strategy":
      "Only `Recreate` behind a Service, where it causes an outage, and not with a PersistentVolumeClaim. `OnDelete` passes, and an unknown type is a `schema-violation`.",
    "non-isolated-pod": "Each direction needs a policy, since one for ingress leaves egress open.",
    "pdb-min-available":
      "Counts the pods of all workloads whose template has the labels, as Kubernetes does. kube-linter takes each workload alone, by its selector. A budget without a selector passes.",
    "privilege-escalation-container": "An unset `allowPrivilegeEscalation` fails too, since it allows escalation.",
    "run-as-non-root": "Wants `runAsNonRoot` even beside a `runAsUser` above 0, as Pod Security does.",
    "schema-validation":
      "Needs no network. Custom resources are checked against their [CRDs or JSON Schemas](validity.md#custom-resources).",
    "sensitive-host-mounts": "Also `/run` and `/var/run`.",
    "unsafe-sysctls": "Flags all but Pod Security's safe list, so the safe `net.*` ones pass.",
    "unset-cpu-requirements":
      "Also the memory request. A limit counts, since it becomes the request, and so does a LimitRange.",
    "unset-memory-requirements": "The pod's own `resources` and a LimitRange count.",
    "use-namespace": "Every kind. An unset namespace passes, since it is chosen at deployment.",
    "wildcard-in-rules": "Skips an operator's own API group.",
  },
  settings: PARAMETERS,
};

const KUBE_SCORE: Peer = {
  title: "kube-score",
  prefix: "kube-score",
  basis: "At commit 06dedc9. The differences are from reading its source, not from running it.",
  leftOut: {},
  differences: {
    "container-ephemeral-storage-request-and-limit": "A limit is enough, since it becomes the request.",
    "container-ports-check": "A repeated port name is a `duplicate-name`.",
    "container-resources": "A limit counts as the request. The pod's own `resources` and a LimitRange count.",
    "deployment-has-host-podantiaffinity statefulset-has-host-podantiaffinity":
      "A spread constraint or a host port counts too, and so does any topology key.",
    "deployment-replicas": "Also without a Service. Zero replicas pass. `min` replaces `--min-replicas-deployment`.",
    "deployment-strategy": "Skips pods with a PersistentVolumeClaim.",
    "horizontalpodautoscaler-replicas": "`min` replaces `--min-replicas-hpa`.",
    "pod-probes":
      "Also a pod that declares a port and has no Service. For its advice on liveness probes, turn on `liveness-probe-missing`.",
    "pod-probes-identical": "Passes if the liveness probe gives up later than the readiness probe.",
    "stable-version": "`kubernetesVersion` replaces `--kubernetes-version`. A removed version is an error.",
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
    "At commit c0e23a23. The differences are from reading its source, not from running it. " +
    "Custom checks in JSON Schema are not read.",
  leftOut: {
    metadataAndInstanceMismatched: "`app.kubernetes.io/instance` names a release, so it need not be the object's name.",
  },
  differences: {
    "clusterrolebindingPodExecAttach rolebindingClusterRolePodExecAttach rolebindingRolePodExecAttach":
      "Reports the role rather than its bindings, so the role must be in the input.",
    "cpuRequestsMissing memoryRequestsMissing":
      "A limit counts, since it becomes the request, and so does a LimitRange.",
    dangerousCapabilities:
      "Flags all that Pod Security's baseline forbids, not only `ALL`, `SYS_ADMIN` and `NET_ADMIN`.",
    deploymentMissingReplicas: "An autoscaler's minimum counts in place of `replicas`. Zero passes.",
    insecureCapabilities: "Wants `ALL`, in capitals. Dropping the capabilities one by one does not pass.",
    linuxHardening:
      "Wants a seccomp profile; AppArmor, SELinux or dropped capabilities do not replace it. `Unconfined` is a `seccomp-unconfined`.",
    missingNetworkPolicy: "Evaluates the whole selector. A policy that denies everything counts.",
    missingPodDisruptionBudget: "Only with several replicas, and StatefulSets too. Evaluates the whole selector.",
    pullPolicyNotAlways: "An unset policy passes where it defaults to `Always`.",
    readinessProbeMissing: "Only a pod that declares a port or is behind a Service. One container's probe is enough.",
    runAsRootAllowed: "Wants `runAsNonRoot` even beside a `runAsUser` above 0, as Pod Security does.",
    "sensitiveConfigmapContent sensitiveContainerEnvVar":
      "The name must end in the word, so `TOKEN_TTL` passes. So do switches, paths and placeholders.",
    tlsSettingsMissing: "Each host must be covered. A certificate in a load balancer's annotation counts.",
    topologySpreadConstraint:
      "Only with several replicas. It must select the workload's own pods, and anti-affinity counts.",
  },
  settings: { priorityClassNotSet: { "class-not-allowed": { required: ["priority"] } } },
};

const CHANT: Peer = {
  title: "chant",
  prefix: "chant",
  basis:
    "At commit f348a0c. The differences are from reading its source, not from running it. " +
    "wardpack reads the YAML that chant writes, not your TypeScript, and also checks ephemeral containers and custom resources.",
  leftOut: {},
  differences: {
    ARGO001: "`prod` must be a whole word, so `product` passes. An exemption replaces its annotation.",
    ARGO003: "Decodes the Secret's `data`, and ignores the Secret's own name, as Argo CD does.",
    ARGO005: "Only for the checkouts under `repositories`. Also reads `sources`.",
    FLUX001: "An empty `ref` fails too.",
    "FLUX002 FLUX003": "Namespaces count, and HelmReleases are checked too. A cycle is a `flux-dependency-cycle`.",
    WK8001: "Flags every namespace that is set, since YAML has only literals.",
    WK8003: "Wants both cpu and memory, so `resources: {}` fails.",
    WK8005: "The name must end in the word, so `KEYCLOAK_URL` and `TOKEN_TTL` pass.",
    WK8041: "Stripe's public `pk_` keys pass.",
    WK8042: "Also `binaryData` and PGP keys.",
    WK8101: "Also other workloads, and `matchExpressions`.",
    WK8204: "A container's `false` overrides the pod's `true`. `runAsUser` is not demanded.",
    WK8205: "`ALL` must be in capitals, as in Pod Security.",
    WK8301: "Skips plain init containers. Readiness is asked only of a pod with a port or a Service.",
    WK8302: "An autoscaler's minimum counts in place of `replicas`.",
    WK8303: "Matches the template's labels, within the namespace.",
    WK8304: "Compares the redirect's port with the listeners. `certificate-arn` is not demanded.",
    WK8305: "Also port names and `defaultBackend`.",
    WK8401: "Compares each container that mounts the volume, in every Ray kind and any other pod.",
    WK8402: "Also RayJob, RayService and RayCronJob.",
    WK8403: "Also workers. Only a Ray image's tag is taken for a version.",
  },
};

const KUBEWARDEN: Peer = {
  title: "Kubewarden's policies",
  prefix: "kubewarden",
  basis:
    "From kubewarden/policies at commit 6a01a242a, without the suffix `-policy`, and mapped by purpose. " +
    "Their settings do not carry over: the `-psp` policies' allow lists become Pod Security's fixed ones, with exemptions. " +
    "Those not listed are engines, demos, mutators or niche. Any of them can keep running beside wardpack.",
  leftOut: {
    "deprecated-api-versions": "`api-removed` finds these in files. It does not run at admission.",
    "high-risk-service-account": "It needs the cluster's authoriser.",
    "image-cve verify-image-signatures": "They need a scanner or a registry.",
    "pod-ndots share-pid-namespace unique-service-selector volumeMounts": "They forbid ordinary patterns.",
  },
  differences: {},
  settings: {
    "disallow-service-loadbalancer": { "service-exposed": { types: ["LoadBalancer"] } },
    "disallow-service-nodeport": { "service-exposed": { types: ["NodePort"] } },
  },
};

export const SCANNERS = [TRIVY, CHECKOV, KUBESCAPE];

export const PEERS = [KUBE_LINTER, KUBE_SCORE, POLARIS, CHANT, ...SCANNERS, KUBEWARDEN];
