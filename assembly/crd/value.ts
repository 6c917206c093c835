import { Node } from "../document/node";
import { mayQuoteCustom } from "../kubernetes/secrets";
import { placeOf } from "../schema/wording";
import { Schema } from "./schema";

/** This is a value as the API server validates it: with unknown fields and nulls pruned, and defaults filled in. */
export class Value {
  readonly children: Value[] = [];
  /** This says whether a fault lies at or below it, so that a rule about it would only say the same again. */
  isFaulty: bool = false;
  /** In an update, this is the value that it replaces, where the server can tell. */
  old: Value | null = null;
  /** The server lets the faults of such a value stand in an update, which it calls ratcheting. */
  isUnchanged: bool = false;
  private fields: Map<string, Value> | null = null;

  constructor(
    /** This says where a finding goes. It is missing or null if the value is a default. */
    readonly place: Node,
    /** This says what the value is: the manifest's node, or the default in the CRD. */
    readonly data: Node,
    readonly schema: Schema,
    readonly parent: Value | null,
    /** The key is "" for an item of a list. */
    readonly key: string,
  ) {}

  /** This gives the field `key` of a map. */
  get(key: string): Value | null {
    let fields = this.fields;
    if (fields === null) {
      fields = new Map<string, Value>();
      this.fields = fields;
      for (let i = 0; i < this.children.length; i++) fields.set(this.children[i].key, this.children[i]);
    }
    return fields.has(key) ? fields.get(key) : null;
  }

  /** This says whether it has an apiVersion, a kind and metadata, whatever its schema says. */
  isResource(): bool {
    return this.parent === null || this.schema.isEmbeddedResource();
  }

  markFaulty(): void {
    const parent = this.parent;
    if (this.isFaulty) return;
    this.isFaulty = true;
    // A fault that the server lets stand does not keep it from evaluating the rules about what has changed.
    if (parent !== null && parent.isUnchanged == this.isUnchanged) parent.markFaulty();
  }

  get label(): string {
    return placeOf(this.place);
  }

  /** This says whether it may be secret, or holds something that may. */
  holdsSecret(): bool {
    return this.place.size > 0 ? this.children.some((child) => child.holdsSecret()) : !mayQuoteCustom(this.place);
  }
}
