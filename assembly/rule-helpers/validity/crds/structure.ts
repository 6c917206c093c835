/** This file holds the schema of a CRD to what the API server calls structural. */
import { askAboutPattern } from "../../../crd/host-calls";
import { Schema } from "../../../crd/schema";
import { hasVariable } from "../../../kubernetes/substitution";
import { isOneOf, Node, Severity } from "../../../sdk";
import { spells } from "../../../text/units";
import { Fields } from "../fields";
import { checkListType } from "./list-types";

const TYPES = "string number integer boolean array object";
const UNSUPPORTED = "id|$ref|$schema|additionalItems|patternProperties|definitions|dependencies";
/** A branch of `anyOf` and its kin only restricts values, so it can have none of these. */
const NOT_IN_BRANCHES =
  "type|default|title|description|nullable|x-kubernetes-preserve-unknown-fields|x-kubernetes-embedded-resource|x-kubernetes-int-or-string|x-kubernetes-list-map-keys|x-kubernetes-list-type|x-kubernetes-map-type|x-kubernetes-validations";
const NOT_BESIDE_STATUS =
  "default|enum|minProperties|maxProperties|allOf|oneOf|anyOf|not|x-kubernetes-embedded-resource|x-kubernetes-map-type";
const FORMATS =
  "bsonobjectid uri email hostname ipv4 ipv6 cidr mac uuid uuid3 uuid4 uuid5 isbn isbn10 isbn13 creditcard ssn hexcolor rgbcolor byte password date duration datetime";

export class Structure {
  /** These schemas have CEL rules or a default, which can be judged only if the structure is sound. */
  readonly withRules: Node[] = [];
  readonly withDefaults: Node[] = [];

  constructor(
    private readonly object: Fields,
    private readonly root: Node,
  ) {}

  check(hasStatus: bool): void {
    const root = this.object.only(this.root);
    root.where("type", "string number integer boolean array").at("type").mustBeOneOf("object");
    root.at("additionalProperties").reject("the root cannot have", "use x-kubernetes-preserve-unknown-fields");
    root.at("nullable").filter(isSet).reject("the root cannot be", "remove it");
    if (hasStatus)
      root
        .at(NOT_BESIDE_STATUS)
        .filter(isSet)
        .reject("the root cannot have beside the status subresource", "move it into spec");
    checkResourceFields(root);
    const metadata = root.at("properties.metadata");
    metadata
      .at("*")
      .filter((keyword) => isSet(keyword) && !isOneOf(keyword.key, "type properties default example externalDocs"))
      .and(metadata.at("properties.*").filter((field) => !isOneOf(field.key, "name generateName")))
      .reject("metadata cannot have", "restrict only name and generateName");
    root
      .at("properties.apiVersion|kind|metadata")
      .and(metadata.at("properties.*"))
      .at("default")
      .reject("this field cannot have", "remove it");
    this.visit(this.root);
  }

  private visit(node: Node): void {
    if (!node.isMap()) return;
    if (!isPlain(node)) this.checkKeywords(node);
    const schema = Schema.of(node);
    const properties = schema.properties;
    for (
      let field: Node | null = properties.isMap() ? properties.firstChild : null;
      field !== null;
      field = field!.next
    ) {
      if (field.exists()) this.visit(field);
      else this.object.faultUnshown(field, "has no type", "give it a schema");
    }
    this.visit(schema.get("items"));
    this.visit(schema.get("additionalProperties"));
  }

  private checkKeywords(node: Node): void {
    const schema = Schema.of(node);
    const own = this.object.only(node);
    own.at("type").mustBeOneOf(TYPES);
    if (schema.isEmbeddedResource()) checkEmbedded(own, schema);
    else if (!schema.isIntOrString() && !schema.preservesUnknownFields()) own.mustHave("type");
    if (schema.hasType("array") && !schema.get("items").exists()) own.mustHave("items");
    if (schema.properties.size > 0 && !schema.get("additionalProperties").isTrue())
      own.at("additionalProperties").reject("cannot go with properties", "keep one of them");
    own
      .at("x-kubernetes-preserve-unknown-fields")
      .filter((setting) => setting.isFalse())
      .reject("may only be true", "remove it");
    if (schema.isIntOrString()) {
      const others = own.at("x-kubernetes-preserve-unknown-fields|x-kubernetes-embedded-resource").filter(isSet);
      others.reject("cannot go with x-kubernetes-int-or-string", "keep one of them");
    }
    checkListType(own, schema);
    this.checkRestrictions(own, schema, schema);
    if (schema.hasType("string")) this.checkFormat(schema.get("format"));
    if (schema.get("default").exists()) this.withDefaults.push(node);
    if (schema.get("x-kubernetes-validations").size > 0) this.withRules.push(node);
  }

  /** `described` is the schema, outside any branch, of the value that `schema` restricts. */
  private checkRestrictions(own: Fields, schema: Schema, described: Schema): void {
    own.at(UNSUPPORTED).filter(isSet).reject("a CRD cannot have", "write the schema out in its place");
    own.at("uniqueItems").filter(isSet).reject("a CRD cannot have", "use x-kubernetes-list-type: set");
    own
      .at("items")
      .filter((items) => items.isList())
      .reject("is a list", "give one schema for all the items");
    const pattern = schema.get("pattern");
    if (pattern.text != "" && askAboutPattern(pattern, pattern).get("isInvalid").isTrue()) {
      const help = "write it in Go's syntax, which has no lookaround and no backreferences";
      own.faultUnshown(pattern, "is no regular expression", help, hasVariable(pattern.text));
    }
    const branches = own.at("allOf[]|anyOf[]|oneOf[]|not").nodes;
    for (let i = 0; i < branches.length; i++) {
      if (!isIntOrStringChoice(branches[i].parent!, described)) this.checkBranch(branches[i], described);
    }
  }

  private checkBranch(node: Node, described: Schema): void {
    if (!node.isMap()) return;
    const own = this.object.only(node);
    own
      .at(NOT_IN_BRANCHES)
      .filter(isSet)
      .and(own.at("additionalProperties").filter((keyword) => !keyword.isFalse()))
      .and(own.at("properties.metadata"))
      .reject("a branch cannot have", "move it out of allOf, anyOf, oneOf or not");
    this.checkRestrictions(own, Schema.of(node), described);
    // The server looks for the fields of a branch only from the root down.
    const isChecked = isInBranchOf(node, this.root);
    const inner = own.at("properties.*").and(own.at("items")).nodes;
    for (let i = 0; i < inner.length; i++) {
      const outside = inner[i].parent === node ? described.items : described.property(inner[i].key);
      if (isChecked && described.exists() && !outside.exists())
        own.fault(inner[i], "only a branch describes", "describe it outside the branch too");
      this.checkBranch(inner[i], outside);
    }
  }

  private checkFormat(format: Node): void {
    const name = format.text.replaceAll("-", "");
    if (name == "" || isOneOf(name, FORMATS) || (this.object.minor > 34 && name.startsWith("k8s"))) return;
    if (this.object.minor >= 34)
      this.object.fault(format, "the server ignores", "remove it, or use a pattern").atMost(Severity.Warning);
  }
}

/** To the server, false and an empty map are no value. */
function isSet(keyword: Node): bool {
  return !keyword.isFalse() && !keyword.isEmpty();
}

function hasKey(entry: Node, key: string): bool {
  return entry.keySize == key.length && spells(entry.keyData, key, 0, key.length);
}

/** Most schemas have a type and nothing that could be wrong, which this tells without allocating. */
function isPlain(node: Node): bool {
  let type: Node | null = null;
  let hasItems = false;
  for (let entry = node.firstChild; entry !== null; entry = entry!.next) {
    if (hasKey(entry, "type")) type = entry;
    else if (hasKey(entry, "items") && entry.isMap()) hasItems = true;
    else if (!hasKey(entry, "description") && !hasKey(entry, "properties") && !hasKey(entry, "required")) return false;
  }
  return (
    type !== null && (type.is("string") || type.is("object") || type.is("boolean") || (hasItems && type.is("array")))
  );
}

function isInBranchOf(node: Node, root: Node): bool {
  let top = node;
  while (top.parent !== root) top = top.parent!;
  return isOneOf(top.key, "allOf anyOf oneOf not");
}

/** `anyOf: [{type: integer}, {type: string}]` may stand in a schema, or in the first branch of its `allOf`. */
function isIntOrStringChoice(list: Node, described: Schema): bool {
  if (!list.isList() || list.size != 2 || list.key != "anyOf") return false;
  const isInPlace = list === described.get("anyOf") || list.parent === described.get("allOf").firstChild;
  const first = list.at(0);
  const second = list.at(1);
  return (
    isInPlace && first.size + second.size == 2 && first.get("type").is("integer") && second.get("type").is("string")
  );
}

function checkResourceFields(resource: Fields): void {
  resource
    .at("properties.apiVersion|kind")
    .where("type", "number integer boolean array object")
    .at("type")
    .mustBeOneOf("string");
  resource
    .at("properties.metadata")
    .where("type", "string number integer boolean array")
    .at("type")
    .mustBeOneOf("object");
}

function checkEmbedded(own: Fields, schema: Schema): void {
  own.mustHave("type");
  own
    .where("type", "string number integer boolean array")
    .at("x-kubernetes-embedded-resource")
    .needs("the type object");
  own.at("additionalProperties").reject("an embedded resource cannot have", "remove it");
  if (schema.properties.size == 0 && !schema.preservesUnknownFields())
    own.at("x-kubernetes-embedded-resource").needs("properties or x-kubernetes-preserve-unknown-fields");
  checkResourceFields(own);
}
