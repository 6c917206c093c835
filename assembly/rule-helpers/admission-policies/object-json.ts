/** This file writes an object for a policy's expressions. host/cel/admitted.ts reads it, and describes the JSON. */
import { integerText } from "../../crd/identity";
import { Value as CustomValue } from "../../crd/value";
import { JsonWriter } from "../../document/json-writer";
import { hasVariable } from "../../kubernetes/substitution";
import { isEncrypted } from "../../schema/built-in";
import { Form } from "../../schema/table";
import { isOneOf, Node } from "../../sdk";
import { Shape, standsForSecret, Value } from "../immutable/value";
import { AdmittedObject } from "./admitted";
import { FILLED_IN_LATER, SET_BY_CLUSTER } from "./unknowns";

/** Go writes these fields as null where they are absent, and leaves out every other empty list. */
const NULL_FIELDS = `\
Role.rules ClusterRole.rules EndpointSlice.endpoints EndpointSlice.ports projected.sources spec.limits \
drivers.topologyKeys azureFile.secretNamespace resource.apiGroup dataSource.apiGroup dataSourceRef.apiGroup`;

export function isUnknownText(text: string, isFinal: bool): bool {
  return standsForSecret(text) || (!isFinal && hasVariable(text));
}

export class ObjectWriter {
  private isFinal: bool = false;
  private readonly nullFields: string[] = NULL_FIELDS.split(" ");

  constructor(
    private readonly json: JsonWriter,
    /** The schemas in a CRD are large, and few policies read them. */
    private readonly readsSchemas: bool,
  ) {}

  /** `mayLackDefaults` says whether a CRD that is not at hand could matter. */
  write(object: AdmittedObject, mayLackDefaults: bool = true): void {
    const json = this.json;
    const resource = object.resource;
    const custom = object.custom;
    const isOpen = mayLackDefaults && !object.isBuiltIn && custom === null;
    const isPod = object.value.name == "Pod";
    this.isFinal = object.isFinal;
    this.start(isOpen ? "open" : "map", "{");
    json.key("apiVersion").string(isPod ? "v1" : resource.apiVersion);
    json.key("kind").string(isPod ? "Pod" : resource.kind);
    this.entries(object.value, true);
    if (!object.isBuiltIn && resource.previous !== null) json.key("status").strings(["maybe", SET_BY_CLUSTER]);
    const header = isEncrypted(resource) ? "apiVersion kind metadata sops" : "apiVersion kind metadata";
    for (let i = 0; custom !== null && i < custom.children.length; i++) {
      if (!isOneOf(custom.children[i].key, header)) this.custom(custom.children[i], true);
    }
    for (
      let entry = resource.root.firstChild;
      !object.isBuiltIn && custom === null && entry !== null;
      entry = entry!.next
    ) {
      if (isOneOf(entry.key, header)) continue;
      json.key(entry.key);
      this.node(entry, isOpen);
    }
    this.end("}");
  }

  private start(tag: string, bracket: string): void {
    this.json.open("[").string(tag).open(bracket);
  }

  private end(bracket: string): void {
    this.json.close(bracket).close("]");
  }

  private entries(holder: Value, isRoot: bool = false): void {
    const isStruct = holder.shape == Shape.Struct;
    const keys = holder.children.keys();
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i];
      const child = holder.children.get(key);
      if (isRoot && isOneOf(key, "apiVersion kind")) continue;
      const isEmpty = (child.shape == Shape.List || child.shape == Shape.Map) && child.children.size == 0;
      if (!isStruct || (!child.isAbsent && (!isEmpty || isAny(child)))) this.value(child, key);
      // Go keeps the zero of a required field too.
      else if (child.node.exists() && (isOneOf(`${holder.name}.${key}`, NULL_FIELDS) || isRequired(holder, key))) {
        this.json.key(key);
        this.node(child.node, false);
      }
    }
    if (!isStruct) return;
    for (let i = 0; i < this.nullFields.length; i++) {
      const name = this.nullFields[i];
      if (!name.startsWith(holder.name) || name.charAt(holder.name.length) != ".") continue;
      const key = name.substring(holder.name.length + 1);
      if (holder.type!.fieldNamed(key) !== null && !holder.node.has(key)) this.json.key(key).raw("null");
    }
    const schema = holder.node.get("openAPIV3Schema");
    if (!schema.exists()) return;
    this.json.key("openAPIV3Schema");
    if (this.readsSchemas) this.node(schema, false);
    else this.json.strings(["unknown", "the whole schema of a CRD"]);
  }

  private value(value: Value, key: string | null = null): void {
    const json = key !== null ? this.json.key(key) : this.json;
    const node = value.node;
    if (value.isUnknown) {
      if (value.type === null)
        json.strings([value.isDefault ? "maybe" : "unknown", value.text != "" ? value.text : FILLED_IN_LATER]);
      // Go reads a null entry of a map as an empty text.
      else if (!node.exists() && value.type!.form == Form.String) json.string("");
      else if (node.isString() && value.type!.form == Form.String && !isStringData(node)) this.text(node.text);
      else json.strings(["unknown", FILLED_IN_LATER]);
    } else if (isAny(value) && node.exists()) {
      this.node(node, false);
    } else if (value.shape == Shape.Scalar) {
      this.scalar(value);
    } else if (value.shape == Shape.List) {
      this.start("list", "[");
      const items = value.items;
      for (let i = 0; i < items.length; i++) this.value(items[i]);
      this.end("]");
    } else if (value.shape == Shape.Map && value.hasStray && !this.isFinal) {
      json.strings(["unknown", FILLED_IN_LATER]);
    } else {
      this.start("map", "{");
      this.entries(value);
      this.end("}");
    }
  }

  private scalar(value: Value): void {
    const json = this.json;
    const form = value.type!.form;
    if (isUnknownText(form == Form.Bytes ? value.node.text : value.text, this.isFinal))
      json.strings(["unknown", FILLED_IN_LATER]);
    else if (form == Form.Quantity) json.strings(["quantity", value.text]);
    else if (form == Form.Bytes || isStringData(value.node)) json.strings(["bytes", value.text]);
    else if (form == Form.Boolean || form == Form.Number) json.raw(value.text);
    else if (!isNaN(value.amount)) json.strings(["int", (<i64>value.amount).toString()]);
    else json.string(value.text);
  }

  private text(text: string): void {
    if (isUnknownText(text, this.isFinal)) this.json.strings(["unknown", FILLED_IN_LATER]);
    else this.json.string(text);
  }

  private custom(value: CustomValue, hasKey: bool): void {
    const data = value.data;
    if (hasKey) this.json.key(value.key);
    // The schema's view of an embedded object's metadata is not the whole.
    if ((!data.isMap() && !data.isList()) || (value.key == "metadata" && value.parent!.isResource())) {
      this.node(data, false);
      return;
    }
    this.start(data.isMap() ? "map" : "list", data.isMap() ? "{" : "[");
    for (let i = 0; i < value.children.length; i++) this.custom(value.children[i], data.isMap());
    this.end(data.isMap() ? "}" : "]");
  }

  private node(node: Node, isOpen: bool): void {
    if (node.isString()) this.text(node.text);
    else if (node.isInteger()) this.json.strings(["int", integerText(node)]);
    else if (!node.isMap() && !node.isList()) this.json.node(node);
    else {
      this.start(node.isList() ? "list" : isOpen ? "open" : "map", node.isMap() ? "{" : "[");
      for (let child = node.firstChild; child !== null; child = child!.next) {
        if (isOpen && node.isMap() && !child.exists()) continue;
        if (node.isMap()) this.json.key(child.key);
        this.node(child, isOpen);
      }
      this.end(node.isMap() ? "}" : "]");
    }
  }
}

function isAny(value: Value): bool {
  return value.type !== null && value.type!.form == Form.Any;
}

function isRequired(holder: Value, key: string): bool {
  const field = holder.type!.fieldNamed(key);
  return field !== null && field.isRequired;
}

function isStringData(node: Node): bool {
  return node.parent !== null && node.parent!.key == "stringData";
}
