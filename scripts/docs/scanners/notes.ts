/** These differences hold for more than one scanner. */

export const ALL_IN_CAPITALS = "Wants `ALL` in capitals, as Pod Security does.";
export const ANY_CAPABILITY = "The rule flags every capability beyond Pod Security's baseline.";
export const USUAL_CAPABILITIES =
  "Adding one of the usual capabilities, such as `NET_BIND_SERVICE`, passes, as in Pod Security's baseline.";
export const CLUSTER_ROLES_ONLY = "A Role passes, since it grants nothing on what has no namespace.";
export const ON_THE_ROLE = "Reports the role, bound or not.";
export const LIMIT_AS_REQUEST = "A limit counts, since it becomes the request, and so does a LimitRange.";
export const UNSET_NAMESPACE = "An unset namespace passes, since it is chosen at deployment.";
export const RUN_AS_NON_ROOT = "Wants `runAsNonRoot` even beside a `runAsUser` above 0, as Pod Security does.";
export const SECCOMP_ANNOTATIONS = "The old seccomp annotations do not count, since Kubernetes no longer reads them.";
export const READINESS = "Only a pod that declares a port or is behind a Service. One container's probe is enough.";
export const LIVENESS =
  "Skips pods that run to completion, ReplicaSets, ReplicationControllers and the kinds of `extensions/v1beta1`.";
export const OWN_REGISTRIES = "Give your registries in the rule's `allow` or `deny`.";
export const POD_SECURITY_POLICY = "Kubernetes 1.25 removed PodSecurityPolicy, so `api-removed` reports any.";
export const TILLER = "Tiller went with Helm 2. `image-not-allowed` can deny its image.";
export const ANY_SECURITY_CONTEXT =
  "Having a `securityContext` says nothing of its contents, which the `pod-security` rules judge.";
export const DEFAULT_ACCOUNT =
  "It judges the `default` ServiceAccount, which is seldom in a file. `token-automounted`, `default-service-account` and `rbac-default-account` judge its use.";
