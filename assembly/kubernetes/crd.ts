import { Node } from "../document/node";
import { Problem } from "../document/problem";
import { isAlphanumericOrHyphen } from "../text/ascii";
import { consistsOf, quote, spell } from "../text/strings";
import { mistypedKeyword } from "./crd-keywords";
import { Resource } from "./resource";

const CURRENT_VERSION = "apiextensions.k8s.io/v1";

/** This is one CustomResourceDefinition. */
export class Definition {
  /** This is null if the CRD can be used. */
  flaw: Problem | null = null;

  constructor(readonly resource: Resource) {
    this.flaw = this.findProblem();
  }

  static isOne(resource: Resource): bool {
    return resource.is("apiextensions.k8s.io", "CustomResourceDefinition");
  }

  /** This gives `group/Kind` of the resources that it defines. */
  get qualifiedKind(): string {
    return `${this.resource.spec.get("group").text}/${this.resource.spec.get("names", "kind").text}`;
  }

  get versions(): Node {
    return this.resource.spec.get("versions");
  }

  /** This gives false for a patch of a CRD, and for the beta form that no supported cluster takes. */
  isWhole(): bool {
    const spec = this.resource.spec;
    return (
      this.resource.apiVersion == CURRENT_VERSION && spec.has("group") && spec.has("names") && spec.has("versions")
    );
  }

  isSameAs(other: Definition): bool {
    return areAlike(this.resource.spec, other.resource.spec);
  }

  private findProblem(): Problem | null {
    const resource = this.resource;
    if (resource.apiVersion != CURRENT_VERSION)
      return this.problemAt(resource.root.get("apiVersion"), `only ${CURRENT_VERSION} is served since Kubernetes 1.22`);
    const group = resource.spec.get("group");
    if (group.text == "") return this.problemAt(group, "it has no spec.group");
    const kind = resource.spec.get("names", "kind");
    if (kind.text == "") return this.problemAt(kind, "it has no spec.names.kind");
    if (!consistsOf(kind.text, isAlphanumericOrHyphen)) return this.problemAt(kind, `${kind.shown} is no valid kind`);
    const versions = this.versions.items();
    if (versions.length == 0) return this.problemAt(this.versions, "it has no list of spec.versions");
    for (let i = 0; i < versions.length; i++) {
      const name = versions[i].get("name");
      if (name.text == "") return this.problemAt(name, "one of its versions has no name");
      const schema = schemaOf(versions[i]);
      if (!schema.isMap()) return this.problemAt(schema, `version ${quote(name.text)} has no schema.openAPIV3Schema`);
      const type = schema.get("type");
      if (!type.is("object") && (type.exists() || !schema.get("x-kubernetes-preserve-unknown-fields").isTrue()))
        return this.problemAt(type, `the schema of version ${quote(name.text)} lacks "type: object"`);
      const mistyped = mistypedKeyword(schema);
      if (mistyped !== null)
        return this.problemAt(mistyped, `in its schema, ${spell(mistyped.key)} cannot be ${mistyped.shown}`);
    }
    return null;
  }

  private problemAt(node: Node, cause: string): Problem {
    return new Problem(node, `cannot use the CRD ${quote(this.resource.name)}: ${cause}`);
  }
}

export function schemaOf(version: Node): Node {
  return version.get("schema", "openAPIV3Schema");
}

/** This says whether they hold the same values in the same order. */
function areAlike(a: Node, b: Node): bool {
  if (a.kind != b.kind) return false;
  if (a.isString() || a.isNumber()) return a.dataSize == b.dataSize && memory.compare(a.data, b.data, a.dataSize) == 0;
  let theirs = b.firstChild;
  for (let own = a.firstChild; own !== null; own = own!.next) {
    if (theirs === null || own.keySize != theirs.keySize) return false;
    if ((a.isMap() && memory.compare(own.keyData, theirs.keyData, own.keySize) != 0) || !areAlike(own, theirs))
      return false;
    theirs = theirs.next;
  }
  return theirs === null;
}
