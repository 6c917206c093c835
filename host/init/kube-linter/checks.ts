/** Holds what the rules' aliases cannot say about kube-linter's built-in checks, at its commit 35de568. */
import type { Settings } from "../../util/values.ts";

export const ALIAS_PREFIX = "kube-linter:";

/** kube-linter's scope `DeploymentLike` has these kinds. */
export const WORKLOADS: string[] =
  "Pod Deployment DeploymentConfig StatefulSet DaemonSet ReplicaSet ReplicationController Job CronJob".split(" ");

export const DEFAULT_CHECKS: string[] = `dangling-service deprecated-service-account-field docker-sock
  drop-net-raw-capability duplicate-env-var env-var-secret host-ipc host-network host-pid invalid-target-ports
  job-ttl-seconds-after-finished latest-tag liveness-port mismatching-selector no-anti-affinity no-extensions-v1beta
  no-read-only-root-fs non-existent-service-account pdb-max-unavailable pdb-min-available
  pdb-unhealthy-pod-eviction-policy privilege-escalation-container privileged-container readiness-port run-as-non-root
  sensitive-host-mounts ssh-port startup-port unsafe-sysctls unset-cpu-requirements
  unset-memory-requirements`.split(/\s+/);

export const LEFT_OUT: Record<string, string> = {
  "dnsconfig-options": "It demands `ndots: 2`, which is one site's tuning.",
  "no-node-affinity": "Most pods may run on any node.",
  "restart-policy":
    "It flags the valid default and `Never`. `restart-policy-invalid` finds what the API server refuses.",
  "sorted-keys": "That is a formatter's job.",
};

/** These go under `rules` in wardpack.yaml to get a check's behaviour. */
export const PARAMETERS: Record<string, Record<string, Settings>> = {
  "hpa-minimum-three-replicas": { "too-few-replicas": { min: 3 } },
  "minimum-three-replicas": { "too-few-replicas": { min: 3 } },
  "priority-class-name": {
    "class-not-allowed": { priorityClasses: ["system-cluster-critical", "system-node-critical"] },
  },
  "required-annotation-email": {
    "annotation-missing": { keys: ["email"], values: { email: ["*@*.*"] }, kinds: WORKLOADS },
  },
  "required-label-owner": { "label-missing": { keys: ["owner"], kinds: WORKLOADS } },
  "run-as-non-root": { "id-out-of-range": { runAsGroup: [{ min: 1 }] } },
};

/** Each of these checks is only a part of its rule, and the text says what else the rule finds. */
export const REST_OF_RULE: Record<string, string> = {
  "cluster-admin-role-binding": "bindings of any role that grants everything",
  "docker-sock": "the sockets of containerd and CRI-O",
  "drop-net-raw-capability": "every other capability that is not dropped",
  "env-value-from": "references in volumes and envFrom",
  "invalid-target-ports": "every other port that the API server refuses",
  "no-extensions-v1beta": "every other removed API version",
  "schema-validation": "unknown fields and wrong types, and needs no network",
  "unset-cpu-requirements": "missing memory requests",
};

/** The rules of these checks pass some objects that kube-linter flags, on purpose. docs/migration.md says which. */
export const MORE_LENIENT: string[] = `access-to-create-pods access-to-secrets dangling-horizontalpodautoscaler
  dangling-ingress dangling-networkpolicy dangling-networkpolicypeer-podselector dangling-service
  dangling-servicemonitor env-value-from env-var-secret job-ttl-seconds-after-finished liveness-port
  minimum-three-replicas mismatching-selector no-anti-affinity no-extensions-v1beta no-liveness-probe
  no-readiness-probe no-rolling-update-strategy non-existent-service-account non-isolated-pod pdb-min-available
  readiness-port startup-port unsafe-sysctls unset-cpu-requirements unset-memory-requirements use-namespace
  wildcard-in-rules`.split(/\s+/);
