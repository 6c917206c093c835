/** Writes the least RBAC for reading other objects, and for auditing them. */

import { distinctKinds } from "../../model/kinds.ts";
import type { CoveredKind } from "../../model/rule-coverage.ts";
import { isSecret } from "./cluster-kinds.ts";
import type { ScaffoldOptions } from "./options.ts";

const GROUP = "rbac.authorization.k8s.io";
/** Kubewarden's chart gives the account this name. */
const AUDIT_ACCOUNT = "audit-scanner";

export const INSTANCE_LABEL = "app.kubernetes.io/instance";

export function labelsOf({ name }: ScaffoldOptions): Record<string, string> {
  return { "app.kubernetes.io/managed-by": "wardpack", [INSTANCE_LABEL]: name };
}

function roleRules(kinds: CoveredKind[], verbs: string[]): object[] {
  const distinct = distinctKinds(kinds);
  return [...new Set(distinct.map(({ group }) => group))].sort().map((group) => {
    const resources = distinct.filter((kind) => kind.group === group).map(({ plural }) => plural);
    return { apiGroups: [group], resources: resources.sort(), verbs };
  });
}

/** A namespace gets a role of its own, which cannot replace that of the policies for the whole cluster. */
function grant(name: string, account: string, rules: object[], options: ScaffoldOptions): object[] {
  const metadata = { name, namespace: options.namespace, labels: labelsOf(options) };
  const role = options.namespace ? "Role" : "ClusterRole";
  return [
    { apiVersion: `${GROUP}/v1`, kind: role, metadata, rules },
    {
      apiVersion: `${GROUP}/v1`,
      kind: `${role}Binding`,
      metadata,
      roleRef: { apiGroup: GROUP, kind: role, name },
      subjects: [{ kind: "ServiceAccount", name: account, namespace: options.kubewardenNamespace }],
    },
  ];
}

/** The three verbs go together: a server that may get but not list or watch passes the module's probe, and then hangs. */
export function contextAccess(name: string, kinds: CoveredKind[], options: ScaffoldOptions): object[] {
  const metadata = { name, namespace: options.kubewardenNamespace, labels: labelsOf(options) };
  return [
    { apiVersion: "v1", kind: "ServiceAccount", metadata },
    ...grant(name, name, roleRules(kinds, ["get", "list", "watch"]), options),
  ];
}

export function auditAccess(kinds: CoveredKind[], options: ScaffoldOptions): object[] {
  const readable = kinds.filter((kind) => !isSecret(kind));
  if (readable.length === 0) return [];
  return grant(`${options.name}-audit`, AUDIT_ACCOUNT, roleRules(readable, ["get", "list"]), options);
}
