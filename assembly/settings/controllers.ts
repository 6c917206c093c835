import { matchesAnyGlob } from "../text/glob";
import { isOneOf } from "../text/strings";

/** This is the word of the setting `controllers` for Kubernetes' own workload controllers. */
export const DEFAULT_CONTROLLERS = "system:workload-controllers";

const MANAGER = "system:kube-controller-manager";
const ACCOUNT_PREFIX = "system:serviceaccount:kube-system:";
const ACCOUNTS =
  "deployment-controller replicaset-controller replication-controller statefulset-controller daemon-set-controller job-controller cronjob-controller";
/** Each of `ACCOUNTS` acts for the kind at its position. */
const OWNER_KINDS =
  "apps/Deployment apps/ReplicaSet ReplicationController apps/StatefulSet apps/DaemonSet batch/Job batch/CronJob";

/** They share the controller manager's own name unless it runs with --use-service-account-credentials. */
function isWorkloadController(user: string): bool {
  if (user == MANAGER) return true;
  return user.startsWith(ACCOUNT_PREFIX) && isOneOf(user.substring(ACCOUNT_PREFIX.length), ACCOUNTS);
}

/** `controllers` is the setting of that name. */
export function isController(controllers: string[], user: string): bool {
  if (user == "") return false;
  return matchesAnyGlob(controllers, user) || (controllers.includes(DEFAULT_CONTROLLERS) && isWorkloadController(user));
}

/** An object does not say under which of its two names a controller made it, so either name counts. */
export function exemptOwnerKinds(controllers: string[]): string[] {
  const accounts = ACCOUNTS.split(" ");
  const kinds = OWNER_KINDS.split(" ");
  const exempt: string[] = [];
  for (let i = 0; i < kinds.length; i++) {
    if (isController(controllers, MANAGER) || isController(controllers, ACCOUNT_PREFIX + accounts[i]))
      exempt.push(kinds[i]);
  }
  return exempt;
}
