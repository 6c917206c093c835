import { findEntry } from "../document/entries";
import { Node } from "../document/node";

/** Stands for every absent keyword, which saves making a missing node for each. It is never reported on. */
const ABSENT = Node.missing();

/** A view of one OpenAPI schema in a CRD. It is the CRD's own node, so nothing is compiled or copied. */
@unmanaged
export class Schema {
  static of(node: Node): Schema {
    return changetype<Schema>(node.isMap() ? node : ABSENT);
  }

  static none(): Schema {
    return changetype<Schema>(ABSENT);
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

  /** The schema of the field `name`, be it a property or any key of a map. */
  field(name: string): Schema {
    const property = this.property(name);
    return property.exists() ? property : Schema.of(this.get("additionalProperties"));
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

function entryOf(map: Node, key: string): Node {
  const entry = map.isMap() ? findEntry(map, key) : null;
  return entry !== null ? entry : ABSENT;
}
