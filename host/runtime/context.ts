/** Answers Kubewarden's `kubernetes` host calls from a list of objects, as a cluster that holds them would. */

import { groupOf } from "../util/api-version.ts";
import { valueAt } from "../util/values.ts";
import type { HostCall } from "./wapc.ts";

export interface StoredObject {
  apiVersion: string;
  kind: string;
  metadata?: { name?: string; namespace?: string; labels?: Record<string, string> };
}

interface Question {
  api_version: string;
  kind: string;
  namespace?: string | null;
  name?: string;
  label_selector?: string | null;
  field_selector?: string | null;
}

const REQUIREMENT = /^(!?)([\w./-]+)(?:\s*(==?|!=)\s*([\w.-]*)|\s+(in|notin)\s*\(([^)]*)\))?$/;

function selects(selector: string, labels: Record<string, string>): boolean {
  const requirements = selector.match(/(?:[^,(]|\([^)]*\))+/g) ?? [];
  return requirements.every((requirement) => {
    const [whole, negated, key = "", comparison, value, membership, values] =
      REQUIREMENT.exec(requirement.trim()) ?? [];
    if (!whole) throw new Error(`unable to parse the label selector "${selector}"`);
    if (!comparison && !membership) return Object.hasOwn(labels, key) !== Boolean(negated);
    const isAmong = (values?.split(",") ?? [value]).some((wanted) => labels[key] === wanted?.trim());
    return isAmong !== (comparison === "!=" || membership === "notin");
  });
}

/** Any field can be selected by, where a cluster knows only a few for each kind. */
function selectsByFields(selector: string, object: unknown): boolean {
  return (selector.match(/[^,]+/g) ?? []).every((requirement) => {
    const [whole, path = "", comparison, wanted] = /^\s*([\w.]+)\s*(==?|!=)\s*(.*?)\s*$/.exec(requirement) ?? [];
    if (!whole) throw new Error(`unable to parse the field selector "${selector}"`);
    return (String(valueAt(object, path) ?? "") === wanted) !== (comparison === "!=");
  });
}

/** An object that names no namespace is in every one. Any version of a kind answers, unconverted. */
function objectsAskedFor(objects: StoredObject[], { api_version, kind, namespace }: Question): StoredObject[] {
  return objects
    .filter((object) => isOfKind(object, { apiVersion: api_version, kind }))
    .filter(({ metadata }) => !namespace || !metadata?.namespace || metadata.namespace === namespace)
    .map((object) => (namespace ? { ...object, metadata: { ...object.metadata, namespace } } : object));
}

/** This is an entry of `contextAwareResources`. */
export type GrantedKind = Pick<StoredObject, "apiVersion" | "kind">;

export function isOfKind(object: GrantedKind, { apiVersion, kind }: GrantedKind): boolean {
  return object.kind === kind && groupOf(object.apiVersion) === groupOf(apiVersion);
}

export function isQuery(namespace: string, operation: string): boolean {
  return namespace === "kubernetes" && /^(get_resource|list_resources_(all|by_namespace))$/.test(operation);
}

export function isGranted(granted: GrantedKind[], question: Question): boolean {
  return granted.some(({ apiVersion, kind }) => apiVersion === question.api_version && kind === question.kind);
}

/** With `granted`, a question about any other kind or version is refused. */
export function hostCallOver(objects: StoredObject[], granted?: GrantedKind[]): HostCall {
  return (namespace, operation, payload) => {
    if (namespace === "tracing") return "";
    if (!isQuery(namespace, operation))
      throw new Error(`files cannot answer the '${namespace}/${operation}' host capability`);
    const question: Question = JSON.parse(payload);
    const type = `${question.api_version}/${question.kind}`;
    if (granted && !isGranted(granted, question))
      throw new Error(`Policy has not been granted access to Kubernetes ${type} resources.`);
    const candidates = objectsAskedFor(objects, question);
    if (operation === "get_resource") {
      const found = candidates.find(({ metadata }) => metadata?.name === question.name);
      if (found) return JSON.stringify(found);
      const place = question.namespace ? `Some("${question.namespace}")` : "None";
      throw new Error(
        `Callback evaluation failure: Cannot find ${type} named '${question.name}' inside of namespace '${place}'`,
      );
    }
    const items = candidates
      .filter(({ metadata }) => selects(question.label_selector ?? "", metadata?.labels ?? {}))
      .filter((object) => selectsByFields(question.field_selector ?? "", object));
    return JSON.stringify({ apiVersion: question.api_version, kind: `${question.kind}List`, metadata: {}, items });
  };
}
