import { Node } from "../document/node";
import { isOneOf } from "../text/strings";

/** An empty label selector selects everything, and an absent or malformed one selects nothing. */
export class Selector {
  private constructor(
    readonly node: Node,
    readonly matchLabels: Node,
    readonly matchExpressions: Node,
  ) {}

  static of(node: Node): Selector {
    return new Selector(node, node.get("matchLabels"), node.get("matchExpressions"));
  }

  /** A Service has such a plain map of labels. */
  static ofLabels(node: Node): Selector {
    return new Selector(node, node, Node.missing());
  }

  isEmpty(): bool {
    return this.matchLabels.size == 0 && this.matchExpressions.size == 0;
  }

  /** This says whether it is there, with the right types and known operators. */
  isReadable(): bool {
    if (!this.node.isMap()) return false;
    if (this.matchLabels.exists() && !this.matchLabels.isMap()) return false;
    if (this.matchExpressions.exists() && !this.matchExpressions.isList()) return false;
    for (let expression = this.matchExpressions.firstChild; expression !== null; expression = expression!.next) {
      if (!expression.get("key").isString()) return false;
      if (!isOneOf(expression.get("operator").text, "In NotIn Exists DoesNotExist")) return false;
    }
    return true;
  }

  matches(labels: Node): bool {
    return this.isReadable() && this.firstUnmet(labels) === null;
  }

  /** This gives the first `matchLabels` entry or `matchExpressions` item that `labels` fails, or null. */
  firstUnmet(labels: Node): Node | null {
    let unmet: Node | null = null;
    for (let wanted = this.matchLabels.firstChild; wanted !== null; wanted = wanted!.next) {
      const key = wanted.key;
      const label = labels.get(key);
      // A label written as null is stored as the empty string.
      if (label.isWritten() && label.scalar == wanted.scalar) continue;
      // The lowest key is taken, since admission sees keys sorted and files do not.
      if (unmet === null || key < unmet.key) unmet = wanted;
    }
    if (unmet !== null) return unmet;
    for (let expression = this.matchExpressions.firstChild; expression !== null; expression = expression!.next) {
      if (!holds(expression, labels)) return expression;
    }
    return null;
  }
}

function holds(expression: Node, labels: Node): bool {
  const label = labels.get(expression.get("key").text);
  const operator = expression.get("operator");
  if (operator.is("Exists")) return label.isWritten();
  if (operator.is("DoesNotExist")) return !label.isWritten();
  return (label.isWritten() && expression.get("values").includes(label.scalar)) == operator.is("In");
}
