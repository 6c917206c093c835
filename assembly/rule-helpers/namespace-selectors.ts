import { JsonWriter } from "../document/json-writer";
import { hasVariable } from "../kubernetes/substitution";
import { ANY_NAMESPACE, Node, Others, parseJson, Selector, select } from "../sdk";
import { variantsOf } from "./named-objects";

/** The API server gives every namespace this label. */
const NAME_LABEL = "kubernetes.io/metadata.name";

/** This says whether `selector` matches the namespace, or that is unknown. It needs `@reads Namespace`. */
export function maySelectNamespace(node: Node, namespace: string, others: Others): bool {
  const selector = Selector.of(node);
  if (!selector.isReadable() || holdsAnyVariable(node)) return true;
  const asksOnlyForName =
    selector.matchLabels.entries().every((label) => label.key == NAME_LABEL) &&
    select(node, "matchExpressions[].key").every((key) => key.is(NAME_LABEL));
  if (asksOnlyForName) return selector.matches(withName(Node.missing(), namespace));

  const variants = variantsOf("Namespace", ANY_NAMESPACE, namespace, others);
  for (let i = 0; i < variants.length; i++) {
    if (holdsAnyVariable(variants[i].labels) || selector.matches(withName(variants[i].labels, namespace))) return true;
  }
  return variants.length == 0;
}

function holdsAnyVariable(node: Node): bool {
  for (let child = node.firstChild; child !== null; child = child!.next) {
    if (hasVariable(child.key) || holdsAnyVariable(child)) return true;
  }
  return hasVariable(node.text);
}

function withName(labels: Node, namespace: string): Node {
  const json = new JsonWriter().open("{");
  const entries = labels.entries();
  for (let i = 0; i < entries.length; i++) json.key(entries[i].key).string(entries[i].scalar);
  return parseJson(json.key(NAME_LABEL).string(namespace).close("}").toString());
}
