/** This file reads an object as the API server decodes it, into a tree that can take defaults and be merged. */
import { isVariable } from "../../kubernetes/substitution";
import { hasForm } from "../../schema/scalars";
import { Form, Type } from "../../schema/table";
import { decodeBase64, holdsVariable, isOneOf, Node, Quantity } from "../../sdk";

export const enum Shape {
  Absent,
  /** It may be anything: a variable, ciphertext, or a mistake that another rule reports. */
  Unknown,
  Scalar,
  List,
  Map,
  Struct,
}

/** Go holds these by pointer, so that false, 0 or "" differs from no value. In any other field it does not. */
const POINTERS = `\
adminAccess allowPrivilegeEscalation attachRequired automountServiceAccountToken backoffLimitPerIndex completions \
defaultMode enableServiceLinks fsGroup hostProcess hostUsers mode optional parallelism privileged \
readOnlyRootFilesystem runAsGroup runAsNonRoot runAsUser setHostnameAsFQDN shareProcessNamespace sizeLimit \
storageClassName terminationGracePeriodSeconds tolerationSeconds`;

/** No check of an update compares these fields, and some are large. */
const UNREAD = "status managedFields openAPIV3Schema";

const LISTS_BY_NAME =
  "containers initContainers ephemeralContainers env volumes imagePullSecrets resourceClaims schedulingGates claims";

/** This gives the merge key of an item, or "" if its list is replaced whole. */
export function mergeKeyOf(list: string, item: Node): string {
  if (isOneOf(list, LISTS_BY_NAME)) return item.get("name").text;
  if (list == "ports") {
    const protocol = item.get("protocol").text;
    return `${item.get("containerPort").or(item.get("port")).scalar}/${protocol == "" ? "TCP" : protocol}`;
  }
  if (list == "topologySpreadConstraints") return item.get("topologyKey").text + item.get("whenUnsatisfiable").text;
  return isOneOf(list, "volumeMounts volumeDevices hostAliases")
    ? item.get("mountPath").or(item.get("devicePath")).or(item.get("ip")).text
    : "";
}

/** SOPS, the Vault plugin, vals and 1Password put the real value in the place of these. */
export function standsForSecret(text: string): bool {
  return text.startsWith("ENC[") || text.includes("<path:") || text.startsWith("ref+") || text.startsWith("op://");
}

export class Value {
  /** The items of a list are here under their merge keys, or else their indexes. */
  readonly children: Map<string, Value> = new Map<string, Value>();
  /** Bytes are decoded, to one character each. */
  text: string = "";
  /** This is NaN unless it is a number or a quantity. */
  amount: f64 = NaN;
  /** The applier set it, so it goes when the applier no longer does. */
  isOwned: bool = true;
  /** The server put it there, so `node` is no part of the object. */
  isDefault: bool = false;
  /** A list that has merge keys is merged item by item. */
  isKeyed: bool = false;
  /** It has a key that may stand for any other: a misspelt field, or a variable. */
  hasStray: bool = false;

  constructor(
    public shape: Shape,
    /** This is its place in the object, which may be missing. */
    public node: Node,
    readonly type: Type | null,
    /** This is the key of its field, which the items of a list share. */
    readonly name: string,
  ) {}

  /** A field is left out where Go cannot tell its zero from none. An item, or an entry of a map, never is. */
  static read(node: Node, type: Type, name: string, isField: bool = false): Value {
    const value = new Value(Shape.Unknown, node, type, name);
    const form = <Form>type.form;
    if (!node.exists()) {
      if (isField) value.shape = Shape.Absent;
    } else if (hasForm(node, form) && !isVariable(node.text) && !standsForSecret(node.text)) {
      if (node.isMap() || node.isList()) value.readChildren(type);
      else value.readScalar(form, isField && !isOneOf(name, POINTERS));
    }
    return value;
  }

  private readScalar(form: Form, dropsZero: bool): void {
    const node = this.node;
    let text: string | null = node.scalar;
    this.amount = node.number;
    if (form == Form.Quantity) {
      const quantity = Quantity.of(node);
      if (quantity === null) return;
      this.amount = quantity.value;
    } else if (form == Form.Bytes) text = decodeBase64(node.text);
    // One time can be written in many ways.
    if (text === null || form == Form.Time || form == Form.MicroTime) return;
    this.text = text;
    this.shape = dropsZero && (text == "" || this.amount == 0 || node.isFalse()) ? Shape.Absent : Shape.Scalar;
  }

  private readChildren(type: Type): void {
    const isList = this.node.isList();
    this.shape = isList ? Shape.List : type.form == Form.Struct ? Shape.Struct : Shape.Map;
    for (let child = this.node.firstChild; child !== null; child = child!.next) {
      let key = child.key;
      if (this.shape == Shape.Struct) {
        const field = type.fieldOf(child);
        if (field === null) this.hasStray = true;
        else if (!isOneOf(key, UNREAD) || field.type.form < <u8>Form.List)
          this.children.set(key, Value.read(child, field.type, key, true));
        continue;
      }
      const mergeKey = isList ? mergeKeyOf(this.name, child) : "";
      if (mergeKey != "") {
        this.isKeyed = true;
        key = this.children.has(mergeKey) ? `${mergeKey} ${key}` : mergeKey;
      }
      if (holdsVariable(key)) this.hasStray = true;
      this.children.set(key, Value.read(child, type.form == Form.Any ? type : type.element, isList ? this.name : key));
    }
  }

  get isAbsent(): bool {
    return this.shape == Shape.Absent;
  }

  get isUnknown(): bool {
    return this.shape == Shape.Unknown;
  }

  /** This says whether it is there for certain. */
  get isSet(): bool {
    return this.shape > Shape.Unknown;
  }

  get items(): Value[] {
    return this.children.values();
  }

  /** This says whether it is one of the space-separated `words`. */
  is(words: string): bool {
    return this.shape == Shape.Scalar && isOneOf(this.text, words);
  }

  child(key: string): Value {
    if (this.children.has(key)) return this.children.get(key);
    // A lack that another rule reports is no change.
    const field = this.shape == Shape.Struct ? this.type!.fieldNamed(key) : null;
    const isUnknown = this.isUnknown || this.hasStray || (field !== null && field.isRequired);
    return new Value(isUnknown ? Shape.Unknown : Shape.Absent, this.node.get(key), null, key);
  }

  /** This gives the value at a dotted path. */
  at(path: string): Value {
    const dot = path.indexOf(".");
    return dot < 0 ? this.child(path) : this.child(path.substring(0, dot)).at(path.substring(dot + 1));
  }

  /** This gives it without its children, as a value that the manifest at `place` does not write. */
  copyTo(place: Node): Value {
    const copy = new Value(this.shape, place, this.type, this.name);
    copy.text = this.text;
    copy.amount = this.amount;
    copy.isKeyed = this.isKeyed;
    copy.hasStray = this.hasStray;
    copy.isOwned = false;
    copy.isDefault = true;
    return copy;
  }

  /** This leaves the space-separated fields out of every comparison. */
  ignore(keys: string): Value {
    const names = keys.split(" ");
    for (let i = 0; this.isSet && i < names.length; i++)
      this.children.set(names[i], new Value(Shape.Unknown, this.node.get(names[i]), null, names[i]));
    return this;
  }
}

export function containersOf(spec: Value): Value[] {
  return spec.child("containers").items.concat(spec.child("initContainers").items);
}
