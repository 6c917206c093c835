/** Finds what acts on a custom resource: the webhooks that admit it, and the operator that lifts its finalizers. */

import { isBuiltInGroup } from "../../model/kinds.ts";
import type { InputObject } from "../../pipeline/objects.ts";
import { groupOf, qualifiedKind } from "../../util/api-version.ts";
import { groupedBy } from "../../util/lists.ts";
import { getOrSet } from "../../util/once.ts";
import { listAt, valueAt } from "../../util/values.ts";
import { accountOf, type Reference, specOf, stringAt } from "./reference.ts";

const RBAC = "rbac.authorization.k8s.io";
const WRITING_VERBS: unknown[] = ["update", "patch", "*"];

type Find = (reference: Reference, referrer: InputObject) => InputObject | undefined;

/** These objects together act on the resources of some API groups. */
interface Operator {
  apiGroups: unknown[];
  parts: InputObject[];
}

export function webhooksOf(object: InputObject): unknown[] {
  return groupOf(object.apiVersion) === "admissionregistration.k8s.io"
    ? listAt(JSON.parse(object.json), "webhooks")
    : [];
}

function apiGroupsOf(rules: unknown[]): unknown[] {
  return rules.flatMap((rule) => listAt(rule, "apiGroups"));
}

/** An operator is a workload whose service account may write the resources, since that is what lifts a finalizer. */
function operatorBoundBy(binding: InputObject, workloads: Map<string, InputObject[]>, find: Find): Operator[] {
  const written: unknown = JSON.parse(binding.json);
  const kind = stringAt(written, "roleRef.kind");
  const namespace = kind === "Role" ? binding.namespace : "";
  const role = find({ kind: `${RBAC}/${kind}`, namespace, name: stringAt(written, "roleRef.name") }, binding);
  const accounts = listAt(written, "subjects")
    .filter((subject) => stringAt(subject, "kind") === "ServiceAccount")
    .map((subject) => ({
      kind: "ServiceAccount",
      namespace: stringAt(subject, "namespace") || binding.namespace,
      name: stringAt(subject, "name"),
    }));
  const running = accounts.flatMap(({ namespace, name }) =>
    (workloads.get(name) ?? []).filter((one) => one.namespace === namespace || !one.namespace || !namespace),
  );
  if (!role || running.length === 0) return [];
  const rules = listAt(JSON.parse(role.json), "rules").filter((rule) =>
    listAt(rule, "verbs").some((verb) => WRITING_VERBS.includes(verb)),
  );
  const parts = [binding, role, ...running, ...accounts.flatMap((account) => find(account, binding) ?? [])];
  return [{ apiGroups: apiGroupsOf(rules), parts }];
}

/** Returns a function that finds those of `objects` that act on an object. */
export function operatorsIn(objects: InputObject[], find: Find): (object: InputObject) => InputObject[] {
  const apps = objects.filter(({ apiVersion }) => groupOf(apiVersion) === "apps");
  const workloads = groupedBy(apps, (workload) => accountOf(valueAt(specOf(workload), "template.spec")));
  const operators = objects.flatMap((object): Operator[] => {
    if ([`${RBAC}/RoleBinding`, `${RBAC}/ClusterRoleBinding`].includes(qualifiedKind(object)))
      return operatorBoundBy(object, workloads, find);
    const rules = webhooksOf(object).flatMap((webhook) => listAt(webhook, "rules"));
    return rules.length > 0 ? [{ apiGroups: apiGroupsOf(rules), parts: [object] }] : [];
  });
  const byGroup = new Map<string, InputObject[]>();
  return ({ apiVersion }) => {
    const group = groupOf(apiVersion);
    // The operators and webhooks are themselves made of built-in kinds, so those never wait for them.
    if (isBuiltInGroup(group)) return [];
    const acts = ({ apiGroups }: Operator): boolean => apiGroups.includes(group) || apiGroups.includes("*");
    return getOrSet(byGroup, group, () => [...new Set(operators.filter(acts).flatMap(({ parts }) => parts))]);
  };
}
