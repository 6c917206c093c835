/** This file works out the object that the API server shows to a policy, from a manifest or from a stored object. */

import { decodeStored } from "../../crd/decode";
import { keepOthersFields } from "../../crd/ownership";
import { Schema } from "../../crd/schema";
import { Value as CustomValue } from "../../crd/value";
import { Definition, schemaOf } from "../../kubernetes/crd";
import { Definitions } from "../../kubernetes/crd-index";
import { findKind, objectMetaType, Type } from "../../schema/table";
import { jsonString, Node, parseJson, Resource } from "../../sdk";
import { markOwned, merge, Record } from "../immutable/merge";
import { Shape, Value } from "../immutable/value";
import { factOf } from "../validity/applying";
import { restoreZeros, ServerDefaults } from "./server-defaults";
import { mayHave, NAMESPACE_UNKNOWN, willHave } from "./unknowns";

const BY_DEPLOYER = "a label or annotation that the deployer adds";

/** Of several CRDs that may count, the last is taken. */
export function definitionOf(resource: Resource, definitions: Definitions): Definition | null {
  const candidates = definitions.of(resource);
  for (let i = candidates !== null ? candidates.length - 1 : -1; i >= 0; i--) {
    if (candidates![i].flaw === null) return candidates![i];
  }
  return null;
}

export function builtInTypeOf(resource: Resource): Type | null {
  const kind = findKind(resource.apiVersion, resource.kind);
  return kind !== null && !kind.type.isCustom ? kind.type : null;
}

export class AdmittedObject {
  /** This is the whole of a built-in object. Of any other it has only the metadata. */
  readonly value: Value;
  /** This is a custom resource as its schema prunes and defaults it, if there is one. */
  custom: CustomValue | null = null;
  /** No variable will be filled in, so each text is what the server gets. */
  isFinal: bool;
  readonly isBuiltIn: bool;
  private readonly defaults: ServerDefaults;

  /** `pod` stands for the object, where that is a pod which a workload will make. */
  constructor(
    readonly resource: Resource,
    definition: Definition | null,
    pod: Value | null = null,
  ) {
    const type = builtInTypeOf(resource);
    const root = resource.root;
    const value =
      pod !== null
        ? pod
        : type !== null
          ? Value.read(root, type, resource.kind)
          : new Value(Shape.Struct, root, objectMetaType(), "");
    this.value = value;
    this.isBuiltIn = type !== null;
    this.isFinal = factOf(resource, "isFinal").isTrue();
    this.defaults = new ServerDefaults(value.name, false);
    if (type === null || !value.child("metadata").isSet) {
      const metadata = resource.metadata.or(parseJson("{}"));
      value.children.set("metadata", Value.read(metadata, objectMetaType(), "metadata"));
    }
    restoreZeros(value);
    if (type === null) this.decode(definition);
  }

  get metadata(): Value {
    return this.value.child("metadata");
  }

  get labels(): Value {
    return this.metadata.child("labels");
  }

  /** An apply leaves in place what others have set in the cluster's object. */
  applyTo(stored: AdmittedObject, isLive: bool): void {
    const record = isLive ? markOwned(stored.value) : Record.Exact;
    stored.defaults.disowns = record == Record.Loose;
    if (this.isBuiltIn) stored.defaults.fillIn(stored.value);
    stored.defaults.disowns = false;
    if (!isLive) return;
    merge(stored.value, this.value, record);
    if (this.custom !== null && stored.custom !== null)
      keepOthersFields(this.custom!, stored.custom!, stored.resource.metadata.get("managedFields"));
  }

  /** `namespace` is "" if it is not known, and null for an object that has none. */
  complete(namespace: string | null, isStored: bool): AdmittedObject {
    const metadata = this.metadata;
    const resource = this.resource;
    metadata.children.delete("namespace");
    if (namespace == "") willHave(metadata, "namespace", NAMESPACE_UNKNOWN);
    else if (namespace !== null) this.defaults.fill(metadata, "namespace", jsonString(namespace));
    if (this.isBuiltIn) this.defaults.fillIn(this.value);
    if (resource.is("", "Namespace"))
      this.mapOf("labels").children.set("kubernetes.io/metadata.name", metadata.child("name"));
    // A stored object has the deployer's marks already, and a pod gets none.
    if (!isStored && this.value.node === resource.root) this.addDeployersMarks();
    metadata.children.delete("creationTimestamp");
    willHave(metadata, "name uid creationTimestamp");
    mayHave(metadata, "generation resourceVersion managedFields");
    if (this.isBuiltIn && this.value.type!.fieldNamed("status") !== null) mayHave(this.value, "status");
    return this;
  }

  mountToken(): void {
    this.defaults.mountToken(this.value);
  }

  /** This gives the labels or the annotations, which it makes if there are none. */
  mapOf(key: string): Value {
    this.defaults.fill(this.metadata, key, "{}");
    return this.metadata.child(key);
  }

  private decode(definition: Definition | null): void {
    const resource = this.resource;
    const name = resource.apiVersion.substring(resource.group.length + 1);
    const version = definition !== null ? definition.versions.itemWith("name", name) : null;
    const assigned = resource.assignedSchema;
    const schema: Node =
      version !== null ? schemaOf(version) : assigned !== null ? assigned.get("schema") : Node.missing();
    const dropsStatus = version === null || version.get("subresources").has("status");
    if (schema.isMap()) this.custom = decodeStored(resource.root, Schema.of(schema), dropsStatus);
  }

  private addDeployersMarks(): void {
    const resource = this.resource;
    if (factOf(resource, "application").exists()) {
      mayHave(this.mapOf("labels"), "app.kubernetes.io/instance", BY_DEPLOYER);
      const annotations = "argocd.argoproj.io/tracking-id kubectl.kubernetes.io/last-applied-configuration";
      mayHave(this.mapOf("annotations"), annotations, BY_DEPLOYER);
    } else if (factOf(resource, "isFromChart").isTrue()) {
      const byFlux = "helm.toolkit.fluxcd.io/name helm.toolkit.fluxcd.io/namespace";
      mayHave(this.mapOf("labels"), "app.kubernetes.io/managed-by", BY_DEPLOYER);
      if (factOf(resource, "hasDeployer").isTrue()) willHave(this.labels, byFlux, BY_DEPLOYER);
      mayHave(this.mapOf("annotations"), "meta.helm.sh/release-name meta.helm.sh/release-namespace", BY_DEPLOYER);
    } else if (factOf(resource, "hasDeployer").isTrue()) {
      willHave(
        this.mapOf("labels"),
        "kustomize.toolkit.fluxcd.io/name kustomize.toolkit.fluxcd.io/namespace",
        BY_DEPLOYER,
      );
    }
  }
}
