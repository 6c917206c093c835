/** These notes hold for more than one tool. The migration page states a sentence once for all the checks of a rule. */

export const ALL_IN_CAPITALS = "The rule wants `drop: [ALL]` in capitals, as Pod Security does.";
export const ONE_BY_ONE = "Dropping single capabilities does not pass.";
export const ANY_CAPABILITY = "The rule flags every capability beyond Pod Security's baseline.";
export const USUAL_CAPABILITIES = "Adding a baseline capability, such as `NET_BIND_SERVICE`, passes.";
export const CLUSTER_ROLES_ONLY = "A Role passes if it names cluster-scoped resources, since it cannot grant them.";
export const ON_THE_ROLE = "The finding is on the role, whether it is bound or not, since that is what you edit.";
export const READING_VERBS = "Only `get`, `list` and `watch` count, and a role limited by `resourceNames` passes.";
export const OWN_API_GROUP = "A `*` on an operator's own API group passes.";
export const ROLE_BINDINGS = "RoleBindings are checked too.";
export const PUBLIC_ROLES = "Kubernetes' own public roles pass.";
export const BOTH_REQUESTS = "The rule asks for both a CPU and a memory request.";
export const LIMIT_AS_REQUEST = "A limit or a LimitRange's default counts as the request.";
export const EVERY_KIND = "Every kind is checked.";
export const UNSET_NAMESPACE = "An unset namespace passes, since it is chosen at deployment.";
export const RUN_AS_NON_ROOT = "The rule wants `runAsNonRoot` even with a `runAsUser` above 0, as Pod Security does.";
export const SECCOMP_ONLY = "AppArmor, SELinux or dropped capabilities do not replace a seccomp profile.";
export const SECCOMP_ANNOTATIONS = "The old seccomp annotations do not count, since Kubernetes no longer reads them.";
export const SECRET_NAME = "A name must end in a word such as `PASSWORD` or `TOKEN`, so `TOKEN_TTL` passes.";
export const READINESS = "Only pods with a port or a Service need a readiness probe, and one container's is enough.";
export const LIVENESS = "Pods that run to completion, ReplicaSets and ReplicationControllers are skipped.";
export const OLD_WORKLOADS = "Workloads in `extensions/v1beta1` are skipped.";
export const EACH_DIRECTION = "Ingress and egress each need a policy.";
export const WHOLE_SELECTOR = "The whole selector is evaluated.";
export const SPREAD = "A spread constraint or a host port also passes, with any topology key.";
export const AUTOSCALER_MINIMUM = "An autoscaler's minimum counts in place of `replicas`.";
export const ZERO_REPLICAS = "Zero replicas pass.";
export const RECREATE = "`Recreate` is flagged only behind a Service, where it causes an outage.";
export const WITH_CLAIM = "Pods with a PersistentVolumeClaim pass.";
export const RUN_FOLDERS = "`/run` and `/var/run` are flagged too.";
export const BY_TARGET =
  "The rule flags every API version that the [target version](validity.md#the-target-version) has removed or deprecated.";
export const OWN_REGISTRIES = "List your registries in the rule's `allow` or `deny`.";
export const POD_SECURITY_POLICY =
  "Kubernetes 1.25 removed PodSecurityPolicy, and `api-removed` reports any that remain.";
export const TILLER = "Tiller ended with Helm 2. `image-not-allowed` can deny its image.";
export const ANY_SECURITY_CONTEXT =
  "Having a `securityContext` proves nothing. The `pod-security` rules check its contents.";
export const DEFAULT_ACCOUNT =
  "The `default` ServiceAccount is seldom in a file. `token-automounted`, `default-service-account` and `rbac-default-account` check its use.";
export const CONTROL_PLANE = "These check the flags and files of the control plane and the nodes.";
