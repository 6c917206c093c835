/** Makes the Pod that a built-in workload's controller would create from its template. */

import { BUILT_IN_WORKLOADS, kindName } from "../model/kinds.ts";
import type { AddedObject } from "../model/records.ts";
import { qualifiedKind } from "../util/api-version.ts";
import { isMap, valueAt } from "../util/values.ts";
import { jsonForPolicy, storedForm } from "./stored-form.ts";

export type Creation = Pick<AddedObject, "object" | "json">;

const WORKLOADS = new Set(BUILT_IN_WORKLOADS.map(kindName));

/** Says whether an API server has given the object its uid. */
export function isStored({ json }: Creation): boolean {
  return valueAt(JSON.parse(json), "metadata.uid") !== undefined;
}

export function podOf({ object, json }: Creation): Creation | undefined {
  if (!WORKLOADS.has(qualifiedKind(object))) return undefined;
  const path = object.kind === "CronJob" ? "spec.jobTemplate.spec.template" : "spec.template";
  const template = valueAt(storedForm(json, object.kind), path);
  if (!isMap(template) || !isMap(template.spec)) return undefined;
  const { labels, annotations } = isMap(template.metadata) ? template.metadata : {};
  // The server has completed the generated name before it asks a validating webhook.
  const generateName = `${object.name}-`;
  const name = `${generateName}xxxxx`;
  return {
    object: { apiVersion: "v1", kind: "Pod", namespace: object.namespace, name },
    json: jsonForPolicy({ metadata: { name, generateName, labels, annotations }, spec: template.spec }),
  };
}
