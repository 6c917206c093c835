/** Finds what has to exist before an object is created, and to stay until it is gone. */

import type { InputObject } from "../../pipeline/objects.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import { listAt, valueAt } from "../../util/values.ts";
import { operatorsIn, webhooksOf } from "./operators.ts";
import { accountOf, type Reference, specOf, stringAt } from "./reference.ts";

const NAMESPACE = "Namespace";
const CRD = "apiextensions.k8s.io/CustomResourceDefinition";
const PRIORITY_CLASS = "scheduling.k8s.io/PriorityClass";
const RUNTIME_CLASS = "node.k8s.io/RuntimeClass";
const FLUX_SOURCES = "source.toolkit.fluxcd.io";
/** The server ignores a namespace on these, and some charts put one on everything. */
const CLUSTER_WIDE = [NAMESPACE, CRD, PRIORITY_CLASS, RUNTIME_CLASS];

export function isDefinition(object: InputObject): boolean {
  return qualifiedKind(object) === CRD;
}

function namespaceOf(object: InputObject): string {
  return CLUSTER_WIDE.includes(qualifiedKind(object)) ? "" : object.namespace;
}

function fluxReferences(object: InputObject, ...sourcePaths: string[]): Reference[] {
  const spec = specOf(object);
  const reference = (kind: string, written: unknown): Reference => ({
    kind,
    namespace: stringAt(written, "namespace") || object.namespace,
    name: stringAt(written, "name"),
  });
  const sources = sourcePaths.map((path) => valueAt(spec, path));
  return [
    ...sources.map((source) => reference(`${FLUX_SOURCES}/${stringAt(source, "kind")}`, source)),
    ...listAt(spec, "dependsOn").map((entry) => reference(qualifiedKind(object), entry)),
  ];
}

/** The API server refuses a Pod without these. A controller's pods are simply tried again. */
function podReferences(pod: InputObject): Reference[] {
  const spec = specOf(pod);
  return [
    { kind: "ServiceAccount", namespace: pod.namespace, name: accountOf(spec) },
    { kind: PRIORITY_CLASS, namespace: "", name: stringAt(spec, "priorityClassName") },
    { kind: RUNTIME_CLASS, namespace: "", name: stringAt(spec, "runtimeClassName") },
  ];
}

/** A webhook that came first could refuse the very objects that serve it, which share the wave of its Service. */
function serviceReference(written: unknown): Reference {
  return { kind: "Service", namespace: stringAt(written, "namespace"), name: stringAt(written, "name") };
}

function ownReferences(object: InputObject): Reference[] {
  switch (qualifiedKind(object)) {
    case "helm.toolkit.fluxcd.io/HelmRelease":
      return fluxReferences(object, "chart.spec.sourceRef", "chartRef");
    case "kustomize.toolkit.fluxcd.io/Kustomization":
    case `${FLUX_SOURCES}/HelmChart`:
      return fluxReferences(object, "sourceRef");
    case "apiregistration.k8s.io/APIService":
      return [serviceReference(valueAt(specOf(object), "service"))];
    case "Pod":
      return podReferences(object);
    default:
      return webhooksOf(object).map((webhook) => serviceReference(valueAt(webhook, "clientConfig.service")));
  }
}

class Directory {
  /** The outer keys are kinds with names, and the inner keys are namespaces. */
  readonly #named = new Map<string, Map<string, InputObject>>();
  readonly #definitions = new Map<string, InputObject>();

  constructor(objects: InputObject[]) {
    for (const object of objects) {
      const key = `${qualifiedKind(object)} ${object.name}`;
      this.#named.set(key, (this.#named.get(key) ?? new Map()).set(namespaceOf(object), object));
      if (!isDefinition(object)) continue;
      const spec = specOf(object);
      this.#definitions.set(`${stringAt(spec, "group")}/${stringAt(spec, "names.kind")}`, object);
    }
  }

  definitionOf(object: InputObject): InputObject | undefined {
    return isDefinition(object) ? undefined : this.#definitions.get(qualifiedKind(object));
  }

  /** kubectl picks the namespace where none is written, so such an object or reference may be in any. */
  find({ kind, namespace, name }: Reference, referrer: InputObject): InputObject | undefined {
    const byNamespace = name === "" ? undefined : this.#named.get(`${kind} ${name}`);
    const exact = byNamespace?.get(namespace);
    if (exact || !byNamespace) return exact;
    const likely = namespace === "" && byNamespace.size === 1 ? [...byNamespace.values()][0] : byNamespace.get("");
    return likely === referrer ? undefined : likely;
  }
}

/** Maps each object to those of `objects` that it needs. */
export function prerequisitesOf(objects: InputObject[]): Map<InputObject, InputObject[]> {
  const directory = new Directory(objects);
  const operatorsOf = operatorsIn(objects, (reference, referrer) => directory.find(reference, referrer));
  return new Map(
    objects.map((object) => {
      const references = [{ kind: NAMESPACE, namespace: "", name: namespaceOf(object) }, ...ownReferences(object)];
      const needed = [directory.definitionOf(object), ...references.map((one) => directory.find(one, object))];
      return [object, [...needed.filter((one) => one !== undefined), ...operatorsOf(object)]];
    }),
  );
}
