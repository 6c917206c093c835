/** A mistyped `kind` or `apiVersion` matches no rule, so the object would pass unread. */
import { DOT, isAlphanumeric, isAlphanumericOrHyphen, isDigit, isLower, MINUS, SLASH } from "../text/ascii";
import { consistsOf, isOneOf, lowerCase, quote, wordsOf } from "../text/strings";

const COMMON_VERSIONS = "v1 apps/v1 batch/v1 networking.k8s.io/v1 rbac.authorization.k8s.io/v1";
const THEIR_KINDS =
  "Pod Deployment StatefulSet DaemonSet ReplicaSet ReplicationController Job CronJob Service Secret ConfigMap Namespace ServiceAccount Ingress NetworkPolicy Role ClusterRole RoleBinding ClusterRoleBinding List";

/** This accepts `v1` or `apps/v1beta2`, but not Grafana's `1`. */
export function isApiVersion(text: string): bool {
  const version = text.indexOf("/") + 1;
  return (text.charCodeAt(version) | 0x20) == 0x76 && isDigit(text.charCodeAt(version + 1));
}

/** The result is "" if nothing is wrong. */
export function apiVersionMistake(text: string): string {
  const isSpeltRight = consistsOf(
    text,
    (code) => isLower(code) || isDigit(code) || code == DOT || code == MINUS || code == SLASH,
  );
  return isSpeltRight && !text.endsWith(".") ? "" : `${quote(text)} is no valid apiVersion`;
}

/** The result is "" if nothing is wrong. */
export function kindMistake(apiVersion: string, kind: string): string {
  if (!consistsOf(kind, isAlphanumericOrHyphen)) return `${quote(kind)} is no valid kind`;
  if (isOneOf(kind, THEIR_KINDS) || !isOneOf(apiVersion, COMMON_VERSIONS)) return "";
  const kinds = wordsOf(THEIR_KINDS, isAlphanumeric);
  for (let i = 0; i < kinds.length; i++) {
    if (kinds[i].length == kind.length && lowerCase(kinds[i]) == lowerCase(kind))
      return `the kind ${quote(kind)} is spelt ${quote(kinds[i])}`;
  }
  return "";
}
