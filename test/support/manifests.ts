/** Small objects for tests about how objects relate. */

export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: { name?: string; namespace?: string; [field: string]: unknown };
  [field: string]: unknown;
}

/** `path` is `namespace/name`, or a name alone. */
export function manifest(apiVersion: string, kind: string, path: string, fields: object = {}): Manifest {
  const [name, namespace] = path.split("/").reverse();
  const { metadata, ...rest } = fields as Partial<Manifest>;
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }), ...metadata }, ...rest };
}

export function stream(...objects: object[]) {
  return objects.map((object) => `---\n${JSON.stringify(object)}\n`).join("");
}

export function namespace(name: string) {
  return manifest("v1", "Namespace", name);
}

export function source(kind: string, path: string) {
  return manifest("source.toolkit.fluxcd.io/v1", kind, path, {
    spec: { interval: "1h", url: "https://charts.example" },
  });
}

/** `repository` is the fields of a `sourceRef`. */
export function helmRelease(path: string, repository: object, spec: object = {}) {
  const chart = { spec: { chart: "nats", version: "1.2.3", sourceRef: { kind: "HelmRepository", ...repository } } };
  return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", path, { spec: { interval: "1h", chart, ...spec } });
}

export function kustomization(path: string, spec: object) {
  return manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", path, { spec });
}

export function pluralOf(kind: string) {
  return `${kind.toLowerCase().replace(/s$/, "se").replace(/y$/, "ie")}s`;
}

/** The path that creates it. */
export function collectionOf({ apiVersion, kind, metadata }: Manifest) {
  const scope = metadata.namespace ? `/namespaces/${metadata.namespace}` : "";
  return `/${apiVersion === "v1" ? "api" : "apis"}/${apiVersion}${scope}/${pluralOf(kind)}`;
}

const ANY_OBJECT = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

/** A CRD for the example's kind. Without a schema it takes any object. */
export function definitionFor(
  { apiVersion, kind }: Pick<Manifest, "apiVersion" | "kind">,
  openAPIV3Schema: object = ANY_OBJECT,
) {
  const [group, version] = apiVersion.split("/");
  const plural = pluralOf(kind);
  const versions = [{ name: version, served: true, storage: true, schema: { openAPIV3Schema } }];
  return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", `${plural}.${group}`, {
    spec: { group, scope: "Namespaced", names: { kind, plural }, versions },
  });
}
