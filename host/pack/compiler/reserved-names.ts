/** Lists the names that a pack which builds on wardpack may not use. */

import { UserError } from "../../util/errors.ts";
import type { RulePath } from "./paths.ts";

/** In a policy.yaml this word means all of wardpack's rules, while `all` means all of the pack's own. */
export const EVERY_BORROWED_RULE = "wardpack";

/**
 * These are wardpack's rules and categories as of pack format 1. Never add to them or to the policies below: a pack
 * that builds today must build with every later release, so it keeps a name that wardpack takes up later.
 */
const RULES_AND_CATEGORIES = `
address-invalid ai-api-key-missing ai-backend-ref-invalid ai-cost-expression-missing ai-route-backend-missing
ai-route-grant-missing ai-security-policy-duplicate alb-redirect-without-https annotation-invalid annotation-missing
api-key-in-env api-removed apparmor-unconfined argo-appset-project-dynamic argo-cd argo-cluster-unknown
argo-destination-invalid argo-path-missing argo-project-missing argo-prune-in-production argo-source-ignored
argo-source-incomplete argo-values-ref-unknown capabilities-not-dropped capability-added class-not-allowed
cluster-admin-binding cockroach-certs-unmounted cockroach-client-certs-unmounted cockroach-insecure
cockroach-key-mode-too-open cockroachdb command-starts-with-flag config-connector config-connector-annotation-invalid
config-connector-state-invalid config-reference-missing cpu-limit-missing cron-invalid cronjob-deadline-missing
data-invalid default-namespace default-service-account deprecated-service-account-field duplicate-env-var
duplicate-name env-invalid env-not-allowed envoy-ai-gateway ephemeral-storage-unbounded flux flux-chart-ref-conflict
flux-chart-version-unpinned flux-dependency-cycle flux-dependency-missing flux-git-ref-missing flux-oci-ref-unpinned
flux-repository-type-mismatch flux-source-kind-invalid flux-source-missing headless-service-missing host-ipc
host-network host-path-volume host-pid host-port host-process hpa-cannot-scale hpa-invalid hpa-target-missing hygiene
id-out-of-range image-digest-missing image-not-allowed image-pull-policy-missing image-tag-latest images
ingress-backend-missing ingress-invalid ingress-port-unknown ingress-route-duplicate ingress-without-tls
job-ttl-missing kuberay label-invalid label-missing labels-empty liveness-probe-missing low-user-id
memory-limit-missing monitor-selects-nothing name-invalid namespace-hardcoded nats nats-env-not-string
nats-jetstream-replicas-low nats-merge-misplaced networking non-root-conflict number-out-of-range organisation
pdb-blocks-eviction pdb-eviction-policy-unset pdb-invalid pdb-missing pdb-without-budget pod-not-isolated
pod-security port-invalid port-unnamed private-key-in-configmap privilege-escalation-allowed privileged-container
privileged-port probe-host-set probe-invalid probe-port-undefined probes-identical proc-mount-unmasked
psa-label-missing pull-policy-not-always quantity-invalid quantity-unit-suspect ray-auth-conflict
ray-autoscaler-conflict ray-autoscaler-v2-required ray-cron-schedule-invalid ray-fault-tolerance-conflict
ray-group-name-duplicate ray-group-no-containers ray-job-cluster-missing ray-job-deletion-conflict
ray-job-lifecycle-invalid ray-job-mode-conflict ray-labels-invalid ray-name-invalid ray-redis-setting-misplaced
ray-replica-bounds-invalid ray-replicas-clamped ray-resources-conflict ray-service-head-named
ray-service-upgrade-invalid ray-shm-exceeds-memory-limit ray-version-mismatch ray-version-missing ray-version-too-old
rbac rbac-anonymous rbac-creates-pods rbac-escalation rbac-invalid rbac-pod-exec rbac-reads-secrets rbac-wildcard
readiness-probe-missing recreate-strategy references reliability replicas-fight-hpa replicas-not-spread
request-below-limit request-exceeds-limit request-missing required-field-missing resource-out-of-range resources
restart-policy-invalid root-not-prevented root-user runtime-socket-mount scc-allows-privileged scheduling-invalid
schema-missing schema-violation seccomp-missing seccomp-unconfined secret-in-configmap secret-in-env
secret-read-as-env security security-context-conflict selector-matches-nothing selector-mismatch selinux-override
sensitive-host-path service-account-missing service-exposed service-external-ip service-port-unresolved
service-ports-invalid service-selects-nothing service-type-conflict shm-exceeds-memory-limit ssh-port
strategy-invalid token-automounted too-few-replicas unsafe-sysctl validity volume-invalid volume-type-restricted
volume-undefined writable-host-path writable-root-filesystem
`;

const POLICIES = "all argo-cd cockroachdb config-connector envoy-ai-gateway flux kuberay nats pod-security";

export function reservedRuleNames(): string[] {
  return RULES_AND_CATEGORIES.trim().split(/\s+/);
}

/** Settings and flags take a rule or a category in the same place, so neither may have the name of either. */
export function isReserved(name: string): boolean {
  return name === "all" || name === EVERY_BORROWED_RULE || reservedRuleNames().includes(name);
}

export function requireFreeNames({ file, name, category }: RulePath): void {
  for (const [noun, word] of Object.entries({ rule: name, category })) {
    if (isReserved(word))
      throw new UserError(`${file}: the name "${word}" clashes with one of wardpack's; give the ${noun} another`);
  }
}

export function isReservedPolicyName(name: string): boolean {
  return POLICIES.split(" ").includes(name);
}

/** `--policy` would take the name for wardpack's module, and `push` would put one in the other's place. */
export function requireFreePolicyName(name: string): void {
  if (isReservedPolicyName(name))
    throw new UserError(`the name "${name}" clashes with one of wardpack's policies; give the folder another`);
}
