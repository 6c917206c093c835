/** Builds the admission request that the API server would send for an object in a file. */

import { isBuiltInGroup, isNamespaced, kindsNamed } from "../model/kinds.ts";
import type { ObjectName } from "../model/records.ts";
import { sha256 } from "../system/hash.ts";
import { groupOf } from "../util/api-version.ts";
import { isMap, type Settings, valueAt } from "../util/values.ts";
import { storedForm } from "./stored-form.ts";

/** kubectl puts an object here if it names no namespace. */
export const DEFAULT_NAMESPACE = "default";

const USER = { username: "wardpack", groups: ["system:authenticated"] };

export interface Resource {
  group: string;
  version: string;
  resource: string;
  isNamespaced: boolean;
}

/** Knows the resources of kinds: from their CRDs, or else by Kubernetes' conventions. */
export class Resources {
  readonly #defined = new Map<string, Pick<Resource, "resource" | "isNamespaced">>();

  /** Takes any object. The first definition of a kind counts. */
  notice({ apiVersion, kind }: ObjectName, json: string): void {
    if (kind !== "CustomResourceDefinition" || groupOf(apiVersion) !== "apiextensions.k8s.io") return;
    const { group, names, scope } = JSON.parse(json).spec ?? {};
    const key = JSON.stringify([group, names?.kind]);
    if (typeof names?.plural === "string" && !this.#defined.has(key))
      this.#defined.set(key, { resource: names.plural, isNamespaced: scope !== "Cluster" });
  }

  of({ apiVersion, kind }: ObjectName): Resource {
    const [group, version] = [groupOf(apiVersion), apiVersion.slice(apiVersion.indexOf("/") + 1)];
    const defined = this.#defined.get(JSON.stringify([group, kind]));
    if (defined) return { group, version, ...defined };
    // The plural does not depend on the group.
    const plural = kindsNamed(`any/v1/${kind}`)[0]?.plural ?? `${kind.toLowerCase()}s`;
    const hasNamespace = !/^Cluster[A-Z]/.test(kind) && isNamespaced({ group, version, kind, plural });
    return { group, version, resource: plural, isNamespaced: hasNamespace };
  }
}

function lists(list: unknown, ...wanted: string[]): boolean {
  return Array.isArray(list) && list.some((item) => item === "*" || wanted.includes(item));
}

/** Says whether a webhook with these `rules` is asked about the operation. One without rules is asked about all. */
export function covers(
  rules: unknown,
  { group, version, resource, isNamespaced }: Resource,
  operation = "CREATE",
): boolean {
  if (!Array.isArray(rules)) return true;
  return rules.some(
    (rule) =>
      isMap(rule) &&
      lists(rule.operations, operation) &&
      lists(rule.apiGroups, group) &&
      lists(rule.apiVersions, version) &&
      lists(rule.resources, resource, `${resource}/*`, "*/*") &&
      rule.scope !== (isNamespaced ? "Cluster" : "Namespaced"),
  );
}

/** Gives the stored object in `namespace`, with the type that an item of a typed list lacks. */
export function objectIn(namespace: string | undefined, { apiVersion, kind }: ObjectName, json: string): Settings {
  const value = storedForm(json, isBuiltInGroup(groupOf(apiVersion)) ? kind : undefined);
  return { ...value, apiVersion, kind, metadata: { ...(isMap(value.metadata) && value.metadata), namespace } };
}

export function creationOf(name: ObjectName, json: string, resource: Resource): Settings & { object: Settings } {
  const { group, version } = resource;
  const namespace = resource.isNamespaced ? name.namespace || DEFAULT_NAMESPACE : undefined;
  const kind = { group, version, kind: name.kind };
  const asked = { group, version, resource: resource.resource };
  const digest = sha256(json);
  return {
    uid: digest.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5"),
    kind,
    resource: asked,
    requestKind: kind,
    requestResource: asked,
    name: name.name || undefined,
    namespace: name.apiVersion === "v1" && name.kind === "Namespace" ? name.name : namespace,
    operation: "CREATE",
    userInfo: USER,
    object: objectIn(namespace, name, json),
    dryRun: false,
    options: { apiVersion: "meta.k8s.io/v1", kind: "CreateOptions" },
  };
}

export function asUpdate<Request extends Settings>(creation: Request, name: ObjectName, oldJson: string): Request {
  const oldObject = objectIn(valueAt(creation.object, "metadata.namespace") as string | undefined, name, oldJson);
  return {
    ...creation,
    operation: "UPDATE",
    oldObject,
    options: { apiVersion: "meta.k8s.io/v1", kind: "UpdateOptions" },
  };
}
