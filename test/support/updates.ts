import { createRequest } from "../../host/pack/tester/admission.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import { allModule } from "./modules.ts";

const guest = new WapcGuest(allModule);

/** The reply of `all` to a CREATE of the object, with these fields of the request replaced. */
export function reply(object: object, fields: object = {}, settings: object = {}) {
  const request = { ...createRequest({ ...object }), ...fields };
  return JSON.parse(guest.call("validate", JSON.stringify({ request, settings })));
}

export function update(oldObject: object, object: object, settings: object = {}) {
  return reply(object, { operation: "UPDATE", oldObject }, settings);
}

export function asErrors(...rules: string[]) {
  return Object.fromEntries(rules.map((rule) => [rule, "error"]));
}

export function clusterRole(...rules: object[]) {
  return { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", metadata: { name: "ops" }, rules };
}

export function binding(role: string, ...subjects: object[]) {
  const roleRef = { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: role };
  return {
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRoleBinding",
    metadata: { name: "ops" },
    roleRef,
    subjects,
  };
}
