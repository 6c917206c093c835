/** This finds the parts of a source that a code frame or a diff must not show: all but what the schemas know to be harmless. */

import { Node } from "../document/node";
import { Span } from "../document/span";
import { isCommonField } from "../known-kinds/custom-fields";
import { Resource } from "../kubernetes/resource";
import { Content, cannotBeSecret, contentBelow, isFieldLike, isSecretAs, isSecretKeyIn } from "../kubernetes/secrets";
import { NEWEST_MINOR } from "../kubernetes/version";
import { mark, release } from "../memory/arena";
import { bestApiVersion } from "../schema/history";
import { Field, Form, findKind, objectMetaType, podSpecType, Type } from "../schema/table";
import { byteAt, HASH, isWhitespace, NEWLINE } from "../text/ascii";
import { isOneOf } from "../text/strings";
import { holdsUnit } from "../text/units";
import { InputObject } from "./file-run";

/** These are YAML's own characters, and the bytes of a byte order mark. */
const PUNCTUATION = "-.:,[]{}\u00ef\u00bb\u00bf";
/** Any other map of a built-in kind, such as a StorageClass's parameters, holds a driver's settings. */
const MAPS_OF_NAMES = "labels matchLabels selector nodeSelector";

function isPunctuation(code: i32): bool {
  return isWhitespace(code) || holdsUnit(PUNCTUATION, code);
}

/** A kind that is written with a removed apiVersion has much the same fields in the newest. */
function typeOfObject(resource: Resource): Type | null {
  let kind = findKind(resource.apiVersion, resource.kind);
  if (kind === null && resource.isBuiltIn())
    kind = findKind(bestApiVersion(resource.kind, NEWEST_MINOR, null), resource.kind);
  return kind !== null ? kind.type : null;
}

/** An unknown type is null. A custom resource's metadata and pod specs are known by their shape. */
function typeBelow(node: Node, above: Type | null, isKnown: bool): Type | null {
  const parent = node.parent!;
  if (parent.parent === null && node.key == "metadata") return objectMetaType();
  if (above !== null && above.form != Form.Any) {
    if (above.form == Form.Struct) {
      // A list or a map that is written for the other still holds the same fields.
      const field: Field | null = parent.isMap() ? above.fieldOf(node) : null;
      if (field !== null) return field.type;
      return parent.isList() ? above : above.isCustom && node.key == "metadata" ? objectMetaType() : null;
    }
    if (above.form == Form.List) return parent.isList() ? above.element : typeBelow(node, above.element, false);
    const isHarmlessMap = above.form == Form.Map && above.element.form != Form.String;
    return isHarmlessMap || (above.form == Form.Map && isOneOf(parent.key, MAPS_OF_NAMES)) ? above.element : null;
  }
  if (!parent.isMap()) return null;
  if (isKnown && node.key == "metadata") return objectMetaType();
  const field: Field | null = isKnown || parent.get("containers").isList() ? podSpecType().fieldOf(node) : null;
  return field !== null ? field.type : null;
}

/** This says whether a scalar can be meant as this type, if only in quotes or without its dash. */
function takesScalar(type: Type): bool {
  if (type.form == Form.List) return takesScalar(type.element);
  return type.form != Form.Struct && type.form != Form.Map && type.form != Form.Any && type.form != Form.Bytes;
}

/** `entries` are those of one source. */
export function maskedSpans(entries: InputObject[]): Span[] {
  if (entries.length == 0) return [];
  const masked = new MaskedSpans(entries[0].base);
  for (let i = 0; i < entries.length; i++) {
    if (entries[i].resource.template === null) masked.addObject(entries[i].resource);
  }
  masked.addGapUpTo(entries[0].sourceEnd);
  return masked.spans;
}

class MaskedSpans {
  readonly spans: Span[] = [];

  /** All before `judged` has been looked at. */
  constructor(private judged: usize) {}

  addObject(resource: Resource): void {
    const type = typeOfObject(resource);
    this.addChildren(resource.root, Content.Fields, type, type === null || type.isCustom);
  }

  /** What lies between keys and values is a comment, a value that a repeated key replaced, or no object at all. */
  addGapUpTo(end: usize): void {
    for (let at = this.judged; at < end; at++) {
      if (isPunctuation(byteAt(at))) continue;
      const start = at;
      while (at < end && byteAt(at) != NEWLINE) at++;
      let last = at;
      while (byteAt(start) == HASH ? isWhitespace(byteAt(last - 1)) : isPunctuation(byteAt(last - 1))) last--;
      this.spans.push(new Span(start, last));
    }
    this.judged = max(this.judged, end);
  }

  private addToken(start: usize, end: usize, isMasked: bool): void {
    this.addGapUpTo(start);
    if (isMasked && end > start) this.spans.push(new Span(start, end));
    this.judged = max(this.judged, end);
  }

  /** `isCommon` says that only common fields of a custom resource lead to `parent`. */
  private addChildren(parent: Node, above: Content, aboveType: Type | null, isCommon: bool): void {
    for (let node = parent.firstChild; node !== null; node = node!.next) {
      // An object of an OpenShift Template is a root of its own.
      if (node.parent === null) {
        this.addObject(new Resource(node, node.get("apiVersion").text, node.get("kind").text));
        continue;
      }
      // The decoded text of a whole file is several times its size, so it is freed as it goes.
      const before = mark();
      const content = contentBelow(node, above);
      const type = typeBelow(node, aboveType, isCommon);
      const isLabel = above == Content.Labels && node.size == 0 && aboveType === null;
      const isCommonToo = isCommon && (isLabel || isCommonField(node));
      const isKnown =
        content == Content.Schema || (type !== null && type.form != Form.Any ? takesScalar(type) : isCommonToo);
      const isKeyMasked = parent.isMap() && isMaskedKey(node, above, aboveType !== null || isCommon, type);
      const isMasked =
        node.size == 0 &&
        isMaskedScalar(node, content, isKnown || (content == Content.Fields && above == Content.Annotations));
      release(before);

      if (parent.isMap()) this.addToken(node.keyStart, node.keyStart + node.keyWidth, isKeyMasked);
      if (node.size > 0) this.addChildren(node, content, type, isCommonToo);
      else if (!node.isList() && !node.isMap()) this.addToken(node.start, node.end, isMasked);
    }
  }
}

function isMaskedKey(entry: Node, above: Content, isInKnownField: bool, type: Type | null): bool {
  if (above == Content.Schema) return false;
  if (above != Content.Opaque && type !== null && isFieldLike(entry.key) && above != Content.Data) return false;
  return isSecretKeyIn(entry, above) || (!isInKnownField && above == Content.Fields && !isFieldLike(entry.key));
}

function isMaskedScalar(node: Node, content: Content, isKnown: bool): bool {
  if (!isKnown) return !cannotBeSecret(node);
  // A value that goes on over several lines may have taken in one that is indented too far.
  for (let at = node.start; content != Content.Schema && at < node.end; at++) {
    if (byteAt(at) == NEWLINE) return true;
  }
  return isSecretAs(node, content);
}
