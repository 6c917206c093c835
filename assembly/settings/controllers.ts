import { isOneOf } from "../text/strings";

/** The word of the setting `controllers` for Kubernetes' own workload controllers. */
export const DEFAULT_CONTROLLERS = "system:workload-controllers";

const ACCOUNT_PREFIX = "system:serviceaccount:kube-system:";
const ACCOUNTS =
  "deployment-controller replicaset-controller replication-controller statefulset-controller daemon-set-controller job-controller cronjob-controller";

/** They share the controller manager's own name unless it runs with --use-service-account-credentials. */
export function isWorkloadController(user: string): bool {
  if (user == "system:kube-controller-manager") return true;
  return user.startsWith(ACCOUNT_PREFIX) && isOneOf(user.substring(ACCOUNT_PREFIX.length), ACCOUNTS);
}
