/** This file tells manifests from other documents, and takes Lists and Templates apart. */

import { Node, NodeFlag } from "../document/node";
import { Problem } from "../document/problem";
import { keyOf } from "../document/repeated";
import { groupOf } from "../kubernetes/api-version";
import { Resource } from "../kubernetes/resource";
import { hasVariable } from "../kubernetes/substitution";
import { mark, release } from "../memory/arena";
import { applyDefaultSwitches, isTemplate, versionInTemplate } from "../operators/openshift-templates";
import { isAlphanumeric, isUpper } from "../text/ascii";
import { consistsOf, isOneOf, lowerCase, quote } from "../text/strings";
import { apiVersionMistake, isApiVersion, kindMistake } from "./type-names";

/** These tools borrow `apiVersion` and `kind` for files that no cluster takes. */
const TOOL_GROUPS = "skaffold kind.x-k8s.io kubeadm.k8s.io backstage.io k3d.io eksctl.io";

const MANIFEST_KEYS = "apiVersion kind metadata spec data stringData template containers roleRef subjects";

const CUT_OFF = 'this document has no apiVersion and no kind; is a "---" out of place?';

export class Manifests {
  readonly resources: Resource[] = [];
  readonly faults: Problem[] = [];
  /** These are the documents that are no manifests. One with a message is a fault if its file also has manifests. */
  readonly others: Problem[] = [];

  add(root: Node): void {
    if (!root.exists()) return;
    if (root.isList() && root.items().some((item) => item.has("apiVersion") && item.has("kind"))) {
      this.faults.push(
        new Problem(root, 'kubectl takes no bare list of objects; put them in the items of a "kind: List"'),
      );
    } else if (isManifest(root)) {
      this.addObject(root, "", "");
    } else {
      this.others.push(new Problem(root, isPieceOfManifest(root) ? CUT_OFF : ""));
    }
  }

  /** The items of a typed list, such as a PodList, take their type from it. */
  private addObject(node: Node, listVersion: string, listKind: string, template: Resource | null = null): void {
    // A parameter may stand for a whole object, or for its type.
    const type = template !== null ? node.text + node.get("kind").text + node.get("apiVersion").text : "";
    if (hasVariable(type)) return;
    if (!node.isMap()) {
      this.faults.push(new Problem(node, "this item of the list is not an object"));
      return;
    }
    const inherits = listKind != "" && !node.has("apiVersion") && !node.has("kind");
    const apiVersion = inherits ? listVersion : this.required(node, "apiVersion");
    const kind = inherits ? listKind : this.required(node, "kind");
    if (apiVersion == "" || kind == "" || this.isMistyped(node, apiVersion, kind)) return;

    if (!isList(node, kind)) {
      const version = template !== null ? versionInTemplate(apiVersion, kind) : apiVersion;
      const resource = new Resource(node.asRoot(), version, kind);
      resource.template = template;
      this.resources.push(resource);
      if (isTemplate(resource)) this.addObjectsOf(resource);
      return;
    }
    const items = node.get("items");
    if (items.exists() && !items.isList()) {
      this.faults.push(new Problem(items, "items is not a list"));
    } else {
      this.refuseRepeatedKeys(node);
      const objects = items.items();
      for (let i = 0; i < objects.length; i++)
        this.addObject(objects[i], apiVersion, kind.endsWith("List") ? kind.slice(0, -4) : "", template);
    }
  }

  private addObjectsOf(template: Resource): void {
    const list = template.root.get("objects");
    if (list.exists() && !list.isList()) this.faults.push(new Problem(list, "objects is not a list"));
    applyDefaultSwitches(list, template.root.get("parameters").items());
    const objects = list.items();
    for (let i = 0; i < objects.length; i++) this.addObject(objects[i], "", "", template);
  }

  private isMistyped(object: Node, apiVersion: string, kind: string): bool {
    // Other tools' files have these keys too, with other rules.
    if (!isApiVersion(apiVersion)) return false;
    const inVersion = apiVersionMistake(apiVersion);
    const mistake = inVersion != "" ? inVersion : kindMistake(apiVersion, kind);
    if (mistake != "") this.faults.push(new Problem(object.get(inVersion != "" ? "apiVersion" : "kind"), mistake));
    return mistake != "";
  }

  /** No rule sees the list itself, and a second `items` would hide the first one's objects. */
  private refuseRepeatedKeys(list: Node): void {
    const repeated = list.entries().filter((entry) => entry.hasFlag(NodeFlag.Repeated));
    if (repeated.length == 0) return;
    const last = repeated[repeated.length - 1];
    this.faults.push(new Problem(keyOf(last), `this list has ${quote(last.key)} more than once; is a "---" missing?`));
  }

  private required(object: Node, key: string): string {
    const field = object.get(key);
    const text = field.text;
    if (text != "") return text;
    const misspelt = entryInOtherCase(object, key);
    if (!field.isEmpty()) this.faults.push(new Problem(field, `${key} is not a string`));
    else if (misspelt !== null)
      this.faults.push(new Problem(misspelt, `this object has no ${key}; it is spelt ${quote(misspelt.key)}`));
    else this.faults.push(new Problem(field, `this looks like a Kubernetes object, but has no ${key}`));
    return "";
  }
}

function entryInOtherCase(object: Node, key: string): Node | null {
  for (let entry = object.firstChild; entry !== null; entry = entry!.next) {
    if (entry.keySize == key.length && entry.key != key && lowerCase(entry.key) == lowerCase(key)) return entry;
  }
  return null;
}

function fieldInAnyCase(object: Node, key: string): Node {
  const misspelt = entryInOtherCase(object, key);
  return misspelt !== null ? misspelt : object.get(key);
}

function isKindName(text: string): bool {
  return isUpper(text.charCodeAt(0)) && consistsOf(text, isAlphanumeric);
}

/** kubectl takes any object with items for a list. */
function isList(object: Node, kind: string): bool {
  if (kind.endsWith("List")) return kind == "List" || object.get("items").isWritten();
  return object.has("items") && object.get("items").at(0).has("kind");
}

/** What is allocated while a source is added stays for the whole run, so this frees its own. */
function isManifest(root: Node): bool {
  const before = mark();
  const answer = looksLikeManifest(root) && !isToolFile(root);
  release(before);
  return answer;
}

function looksLikeManifest(root: Node): bool {
  if (!root.isMap()) return false;
  if (root.get("apiVersion").isWritten() && root.get("kind").isWritten()) return true;
  const apiVersion = fieldInAnyCase(root, "apiVersion");
  const kind = fieldInAnyCase(root, "kind");
  if (isApiVersion(apiVersion.text) && isKindName(kind.text)) return true;
  const metadata = root.get("metadata");
  const hasBody = root.has("spec") || root.has("data") || root.has("stringData") || root.has("items");
  // A Chart.yaml has an apiVersion, and a chart's values may have a kind, but neither has metadata.
  if (isApiVersion(apiVersion.text)) return metadata.exists() || hasBody;
  const isNamed = metadata.has("name") || metadata.has("generateName");
  if (isKindName(kind.text)) return isNamed || root.has("spec") || root.has("items");
  return isNamed && (root.has("spec") || apiVersion.isWritten());
}

function isPieceOfManifest(root: Node): bool {
  return !isToolFile(root) && root.entries().some((entry) => isOneOf(entry.key, MANIFEST_KEYS));
}

function isToolFile(root: Node): bool {
  const apiVersion = root.get("apiVersion").text;
  const group = groupOf(apiVersion);
  if (group == "") return apiVersion == "v1" && root.get("kind").is("Config");
  return group.endsWith(".config.k8s.io") || isOneOf(group, TOOL_GROUPS);
}
