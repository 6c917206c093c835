import { findEntry } from "../document/entries";
import { Node } from "../document/node";
import { Form } from "../schema/table";
import { SchemaView } from "../schema/unknown-field";

/** This stands for every absent keyword, which saves making a missing node for each. It is never reported on. */
const ABSENT = Node.missing();

/** This is a view of one OpenAPI schema in a CRD. It is the CRD's own node, so nothing is compiled or copied. */
@unmanaged
export class Schema {
  static of(node: Node): Schema {
    if (!node.isMap()) return changetype<Schema>(ABSENT);
    const reference = node.size == 1 ? findEntry(node, "$ref") : null;
    return changetype<Schema>(reference !== null ? targetOf(reference) : node);
  }

  exists(): bool {
    return changetype<Node>(this) !== ABSENT;
  }

  get(keyword: string): Node {
    return entryOf(changetype<Node>(this), keyword);
  }

  get properties(): Node {
    return this.get("properties");
  }

  get items(): Schema {
    return Schema.of(this.get("items"));
  }

  property(name: string): Schema {
    return Schema.of(entryOf(this.properties, name));
  }

  /** This gives the schema of the field `name`, be it a property or any key of a map. */
  field(name: string): Schema {
    const property = this.property(name);
    return property.exists() ? property : Schema.of(this.get("additionalProperties"));
  }

  get form(): Form {
    if (this.isIntOrString()) return Form.IntOrString;
    const type = this.get("type");
    if (type.is("string")) return Form.String;
    if (type.is("object")) return this.takesAnyKey() ? Form.Map : Form.Struct;
    if (type.is("array")) return Form.List;
    if (type.is("integer")) return Form.Int64;
    return type.is("boolean") ? Form.Boolean : type.is("number") ? Form.Number : Form.Any;
  }

  hasType(type: string): bool {
    return this.get("type").is(type);
  }

  isNullable(): bool {
    return this.get("nullable").isTrue();
  }

  isIntOrString(): bool {
    return this.get("x-kubernetes-int-or-string").isTrue();
  }

  isEmbeddedResource(): bool {
    return this.get("x-kubernetes-embedded-resource").isTrue();
  }

  preservesUnknownFields(): bool {
    return this.get("x-kubernetes-preserve-unknown-fields").isTrue();
  }

  takesAnyKey(): bool {
    const additional = this.get("additionalProperties");
    return additional.isMap() || additional.isTrue();
  }
}

export class CrdView extends SchemaView {
  constructor(
    private readonly schema: Schema,
    /** The root of a resource has the metadata of any object, whatever its CRD says. */
    private readonly metadata: SchemaView | null = null,
  ) {
    super();
  }

  form(): Form {
    return this.metadata !== null || this.schema.properties.exists() ? Form.Struct : this.schema.form;
  }

  fieldNames(): string[] {
    const names = this.schema.properties.entries().map<string>((property) => property.key);
    return this.metadata === null || names.includes("metadata") ? names : names.concat(["metadata"]);
  }

  child(key: string): SchemaView | null {
    if (key == "metadata" && this.metadata !== null) return this.metadata;
    const schema = this.schema.items.exists() ? this.schema.items : this.schema.field(key);
    return schema.exists() ? new CrdView(schema) : null;
  }

  requires(name: string): bool {
    return this.schema.get("required").includes(name);
  }
}

/** Only a JSON Schema has references. The host has put their targets at the top of the document. */
function targetOf(reference: Node): Node {
  let top = reference;
  while (top.parent !== null) top = top.parent!;
  return entryOf(entryOf(top, "definitions"), reference.text);
}

function entryOf(map: Node, key: string): Node {
  const entry = map.isMap() ? findEntry(map, key) : null;
  return entry !== null ? entry : ABSENT;
}
