/** Puts a case to a module as Kubewarden would. */

import { jsonForPolicy } from "../../foreign/stored-form.ts";
import { hostCallOver, type StoredObject } from "../../runtime/context.ts";
import type { PolicyModule } from "../../runtime/module.ts";
import { WapcGuest } from "../../runtime/wapc.ts";
import type { Json } from "../compiler/cases.ts";

export interface AdmissionReply {
  accepted: boolean;
  message?: string;
  warnings?: string[];
  findings: { rule: string; severity: string; message: string; help: string; path: string }[];
}

export function createRequest(object: Json): Json {
  const { apiVersion, kind, metadata } = object as unknown as StoredObject;
  const [version, group = ""] = apiVersion.split("/").reverse();
  return {
    uid: "00000000-0000-0000-0000-000000000000",
    kind: { group, version, kind },
    resource: { group, version, resource: `${kind.toLowerCase()}s` },
    namespace: metadata?.namespace,
    operation: "CREATE",
    userInfo: {},
    object,
  };
}

export function validatePayload(object: Json, settings: Json): string {
  return jsonForPolicy({ request: createRequest(object), settings });
}

/** Starts a new instance in a cluster that holds `others`, and gives a function that puts an object to it. */
export function admissionIn(module: PolicyModule, settings: Json, others: Json[]): (object: Json) => AdmissionReply {
  const guest = new WapcGuest(module, hostCallOver(others as unknown as StoredObject[]));
  // The settings name every rule, so they are written once for all the objects.
  const written = jsonForPolicy({ ...settings, contextAware: true });
  return (object) =>
    JSON.parse(guest.call("validate", `{"request":${jsonForPolicy(createRequest(object))},"settings":${written}}`));
}
