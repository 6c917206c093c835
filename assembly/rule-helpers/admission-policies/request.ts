/** This file holds what is known of the request by which an object reaches the API server. */
import { JsonWriter } from "../../document/json-writer";
import { AdmissionPolicies } from "../../kubernetes/admission-policies";
import { Definition } from "../../kubernetes/crd";
import { Definitions } from "../../kubernetes/crd-index";
import { findKind, objectMetaType, podSpecType } from "../../schema/table";
import { ANY_NAMESPACE, Node, Pod, parseJson, Report, Resource } from "../../sdk";
import { Shape, Value } from "../immutable/value";
import { escapesUpdate, factOf } from "../validity/applying";
import { AdmittedObject, builtInTypeOf, definitionOf } from "./admitted";
import { isClusterWide, usualPluralOf } from "./kinds";
import { soleVariant } from "./lookup";
import { isUnknownText, ObjectWriter } from "./object-json";
import { mayHave, NAMESPACE_UNKNOWN, SET_BY_CLUSTER, willHave } from "./unknowns";

const CONTROLLERS_LABELS = `\
pod-template-hash controller-revision-hash pod-template-generation statefulset.kubernetes.io/pod-name \
apps.kubernetes.io/pod-index controller-uid job-name batch.kubernetes.io/controller-uid batch.kubernetes.io/job-name`;

export const enum Scope {
  Unknown,
  Namespaced,
  Cluster,
}

export function scopeOf(resource: Resource, definition: Definition | null): Scope {
  if (builtInTypeOf(resource) !== null) return isClusterWide(resource.kind) ? Scope.Cluster : Scope.Namespaced;
  if (definition !== null)
    return definition.resource.spec.get("scope").is("Cluster") ? Scope.Cluster : Scope.Namespaced;
  return resource.namespace != "" ? Scope.Namespaced : Scope.Unknown;
}

export class Request {
  readonly definitions: Definitions;
  readonly definition: Definition | null;
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly plural: string;
  readonly scope: Scope;
  /** Each of these two is "" if it is not known. */
  readonly name: string;
  readonly namespace: string;
  /** This is the version that it updates, or null if it is created. */
  readonly previous: Resource | null;
  /** The base has the very same object, so the change neither creates nor alters it. */
  readonly isUnchanged: bool;
  private admitted: AdmittedObject | null = null;
  private stored: AdmittedObject | null = null;

  /** With `pod`, it is the request by which the workload's controller creates a pod. */
  constructor(
    readonly resource: Resource,
    readonly report: Report,
    readonly pod: Pod | null = null,
  ) {
    const definitions = resource.definitions!;
    const definition = definitionOf(resource, definitions);
    const plural = definition !== null ? definition.resource.spec.get("names", "plural").text : "";
    const kind = pod !== null ? "Pod" : resource.kind;
    const scope = scopeOf(resource, definition);
    const isFinal = factOf(resource, "isFinal").isTrue();
    const name = pod !== null ? "" : resource.metadata.get("name").scalar;
    const namespace = resource.namespace != "" ? resource.namespace : definitions.policies.usualNamespace;
    this.definitions = definitions;
    this.definition = definition;
    this.group = pod !== null ? "" : resource.group;
    this.version = pod !== null ? "v1" : resource.apiVersion.substring(resource.apiVersion.indexOf("/") + 1);
    this.kind = kind;
    this.plural = plural != "" ? plural : usualPluralOf(kind);
    this.scope = scope;
    this.name = isUnknownText(name, isFinal) ? "" : name;
    this.namespace = scope != Scope.Namespaced || isUnknownText(namespace, isFinal) ? "" : namespace;
    const mayBeUpdated = pod === null && !escapesUpdate(resource);
    const entry = factOf(resource, "previous").get(resource.qualifiedKind, resource.namespace, resource.name);
    this.isUnchanged = mayBeUpdated && entry.isTrue();
    this.previous = !mayBeUpdated ? null : entry.isTrue() ? resource : resource.previous;
  }

  get policies(): AdmissionPolicies {
    return this.definitions.policies;
  }

  get operation(): string {
    return this.previous !== null ? "UPDATE" : "CREATE";
  }

  get isPod(): bool {
    return this.group == "" && this.kind == "Pod";
  }

  get object(): AdmittedObject {
    if (this.admitted === null) this.admit();
    return this.admitted!;
  }

  /** This is null for a creation, and where the old version has another apiVersion. */
  get oldObject(): AdmittedObject | null {
    if (this.admitted === null) this.admit();
    return this.stored;
  }

  /** This gives null unless the input or the cluster has the object's Namespace. */
  namespaceObject(): AdmittedObject | null {
    if (this.namespace == "") return null;
    const found = soleVariant(this.report.others.named("Namespace", ANY_NAMESPACE, this.namespace));
    return found !== null ? new AdmittedObject(found, null).complete(null, false) : null;
  }

  /** This gives the manifest's node at a path of the object, or the nearest above it that is written. */
  nodeAt(path: Node): Node {
    const pod = this.pod;
    let node = pod === null ? this.resource.root : path.at(0).is("spec") ? pod.spec : pod.metadata;
    for (let step = path.firstChild; step !== null; step = step!.next) {
      if (pod !== null && step === path.firstChild) continue;
      const child = step.isNumber() ? node.at(<i32>step.number) : node.get(step.text);
      if (!child.exists()) break;
      node = child;
    }
    const metadata = this.resource.metadata;
    return node.exists() && node.parent !== null ? node : metadata.get("name").or(this.resource.root.get("kind"));
  }

  /** This writes the entries `object`, `oldObject` and `request` of a question. */
  writeTo(json: JsonWriter, writer: ObjectWriter): void {
    json.key("object");
    writer.write(this.object);
    json.key("oldObject");
    const old = this.oldObject;
    if (old !== null) writer.write(old);
    else if (this.previous === null) json.raw("null");
    else json.strings(["unknown", "the old object, which the server converts from another version"]);

    json.key("request").open("[").string("map").open("{");
    this.writeType(json.key("kind"), "kind", this.kind);
    this.writeType(json.key("requestKind"), "kind", this.kind);
    this.writeType(json.key("resource"), "resource", this.plural);
    this.writeType(json.key("requestResource"), "resource", this.plural);
    json.key("operation").string(this.operation).key("dryRun").raw("false");
    if (this.name != "") json.key("name").string(this.name);
    else json.key("name").strings(["unknown", SET_BY_CLUSTER]);
    // The request for a Namespace lies in that namespace.
    const namespace = this.resource.is("", "Namespace") ? this.name : this.namespace;
    if (namespace != "") json.key("namespace").string(namespace);
    else if (this.scope != Scope.Cluster || this.kind == "Namespace")
      json.key("namespace").strings(["maybe", NAMESPACE_UNKNOWN]);
    json.key("userInfo").strings(["unknown", "the user"]);
    json.key("uid").strings(["unknown", SET_BY_CLUSTER]).key("options").strings(["unknown", "the client's options"]);
    json.close("}").close("]");
  }

  private writeType(json: JsonWriter, key: string, name: string): void {
    json.open("[").string("map").open("{").key("group").string(this.group).key("version").string(this.version);
    json.key(key).string(name).close("}").close("]");
  }

  private admit(): void {
    const resource = this.resource;
    const previous = this.previous;
    const pod = this.pod;
    const namespace: string | null = this.scope == Scope.Cluster ? null : this.namespace;
    const object = new AdmittedObject(resource, this.definition, pod !== null ? podFrom(pod) : null);
    if (previous !== null && (previous === resource || previous.root.get("apiVersion").is(resource.apiVersion))) {
      const isLive = factOf(resource, "isPreviousLive").isTrue();
      previous.assignedSchema = resource.assignedSchema;
      const stored = new AdmittedObject(previous, this.definition);
      stored.isFinal = stored.isFinal || isLive;
      object.applyTo(stored, isLive);
      this.stored = stored.complete(namespace, isLive);
    }
    this.admitted = object.complete(namespace, false);
    if (pod === null) return;
    mayHave(object.mapOf("labels"), CONTROLLERS_LABELS);
    willHave(object.metadata, "generateName ownerReferences");
  }
}

function podFrom(pod: Pod): Value {
  const value = new Value(Shape.Struct, Node.missing(), findKind("v1", "Pod")!.type, "Pod");
  const metadata = Value.read(pod.metadata.or(parseJson("{}")), objectMetaType(), "metadata");
  metadata.children.delete("name");
  value.children.set("metadata", metadata);
  value.children.set("spec", Value.read(pod.spec, podSpecType(), "spec"));
  return value;
}
