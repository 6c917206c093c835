import { Others, Pod } from "../sdk";
import { isLiteral } from "./references";

export function accountNameOf(pod: Pod): string {
  return pod.serviceAccount.isEmpty() ? "default" : pod.serviceAccount.text;
}

/** This says whether it is certain that the pod gets its account's token. The pod's own setting wins over the account's. */
export function mountsToken(pod: Pod, others: Others): bool {
  const automount = pod.spec.get("automountServiceAccountToken");
  if (automount.exists()) return automount.isTrue();
  const name = accountNameOf(pod);
  if (!isLiteral(name)) return false;
  const accounts = others.named("ServiceAccount", pod.resource.namespace, name);
  const optsOut = accounts.few().some((account) => account.root.get("automountServiceAccountToken").isFalse());
  return !optsOut && accounts.isExhaustive();
}
