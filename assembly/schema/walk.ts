/** This file holds a part of an object to a type of the table. */
import { Node } from "../document/node";
import { keyOf } from "../document/repeated";
import { Report } from "../engine/report";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";
import { NEWEST_MINOR } from "../kubernetes/version";
import { isOneOf, quote } from "../text/strings";
import { checkFormat, hasForm } from "./scalars";
import { Field, Form, objectMetaType, Type } from "./table";
import { SchemaView, UnknownFields } from "./unknown-field";
import { placeOf, reportBadChoice, reportMissingField, reportWrongType, whereIs } from "./wording";

/** This shows a type of the table as one version of Kubernetes has it. */
export class TypeView extends SchemaView {
  constructor(
    private readonly type: Type,
    private readonly minor: i32,
  ) {
    super();
  }

  form(): Form {
    return this.type.form;
  }

  fieldNames(): string[] {
    return this.type.namesIn(this.minor);
  }

  child(key: string): SchemaView | null {
    if (this.type.form != Form.Struct) return new TypeView(this.type.element, this.minor);
    const field = this.type.fieldNamed(key);
    return field !== null && field.existsIn(this.minor) ? new TypeView(field.type, this.minor) : null;
  }

  requires(name: string): bool {
    return this.type.fieldNamed(name)!.isRequired;
  }
}

export class Walk {
  /** This is the most that an unknown field can be; `Off` leaves them to a CRD. */
  unknownFields: Severity = Severity.Error;
  /** This is the most that a missing field of a built-in type can be. */
  missingFields: Severity = Severity.Error;
  /** These are fields of the root that are not this walk's to judge, separated by spaces. */
  skipped: string = "";
  /** This says whether a CRD holds quantities to whole numbers and strings. */
  refusesFractions: bool = false;
  /** The server decodes these items of lists, and then drops them. */
  dropped: Set<Node> | null = null;
  private readonly minor: i32;
  private search: UnknownFields | null = null;

  constructor(
    private readonly report: Report,
    private readonly root: Node,
    private readonly rootType: Type,
  ) {
    this.minor = report.kubernetesMinor;
  }

  run(): void {
    if (this.root.exists()) this.checkValue(this.root, this.rootType, true);
  }

  private checkValue(node: Node, type: Type, isValidated: bool): void {
    const form = <Form>type.form;
    if (form == Form.String && node.isString()) return;
    if (!hasForm(node, form))
      reportWrongType(this.report, node, form, node !== this.root && this.typeAbove(node).form == Form.Map);
    else if (form == Form.Struct) this.checkStruct(node, type, isValidated);
    else if (form == Form.List || form == Form.Map) this.checkElements(node, type.element, isValidated);
    else if (form == Form.Enum && isValidated) this.checkChoice(node, type);
    else if (form == Form.Quantity && this.refusesFractions && node.isNumber()) this.checkWhole(node);
    else checkFormat(this.report, node, form);
  }

  private checkElements(node: Node, type: Type, isValidated: bool): void {
    const dropped = this.dropped;
    for (let child = node.firstChild; child !== null; child = child!.next) {
      if (child.exists()) this.checkValue(child, type, isValidated && (dropped === null || !dropped.has(child)));
      else if (isValidated && type.requiredCount > 0) this.reportEmptyItem(child);
    }
  }

  private checkStruct(node: Node, type: Type, isValidated: bool): void {
    const hasSkipped = node === this.root && this.skipped.length > 0;
    let requiredFound = 0;
    for (let entry = node.firstChild; entry !== null; entry = entry!.next) {
      if (hasSkipped && isOneOf(entry.key, this.skipped)) continue;
      const field = type.fieldOf(entry);
      if (field === null || !field.existsIn(this.minor)) {
        this.reportUnknown(entry, field);
      } else if (entry.exists()) {
        if (field.isRequired && !isBlank(entry, field, type)) requiredFound++;
        this.checkValue(entry, field.type, isValidated && this.validatesBelow(node, field));
      }
    }
    if (isValidated && requiredFound < <i32>type.requiredCount) this.reportMissing(node, type);
  }

  private validatesBelow(node: Node, field: Field): bool {
    // Of a template's metadata the server looks only at labels and annotations.
    if (field.type === objectMetaType()) return node === this.root;
    return field.isValidated || !holdsStructs(field.type);
  }

  private checkChoice(node: Node, type: Type): void {
    // The server puts the default in place of an empty field.
    if (node.isEmpty() && !node.parent!.isList()) return;
    const value = type.find(node.data, node.dataSize);
    if (value === null) {
      const finding = reportBadChoice(this.report, node, type.namesIn(this.minor));
      // An operator may be newer than the CRD that the table was made from.
      if (this.minor > NEWEST_MINOR || this.typeAbove(node.parent!.isList() ? node.parent! : node).isCustom)
        finding.atMost(Severity.Warning);
    } else if (value.isTooNewFor(this.minor)) {
      const message = `${placeOf(node)} can be ${node.shown} only since Kubernetes 1.${value.first}`;
      this.report
        .add(node, `${message}, and the target is 1.${this.minor}`)
        .help("use another value, or raise the target");
    }
  }

  private typeAbove(node: Node): Type {
    const parent = node.parent!;
    if (parent === this.root) return this.rootType;
    const above = this.typeAbove(parent);
    return above.form == Form.Struct ? above.fieldOf(parent)!.type : above.element;
  }

  private checkWhole(node: Node): void {
    if (node.isInteger()) return;
    this.report
      .add(node, `${placeOf(node)} is a fraction, which a custom resource takes only as a string`)
      .help("put it in quotes");
  }

  private reportEmptyItem(item: Node): void {
    if (this.missingFields == Severity.Off) return;
    this.report
      .add(item, `${placeOf(item)} is empty`)
      .help("fill it in or remove it")
      .atMost(this.missingFields);
  }

  private reportMissing(node: Node, type: Type): void {
    const severity = type.isCustom ? Severity.Warning : this.missingFields;
    for (let i = 0; severity != Severity.Off && i < <i32>type.requiredCount; i++) {
      const field = type.fieldAt(i);
      const value = node.get(field.name);
      if (field.existsIn(this.minor) && (!value.exists() || isBlank(value, field, type)))
        reportMissingField(this.report, value).atMost(severity);
    }
  }

  private reportUnknown(entry: Node, field: Field | null): void {
    if (this.unknownFields == Severity.Off) return;
    if (this.search === null)
      this.search = new UnknownFields(this.report, this.root, new TypeView(this.rootType, this.minor));
    const finding = field !== null ? this.reportOtherVersion(entry, field) : this.search!.add(entry);
    finding.atMost(field === null && this.minor > NEWEST_MINOR ? Severity.Warning : this.unknownFields);
  }

  private reportOtherVersion(entry: Node, field: Field): Finding {
    const isTooNew = field.isTooNewFor(this.minor);
    const history = isTooNew
      ? `exists only since Kubernetes 1.${field.first}`
      : `was removed in Kubernetes 1.${field.last + 1}`;
    return this.report
      .add(keyOf(entry), `field ${quote(entry.key)} ${whereIs(entry)} ${history}, and the target is 1.${this.minor}`)
      .help(`remove it, or set kubernetesVersion if the cluster is ${isTooNew ? "newer" : "older"}`);
  }
}

function holdsStructs(type: Type): bool {
  return type.form == Form.List || type.form == Form.Map ? holdsStructs(type.element) : type.form == Form.Struct;
}

/** To Go an empty string or list is no value at all, while a CRD asks only for the key. */
function isBlank(value: Node, field: Field, owner: Type): bool {
  const form = <Form>field.type.form;
  return !owner.isCustom && value.isEmpty() && !value.isMap() && hasForm(value, form);
}
